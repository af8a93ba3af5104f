import { keepsGrid } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { projectedBounds } from '../../base/geometry/projecting';
import { enclose, grow, intersect, translate, type Rect } from '../../base/geometry/rect';
import { cellsOf } from './tiles';
import { gaussianRadius } from '../../imaging/passes/gaussian';
import type { Mask, MaskShape } from './mask';

/** How far a feather spreads a value. */
export function featherReach(radius: number): number {
  return gaussianRadius(radius / 2);
}

/** The whole pixels of `within` beyond which the shape is 0. */
export function shapeBounds(shape: MaskShape, within: Rect): Rect | undefined {
  if (shape.kind === 'image') return within;
  let rects: Rect[];
  if (shape.kind === 'polygon') rects = shape.points.map((at) => ({ ...at, width: 0, height: 0 }));
  else if (shape.kind !== 'tiles') rects = [shape.rect];
  else
    rects = cellsOf(shape.tiles).map(({ rect }) => translate(rect, shape.offset.x, shape.offset.y));
  return rects.length > 0 ? intersect(wholePixels(enclose(rects)), within) : undefined;
}

export function wholePixels({ x, y, width, height }: Rect): Rect {
  const [left, top] = [Math.floor(x), Math.floor(y)];
  return {
    x: left,
    y: top,
    width: Math.ceil(x + width) - left,
    height: Math.ceil(y + height) - top,
  };
}

/** How far resampling spreads a value, in the larger of the two pixels. */
export const FILTER_REACH = 4;

function placedBounds(mask: Mask, matrix: Matrix3, within: Rect): Rect | undefined {
  const reach = keepsGrid(matrix) ? 0 : FILTER_REACH;
  const under = projectedBounds(invert(matrix), grow(within, reach));
  const own = under && maskBounds(mask, grow(under, reach));
  const placed = own && projectedBounds(matrix, grow(own, reach));
  return placed && intersect(grow(placed, reach), within);
}

/** A rectangle of `within` beyond which the mask is 0. It may be larger than it needs to be. */
export function maskBounds(mask: Mask, within: Rect): Rect | undefined {
  const reach = mask.parts.reduce(
    (sum, part) => sum + (part.kind === 'feather' ? featherReach(part.radius) : 0),
    0,
  );
  const plane = grow(within, reach);
  let bounds = mask.base > 0 ? plane : undefined;
  for (const part of mask.parts) {
    if (part.kind === 'feather') bounds &&= grow(bounds, featherReach(part.radius));
    else if (part.kind === 'placed') bounds = placedBounds(part.mask, part.matrix, plane);
    else if (!('mode' in part)) bounds = plane;
    else if (part.mode === 'intersect') bounds &&= shapeBounds(part, bounds);
    else if (part.mode === 'add') {
      const added = shapeBounds(part, plane);
      bounds = bounds && added ? enclose([bounds, added]) : (bounds ?? added);
    }
  }
  return bounds && intersect(bounds, within);
}
