import { clamp } from '../../base/geometry/rect';
import { adaptationToD50, scaling } from './chromaticity';
import { SRGB } from './color-space';
import { invert, multiply, transform, type Vector3 } from '../../base/geometry/matrix';

const KNEE = 6 / 29;

function expand(value: number): number {
  return value > KNEE ? value * value * value : 3 * KNEE * KNEE * (value - 4 / 29);
}

/** From CIE L*a*b*, measured against a white given as XYZ, to linear sRGB. Nothing is clipped. */
export function labToLinearSrgb(white: Vector3): (lab: Vector3) => Vector3 {
  const matrix = multiply(invert(SRGB.toXyz), multiply(adaptationToD50(white), scaling(white)));
  return ([lightness, a, b]) => {
    const y = (lightness + 16) / 116;
    return transform(matrix, [expand(y + a / 500), expand(y), expand(y - b / 200)]);
  };
}

/** `toEncoded` would be too slow for every pixel of a picture. */
export function encodeSrgb(linear: number): number {
  const light = clamp(linear, 0, 1);
  return light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
}
