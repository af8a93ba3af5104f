import { UserError } from '@shared/base/errors';
import type { Layer } from '@shared/document/layer';
import { setSteps } from '@shared/document/layer-edits';
import { findLayer } from '@shared/document/layer-tree';
import { declarationOf, type Step } from '@shared/document/step';
import { createStep } from '@shared/document/step-edits';
import type { Operation } from '@shared/operations/declaring/operation';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { resources } from '../../platform/images';

export async function isRawLayer(layer: Layer): Promise<boolean> {
  return layer.kind === 'image' && (await resources.image(layer.source)).sensor !== undefined;
}

export function rawStepOf({ steps }: Layer): Step | undefined {
  return steps.find((step) => declarationOf(step)?.develops);
}

/** A layer needs only one such step, and it goes first, which is when it acts. */
export async function showRawSettings(open: OpenDocument, operation: Operation): Promise<void> {
  const { layer } = open;
  if (!(await isRawLayer(layer))) {
    throw new UserError('cannot-apply', `“${layer.name}” is not from a camera RAW file.`, {
      nextStep: 'Use Develop or White Balance.',
    });
  }
  const present = findLayer(open.document, layer.id);
  if (!present || open.whileOpen.aborted) return;
  const step = rawStepOf(present) ?? createStep({ op: operation.name, values: {} });
  if (!present.steps.includes(step)) {
    open.edit(`Add ${operation.title}`, (document) =>
      setSteps(document, layer.id, [step, ...present.steps]),
    );
  }
  open.select(layer.id, step.id);
}
