import { applyAffine, chain } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { scaling } from '../../base/geometry/projection';
import { wholePoint } from '../../base/geometry/rect';
import { scaledStyling } from '../../document/effects/styling';
import { contentKindOf, isContent, type Layer } from '../../document/layer';
import { layerMatrix, transformLayer } from '../../document/layer-geometry';
import { isOperationStep } from '../../document/step';
import { withScaledDistances } from '../../document/step-edits';
import { scaleOf } from './design';

/**
 * The layer drawn anew where `matrix` takes it, so that text stays sharp on a larger photo. Strokes
 * and effects grow by `scale`. Undefined if its pixels have to be resampled.
 */
export function redrawnLayer(layer: Layer, matrix: Matrix3, scale: number): Layer | undefined {
  const plain = layer.steps.filter(isOperationStep).filter(({ mask }) => !mask);
  if (!isContent(layer) || plain.length < layer.steps.length) return undefined;
  const [[across], [, down]] = matrix;
  const even = layer.transform !== undefined || Math.abs(across - down) < 1e-9;
  const factor = even ? { x: scaleOf(matrix), y: scaleOf(matrix) } : { x: across, y: down };
  const lengths = even ? factor.x : scale;
  const kind = contentKindOf(layer);
  const resized = kind.resized?.(layer, factor);
  if (!resized) return undefined;
  const growth = scaling(factor.x, factor.y);
  const { mask, styling } = layer;
  const drawn: Layer = {
    ...(kind.withScaledLines?.(resized, lengths) ?? resized),
    steps: plain.map((step) => withScaledDistances(step, { width: lengths, height: lengths })),
    mask: mask && { ...mask, placement: chain(mask.placement, growth) },
    styling: styling && scaledStyling(styling, lengths),
  };
  if (!layer.transform) return { ...drawn, offset: wholePoint(applyAffine(matrix, layer.offset)) };
  const atOrigin = { ...drawn, offset: { x: 0, y: 0 }, transform: undefined };
  return transformLayer(atOrigin, chain(invert(growth), layerMatrix(layer), matrix));
}
