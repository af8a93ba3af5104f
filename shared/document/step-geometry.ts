import { isReference } from '../operations/declaring/parameters';
import { operationNamed } from '../operations/registry';
import type { Placed, Shaping } from './marks/placed';
import { declarationOf, isOperationStep, isPaintStep, type Step } from './step';

/** A step that is limited to an area leaves the rest of the picture, and so its marks, in place. */
export function movesPoints(step: Step): boolean {
  return step.enabled && !step.mask && declarationOf(step)?.mapping !== undefined;
}

/** Whether the operation decides where points land, and needs no file to say so. */
export function shapesPicture(op: string): boolean {
  const { mapping, bounds, parameters } = operationNamed(op);
  return (mapping ?? bounds) !== undefined && !Object.values(parameters).some(isReference);
}

export function shapingOf(step: Step): Shaping | undefined {
  if (!step.enabled) return undefined;
  if (isPaintStep(step)) return step.paint.extent && { extent: step.paint.extent };
  if (!isOperationStep(step) || !shapesPicture(step.op)) return undefined;
  return { op: step.op, values: step.values, ...(step.mask && { limited: true }) };
}

/** Ties a mark to the result of these steps, as they are now. */
export function underSteps(steps: readonly Step[]): Pick<Placed, 'drawnUnder'> {
  const drawnUnder = steps.flatMap((step) => shapingOf(step) ?? []);
  return drawnUnder.some((shaping) => 'op' in shaping) ? { drawnUnder } : {};
}
