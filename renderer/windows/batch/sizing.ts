import { declarationOf, type OperationStep } from '@shared/document/step';
import { createStep } from '@shared/document/step-edits';
import { resizeFor, sizeOfEdit, type OutputSize } from '@shared/files/output/output-size';

type Steps = readonly OperationStep[];

function lastToChangeSize(steps: Steps): number {
  return steps.findLastIndex((step) => step.enabled && declarationOf(step)?.bounds);
}

/** The step that an output's Size field stands for. Nothing after it changes the size again. */
export function sizingStep(steps: Steps): OperationStep | undefined {
  const step = steps[lastToChangeSize(steps)];
  return step && sizeOfEdit(step) && step;
}

/** A new size comes after any crop, so that it is the file's, and before such things as sharpening. */
export function withSize(steps: Steps, size: OutputSize | undefined): Steps {
  const old = sizingStep(steps);
  const made = size ? [{ ...createStep(resizeFor(size)), ...(old && { id: old.id }) }] : [];
  return steps.toSpliced(lastToChangeSize(steps) + (old ? 0 : 1), old ? 1 : 0, ...made);
}
