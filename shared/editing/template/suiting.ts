import type { Document } from '../../document/document';
import { listedParts, type Mask, type MaskPart } from '../../document/marks/mask';
import { layersShowingPhoto } from '../../document/photo-layer';
import { isOperationStep, isPaintStep, wordsFor, type Step } from '../../document/step';
import { operationNamed } from '../../operations/registry';
import { withDefaults } from '../../operations/validation';

/** Paint and limits are part of a design. Healing, or a crop that was drawn, mends one picture. */
export function suitsOtherPhotos(step: Step): boolean {
  if (!isOperationStep(step)) return isPaintStep(step);
  const operation = operationNamed(step.op);
  if (operation.fillsArea) return false;
  return operation.suitsOthers?.(withDefaults(operation, step.values)) ?? true;
}

/** The titles of the photo's steps that other photos go without. */
export function stepsForOwnPhoto(document: Document): string[] {
  const steps = layersShowingPhoto(document).flatMap((layer) => layer.steps);
  const own = steps.filter((step) => step.enabled && !suitsOtherPhotos(step));
  return [...new Set(own.map((step) => wordsFor(step).title))];
}

export function cutsOutObject(mask: Mask): boolean {
  return listedParts(mask).some(({ part }) => part.kind === 'object');
}

/** An object is looked for anew in each photo, without the strokes that touched up its outline. */
export function maskForOtherPhotos(mask: Mask): Mask {
  if (!cutsOutObject(mask)) return mask;
  const parts = mask.parts.flatMap((part): MaskPart | [] => {
    if (part.kind === 'placed') return { ...part, mask: maskForOtherPhotos(part.mask) };
    if (part.kind !== 'object') return part.kind === 'paint' ? [] : part;
    return { ...part, found: undefined, strokes: part.rect ? [] : part.strokes };
  });
  return { ...mask, parts };
}
