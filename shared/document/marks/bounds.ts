import { keepsGrid } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { projectedBounds } from '../../base/geometry/projecting';
import { enclose, grow, intersect, type Rect } from '../../base/geometry/rect';
import type { Mask } from './mask';
import { isRefinement, refinementKindOf, shapeKindOf, type MaskShape } from './parts';

/** The whole pixels of `within` beyond which the shape is 0. */
export function shapeBounds(shape: MaskShape, within: Rect): Rect | undefined {
  const bounds = shapeKindOf(shape).bounds(shape);
  return bounds && intersect(wholePixels(bounds), within);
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
    (sum, part) => sum + (isRefinement(part) ? refinementKindOf(part).reach(part) : 0),
    0,
  );
  const plane = grow(within, reach);
  let bounds = mask.base > 0 ? plane : undefined;
  for (const part of mask.parts) {
    if (isRefinement(part)) {
      const kind = refinementKindOf(part);
      bounds = kind.fillsPlane ? plane : bounds && grow(bounds, kind.reach(part));
    } else if (part.kind === 'placed') bounds = placedBounds(part.mask, part.matrix, plane);
    else if (part.kind === 'paint') bounds = plane;
    else if (part.mode === 'intersect') bounds &&= shapeBounds(part, bounds);
    else if (part.mode === 'add') {
      const added = shapeBounds(part, plane);
      bounds = bounds && added ? enclose([bounds, added]) : (bounds ?? added);
    }
  }
  return bounds && intersect(bounds, within);
}
