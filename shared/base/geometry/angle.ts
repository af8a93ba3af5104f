import type { Point } from './rect';

/** Exact for quarter turns. */
export function cosineAndSine(degrees: number): [number, number] {
  const radians = ((degrees % 360) * Math.PI) / 180;
  const settle = degrees % 90 === 0 ? Math.round : Number;
  return [settle(Math.cos(radians)), settle(Math.sin(radians))];
}

/** In degrees clockwise from the right. */
export function bearing(from: Point, to: Point): number {
  return (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
}
