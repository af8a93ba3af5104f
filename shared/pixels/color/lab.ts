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
