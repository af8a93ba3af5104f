import { invert, multiply, type Matrix3, type Vector3 } from '../../base/geometry/matrix';

/** ICC's general curve: linear is `(a x + b) ^ g + e` from `d` up, and `c x + f` below. */
export interface ParametricTransfer {
  readonly kind: 'parametric';
  readonly g: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
}

/** Linear values for red, green and blue, all at the same even spacing from encoded 0 to 1. */
export interface SampledTransfer {
  readonly kind: 'sampled';
  readonly channels: readonly [readonly number[], readonly number[], readonly number[]];
}

export type Transfer = ParametricTransfer | SampledTransfer;

/** What the values of an RGB picture mean. Plain data, so it can cross between processes. */
export interface ColorSpace {
  /** Spaces with equal ids need no conversion between them. */
  readonly id: string;
  readonly name: string;
  readonly transfer: Transfer;
  /** From linear RGB to XYZ, adapted to D50 as in ICC profiles. */
  readonly toXyz: Matrix3;
}

export function gammaTransfer(g: number): ParametricTransfer {
  return { kind: 'parametric', g, a: 1, b: 0, c: 0, d: 0, e: 0, f: 0 };
}

const CURVE_SAMPLES = 1024;

export function sampledTransfer(curve: (encoded: number, channel: 0 | 1 | 2) => number): Transfer {
  const samples = (channel: 0 | 1 | 2): number[] =>
    Array.from({ length: CURVE_SAMPLES }, (_, index) =>
      curve(index / (CURVE_SAMPLES - 1), channel),
    );
  return { kind: 'sampled', channels: [samples(0), samples(1), samples(2)] };
}

export const SRGB_TRANSFER: ParametricTransfer = {
  ...gammaTransfer(2.4),
  a: 1 / 1.055,
  b: 0.055 / 1.055,
  c: 1 / 12.92,
  d: 0.04045,
};

export const SRGB: ColorSpace = {
  id: 'srgb',
  name: 'sRGB',
  transfer: SRGB_TRANSFER,
  toXyz: [
    [0.43606574, 0.38515147, 0.14307845],
    [0.22249319, 0.71688705, 0.06061979],
    [0.0139239, 0.09708129, 0.71409936],
  ],
};

export const LINEAR_SRGB: ColorSpace = {
  ...SRGB,
  id: 'linear-srgb',
  name: 'Linear sRGB',
  transfer: gammaTransfer(1),
};

export const DISPLAY_P3: ColorSpace = {
  id: 'display-p3',
  name: 'Display P3',
  transfer: SRGB_TRANSFER,
  toXyz: [
    [0.51514644, 0.29200998, 0.15713925],
    [0.24120032, 0.69222254, 0.06657714],
    [-0.00105014, 0.04187827, 0.78427647],
  ],
};

/** From linear values in one space to linear values in another. */
export function conversionMatrix(from: ColorSpace, to: ColorSpace): Matrix3 {
  return multiply(invert(to.toXyz), from.toXyz);
}

/** Profiles round their matrices; this keeps white and the greys exactly neutral. */
export function keepingWhite([first, second, third]: Matrix3): Matrix3 {
  const scaled = ([a, b, c]: Vector3): Vector3 => {
    const sum = a + b + c;
    return [a / sum, b / sum, c / sum];
  };
  return [scaled(first), scaled(second), scaled(third)];
}

export type ColorModel = 'rgb' | 'grey' | 'cmyk' | 'lab';
