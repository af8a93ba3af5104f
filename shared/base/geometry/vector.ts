import type { Point } from './rect';

export function plus(point: Point, { x, y }: Point): Point {
  return { x: point.x + x, y: point.y + y };
}

export function minus(point: Point, { x, y }: Point): Point {
  return { x: point.x - x, y: point.y - y };
}

export function distance(a: Point, b: Point): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);
}

/** The point that is a `share` of the way. It may lie beyond either end. */
export function between(from: Point, to: Point, share: number): Point {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}

/** The share of the way at which a straight piece comes nearest to `point`. */
export function nearestShare(from: Point, to: Point, point: Point): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const share = ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y || 1);
  return Math.min(Math.max(share, 0), 1);
}

/** Of length 1. */
export function heading(from: Point, to: Point): Point {
  const length = distance(from, to) || 1;
  return { x: (to.x - from.x) / length, y: (to.y - from.y) / length };
}
