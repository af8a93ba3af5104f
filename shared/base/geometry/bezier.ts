import type { Point } from './rect';
import { between, distance, nearestShare } from './vector';

/** A cubic Bézier curve: its start, two handles and its end. */
export type Curve = readonly [Point, Point, Point, Point];

const MOST_PIECES = 1024;

export function pointOn([a, b, c, d]: Curve, t: number): Point {
  const s = 1 - t;
  const [wa, wb, wc, wd] = [s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t];
  return {
    x: wa * a.x + wb * b.x + wc * c.x + wd * d.x,
    y: wa * a.y + wb * b.y + wc * c.y + wd * d.y,
  };
}

/** Two curves that together are this one. */
export function splitCurve([a, b, c, d]: Curve, t: number): [Curve, Curve] {
  const [ab, bc, cd] = [between(a, b, t), between(b, c, t), between(c, d, t)];
  const [abc, bcd] = [between(ab, bc, t), between(bc, cd, t)];
  const middle = between(abc, bcd, t);
  return [
    [a, ab, abc, middle],
    [middle, bcd, cd, d],
  ];
}

export function isStraight([a, b, c, d]: Curve): boolean {
  return a.x === b.x && a.y === b.y && c.x === d.x && c.y === d.y;
}

/** How many equal steps of `t` keep its chords within `tolerance` of it, by Wang's bound. */
export function piecesFor(curve: Curve, tolerance: number): number {
  if (isStraight(curve)) return 1;
  const [a, b, c, d] = curve;
  const bend = Math.max(distance(between(a, c, 0.5), b), distance(between(b, d, 0.5), c));
  return Math.min(Math.ceil(Math.sqrt((1.5 * bend) / tolerance)) || 1, MOST_PIECES);
}

/** Its ends, and wherever it turns back across or down. */
export function extremesOf(curve: Curve): Point[] {
  const turns = (axis: 'x' | 'y'): number[] => {
    const [p, q, r, s] = [curve[0][axis], curve[1][axis], curve[2][axis], curve[3][axis]];
    const [a, b, c] = [s - 3 * r + 3 * q - p, 2 * (r - 2 * q + p), q - p];
    // In this form the roots stay exact as `a` vanishes.
    const half = -(b + (b < 0 ? -1 : 1) * Math.sqrt(b * b - 4 * a * c)) / 2;
    return [half / a, c / half].filter((t) => t > 0 && t < 1);
  };
  const inner = isStraight(curve) ? [] : [...turns('x'), ...turns('y')];
  return [curve[0], curve[3], ...inner.map((t) => pointOn(curve, t))];
}

/** Where the curve comes nearest to a point, if that is within `reach`. */
export function nearestOn(
  curve: Curve,
  point: Point,
  reach: number,
): { t: number; gap: number } | undefined {
  const isAside = (axis: 'x' | 'y'): boolean =>
    curve.every((own) => own[axis] < point[axis] - reach) ||
    curve.every((own) => own[axis] > point[axis] + reach);
  if (isAside('x') || isAside('y')) return undefined;
  const count = Math.max(32, piecesFor(curve, reach / 50));
  let best = { t: 0, gap: Infinity };
  for (let piece = 0, from = curve[0]; piece < count; piece++) {
    const to = pointOn(curve, (piece + 1) / count);
    const share = nearestShare(from, to, point);
    const gap = distance(between(from, to, share), point);
    if (gap < best.gap) best = { t: (piece + share) / count, gap };
    from = to;
  }
  return best.gap <= reach ? best : undefined;
}
