import { isWholeMove } from '../base/geometry/affine';
import { EVERYTHING, invertMask, translateMask, type Mask, type PlacedMask } from './marks/mask';
import type { Layer } from './layer';
import { maskMatrix, placeMask } from './layer-geometry';
import type { LayerMask } from './layer-base';

/** `shape` is in the document's coordinates. The mask comes after the steps that the layer has now. */
export function createLayerMask(layer: Layer, shape: Mask = EVERYTHING): LayerMask {
  return { ...placeMask(layer, shape), enabled: true, density: 1, stepsBefore: layer.steps.length };
}

export function inverted<Placed extends PlacedMask>(mask: Placed): Placed {
  return { ...mask, shape: invertMask(mask.shape) };
}

/** Undefined once the mask has been scaled or turned with its layer. */
export function maskAsSelection(layer: Layer, mask: PlacedMask): Mask | undefined {
  const matrix = maskMatrix(layer, mask);
  if (!isWholeMove(matrix)) return undefined;
  return translateMask(mask.shape, Math.round(matrix[0][2]), Math.round(matrix[1][2]));
}
