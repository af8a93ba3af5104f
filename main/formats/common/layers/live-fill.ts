import { transformedBounds } from '@shared/base/geometry/affine';
import { rectOf, type Rect } from '@shared/base/geometry/rect';
import type { Layer } from '@shared/document/layer';
import { canvasUnder, layerMatrix } from '@shared/document/layer-geometry';
import { movedToBox } from '@shared/imaging/plans/filling';
import { parseCssColor } from '@shared/pixels/color/css-color';
import type { Fill } from '@shared/pixels/color/fill';

/** The fill that looks as this layer does when it is laid over the canvas, if there is one. */
export function liveFill(layer: Layer, canvas: Rect): Fill | undefined {
  if (layer.kind !== 'fill' || layer.steps.some(({ enabled }) => enabled)) return undefined;
  const { fill, transform, size } = layer;
  if (!canvasUnder(layer, canvas)) return undefined;
  if (typeof fill === 'string') return parseCssColor(fill)?.[3] === 1 ? fill : undefined;
  const { angle = 0, skew = 0, scale = { x: 1, y: 1 } } = transform ?? {};
  if (angle !== 0 || skew !== 0 || !(Math.abs(scale.x - scale.y) < 0.01 * scale.x))
    return undefined;
  return movedToBox(fill, transformedBounds(layerMatrix(layer), rectOf(size)), canvas);
}
