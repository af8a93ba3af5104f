import code from '@shaders/lib/perceptual.wgsl?raw';
import { multiply, type Matrix3 } from '../../base/geometry/matrix';
import type { Kernel } from '../../engine/kernel';
import type { Picture } from '../../engine/picture';
import { conversionMatrix, SRGB } from '../../pixels/color/color-space';
import { transferKernel } from './light';

/** Oklab's, from linear sRGB. */
const TO_CONES: Matrix3 = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];

/** Gives a kernel `perceived(rgb)` and `lightness(rgb)`, for pixels of `picture`. */
export function perceptualKernels({ space, depth }: Picture): Kernel[] {
  const [long, middle, short] = multiply(TO_CONES, conversionMatrix(space, SRGB));
  const params = {
    long_cone: long,
    middle_cone: middle,
    short_cone: short,
    luminance_weights: space.toXyz[1],
  };
  return [{ code, params }, transferKernel(space, depth)];
}
