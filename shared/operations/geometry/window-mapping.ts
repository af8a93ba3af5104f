import type { Matrix3 } from '../../base/geometry/matrix';
import { translation } from '../../base/geometry/affine';
import type { Rect, Size } from '../../base/geometry/rect';

/** The mapping of an operation that moves only the picture's edges. */
export function windowMapping(_input: Size, _values: unknown, output: Rect): Matrix3 {
  return translation(-output.x, -output.y);
}
