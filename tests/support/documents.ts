import { SRGB } from '@shared/pixels/color/color-space';
import { createDocument } from '@shared/document/create';
import { assetReference } from '@shared/document/document';
import { createStep } from '@shared/document/step-edits';

/** A picture as the editor imports it, without any pixels. `digit` makes its hash. */
export function imageNamed(name, digit, description = {}) {
  const id = String(digit).repeat(64);
  const plain = { width: 40, height: 30, format: 'u8', space: SRGB, opaque: true, frames: 1 };
  return { name, reference: assetReference(id), description: { id, ...plain, ...description } };
}

export const photoDocument = () => createDocument(imageNamed('photo.jpg', 1));

/** Written as in a recipe: `{ op: 'flip', axis: 'both' }`. */
export const stepOf = ({ op, ...values }) => createStep({ op, values });
