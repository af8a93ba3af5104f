import {
  invert,
  multiply,
  transform,
  transpose,
  type Matrix3,
  type Vector3,
} from '../../base/geometry/matrix';

/** CIE x and y. */
export type Chromaticity = readonly [number, number];

/** Red, green, blue and white. */
export type Primaries = readonly [Chromaticity, Chromaticity, Chromaticity, Chromaticity];

export const D50_XYZ: Vector3 = [0.9642, 1, 0.8249];

const BRADFORD: Matrix3 = [
  [0.8951, 0.2664, -0.1614],
  [-0.7502, 1.7135, 0.0367],
  [0.0389, -0.0685, 1.0296],
];

export function scaling([x, y, z]: Vector3): Matrix3 {
  return [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, z],
  ];
}

/** With a luminance of 1. */
export function xyzOfWhite([x, y]: Chromaticity): Vector3 {
  return [x / y, 1, (1 - x - y) / y];
}

/** From XYZ under this white to the XYZ that looks the same under D50. */
export function adaptationToD50(white: Vector3): Matrix3 {
  const [from, to] = [transform(BRADFORD, white), transform(BRADFORD, D50_XYZ)];
  const gains = scaling([to[0] / from[0], to[1] / from[1], to[2] / from[2]]);
  return multiply(invert(BRADFORD), multiply(gains, BRADFORD));
}

/** From linear RGB to XYZ under D50. Undefined unless the white lies between the three colours. */
export function matrixOfPrimaries([red, green, blue, white]: Primaries): Matrix3 | undefined {
  const xyz = ([x, y]: Chromaticity): Vector3 => [x, y, 1 - x - y];
  const colors = transpose([xyz(red), xyz(green), xyz(blue)]);
  const shares = transform(invert(colors), xyzOfWhite(white));
  if (!shares.every((share) => share > 0 && share < 100)) return undefined;
  return multiply(adaptationToD50(xyzOfWhite(white)), multiply(colors, scaling(shares)));
}
