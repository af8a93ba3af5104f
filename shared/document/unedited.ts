import type { Document } from './document';
import { isStyled } from './effects/styling';
import { isUnaltered } from './layer-edits';

/** Whether the document's pixels are exactly those of the file that it was made from. */
export function showsItsSource({ canvas, layers }: Document): boolean {
  return (
    canvas === 'layer' &&
    layers.length === 1 &&
    layers.every(
      (layer) =>
        layer.kind === 'image' &&
        layer.visible &&
        layer.opacity === 1 &&
        isUnaltered(layer) &&
        !isStyled(layer) &&
        layer.blend !== 'dissolve',
    )
  );
}
