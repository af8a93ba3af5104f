/** Coefficients from the constant up. */
export type Polynomial = readonly number[];

/**
 * What a lens did to one photo. Each polynomial is of a distance from the photo's centre, which is 1
 * at its corners. Plain data, so it can cross between processes.
 */
export interface LensProfile {
  /** For red, green and blue: the distance at which light landed, over that at which it belongs. */
  readonly landing: readonly [Polynomial, Polynomial, Polynomial];
  /** Light that landed at a distance is put right by multiplying by one and dividing by the other. */
  readonly gain: Polynomial;
  readonly falloff: Polynomial;
}

export const PERFECT_LENS: LensProfile = { landing: [[1], [1], [1]], gain: [1], falloff: [1] };

export function evaluate(polynomial: Polynomial, at: number): number {
  return polynomial.reduceRight((sum, coefficient) => sum * at + coefficient, 0);
}

export function product(a: Polynomial, b: Polynomial): Polynomial {
  return Array.from({ length: a.length + b.length - 1 }, (_, power) =>
    a.reduce((sum, coefficient, index) => sum + coefficient * (b[power - index] ?? 0), 0),
  );
}
