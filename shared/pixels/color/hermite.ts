/** A place on a curve, and its slope there. */
type Knot = readonly [x: number, y: number, slope: number];

/** The cubic from one knot to the other, at `x`. */
export function hermite([x0, y0, leaving]: Knot, [x1, y1, arriving]: Knot, x: number): number {
  const [span, t] = [x1 - x0, (x - x0) / (x1 - x0)];
  const bend = span * t * (1 - t) * (leaving * (1 - t) - arriving * t);
  return y0 + (y1 - y0) * t * t * (3 - 2 * t) + bend;
}
