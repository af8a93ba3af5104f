import type { Rect } from '../../../base/geometry/rect';
import type { LengthParameter, Percentage, Values } from '../../../operations/declaring/parameters';
import { MAX_COORDINATE } from '../coordinates';

/** A position or a size that a recipe gives in pixels, or as a share of the picture. */
export function placeParameter(
  of: LengthParameter['of'],
  description: string,
  initial: Percentage,
  min = -MAX_COORDINATE,
): LengthParameter {
  return {
    type: 'length',
    of,
    label: description,
    description,
    default: initial,
    min,
    max: MAX_COORDINATE,
  };
}

export const BOX_PARAMETERS = {
  x: placeParameter('width', 'The left edge.', '25%'),
  y: placeParameter('height', 'The top edge.', '25%'),
  width: placeParameter('width', 'The width.', '50%', 1),
  height: placeParameter('height', 'The height.', '50%', 1),
};

export function boxOf({ x, y, width, height }: Values): Rect {
  return { x: Number(x), y: Number(y), width: Number(width), height: Number(height) };
}
