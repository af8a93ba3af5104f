import type { Matrix3 } from '../base/geometry/matrix';
import { EVERYTHING, featherMask, invertMask, type Mask, type PlacedMask } from './marks/mask';
import type { Layer } from './layer';
import { placeMask } from './layer-geometry';
import type { LayerMask } from './layer-base';

/** The layer as its mask knows it. An adjustment's mask limits all its steps, so none of them moves it. */
export function asMasked(layer: Layer): Layer {
  return layer.kind === 'adjustment' ? { ...layer, steps: [] } : layer;
}

/** Takes what `placeMask` does. The mask comes after the steps that the layer has now. */
export function createLayerMask(
  layer: Layer,
  shape: Mask = EVERYTHING,
  toDocument?: Matrix3,
): LayerMask {
  const placed = placeMask(asMasked(layer), shape, toDocument);
  return { ...placed, enabled: true, density: 1, stepsBefore: layer.steps.length };
}

export function inverted<Placed extends PlacedMask>(mask: Placed): Placed {
  return { ...mask, shape: invertMask(mask.shape) };
}

export function featheredShape({ shape, feather = 0 }: LayerMask): Mask {
  return featherMask(shape, 2 * feather);
}
