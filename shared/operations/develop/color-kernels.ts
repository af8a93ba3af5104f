import oklabCode from '@shaders/lib/oklab.wgsl?raw';
import toneCode from '@shaders/lib/tone.wgsl?raw';
import { invert, multiply, type Matrix3 } from '../../base/geometry/matrix';
import type { Kernel } from '../../engine/kernel';
import type { Picture } from '../../engine/picture';
import { transferKernel } from '../../imaging/passes/light';
import { conversionMatrix, keepingWhite, SRGB } from '../../pixels/color/color-space';

/** From linear sRGB to the cone responses that Oklab begins with. */
const CONES: Matrix3 = [
  [0.4122214708, 0.5363325363, 0.0514459929],
  [0.2119034982, 0.6806995451, 0.1073969566],
  [0.0883024619, 0.2817188376, 0.6299787005],
];

/** Gives a kernel the picture's curve, and the functions of `tone.wgsl` for its primaries. */
export function toneKernels({ space, depth }: Picture): Kernel[] {
  const params = { luminance_weights: keepingWhite(space.toXyz)[1] };
  return [transferKernel(space, depth), { code: toneCode, params }];
}

/** As `toneKernels`, with the functions of `oklab.wgsl` too. */
export function oklabKernels(picture: Picture): Kernel[] {
  const toCones = keepingWhite(multiply(CONES, conversionMatrix(picture.space, SRGB)));
  const [long_cone, medium_cone, short_cone] = toCones;
  const [red_of_cones, green_of_cones, blue_of_cones] = invert(toCones);
  const params = {
    long_cone,
    medium_cone,
    short_cone,
    red_of_cones,
    green_of_cones,
    blue_of_cones,
  };
  return [...toneKernels(picture), { code: oklabCode, params }];
}
