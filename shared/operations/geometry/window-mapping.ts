import type { Matrix3 } from '../../color/matrix';
import { translation } from '../../geometry/affine';
import type { Rect, Size } from '../../geometry/rect';

/** The mapping of an operation that moves only the picture's edges. */
export function windowMapping(_input: Size, _values: unknown, output: Rect): Matrix3 {
  return translation(-output.x, -output.y);
}
