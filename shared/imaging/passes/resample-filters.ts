import type { Vector3 } from '../../base/geometry/matrix';

/** A weight by distance, which must be smooth between whole distances. */
export interface FilterShape {
  /** In pixels. One that reaches only two must be made of cubics whose weights add up to 1. */
  readonly reach: 2 | 3;
  weight(distance: number): number;
}

function sinc(x: number): number {
  return x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x);
}

export const FILTER_SHAPES = {
  lanczos: { reach: 3, weight: (x) => sinc(x) * sinc(x / 3) },
  cubic: {
    reach: 2,
    weight: (x) => (x < 1 ? (1.5 * x - 2.5) * x * x + 1 : ((-0.5 * x + 2.5) * x - 4) * x + 2),
  },
  linear: { reach: 2, weight: (x) => Math.max(0, 1 - x) },
} satisfies Record<string, FilterShape>;

export type ResampleFilter = keyof typeof FILTER_SHAPES | 'box';

/** Enough for Lanczos to within 1e-7. */
const TERMS = 10;

/** The coefficients, lowest power first, of the polynomial through `curve` at Chebyshev nodes. */
function fitPolynomial(curve: (u: number) => number): number[] {
  const nodes = Array.from({ length: TERMS }, (_, k) => Math.cos((Math.PI * (k + 0.5)) / TERMS));
  let sum = new Array<number>(TERMS).fill(0);
  for (const node of nodes) {
    let term = [curve(node)];
    for (const other of nodes.filter((candidate) => candidate !== node)) {
      const lower = [0, ...term];
      term = [...term, 0].map((own, power) => ((lower[power] ?? 0) - own * other) / (node - other));
    }
    sum = sum.map((total, power) => total + (term[power] ?? 0));
  }
  return sum;
}

const fitted = new WeakMap<FilterShape, Record<string, Vector3>>();

/** `c0` to `c9` of `shaders/resample/sweep.wgsl`: one polynomial for each pixel of distance. */
export function filterCoefficients(shape: FilterShape): Record<string, Vector3> {
  const known = fitted.get(shape);
  if (known) return known;
  const [near = [], middle = [], far = []] = [0, 1, 2].map((whole) =>
    fitPolynomial((u) => (whole < shape.reach ? shape.weight(whole + (u + 1) / 2) : 0)),
  );
  const coefficients = Object.fromEntries(
    near.map((value, power): [string, Vector3] => [
      `c${power}`,
      [value, middle[power] ?? 0, far[power] ?? 0],
    ]),
  );
  fitted.set(shape, coefficients);
  return coefficients;
}
