import { clamp } from '../../base/geometry/rect';
import type { Curve } from './curve';

/** Photoshop's way to join points: a natural cubic spline, which may overshoot, and is level beyond its ends. */
export function naturalSpline(points: Curve): (x: number) => number {
  const spans = points.slice(1).map((to, index) => {
    const from = points[index] ?? to;
    return { from, to, width: to.x - from.x, slope: (to.y - from.y) / (to.x - from.x) };
  });
  // The second derivatives at the points, by elimination down the spans and back.
  const [factors, bends] = [[0], [0]];
  spans.slice(1).forEach((after, index) => {
    const before = spans[index] ?? after;
    const pivot = 2 * (before.width + after.width) - before.width * (factors[index] ?? 0);
    factors.push(after.width / pivot);
    bends.push((6 * (after.slope - before.slope) - before.width * (bends[index] ?? 0)) / pivot);
  });
  for (let index = bends.length - 1; index > 0; index--) {
    bends[index] = (bends[index] ?? 0) - (factors[index] ?? 0) * (bends[index + 1] ?? 0);
  }
  return (x) => {
    const index = spans.findLastIndex(({ from }) => from.x <= x);
    const span = spans[index];
    if (!span) return points[0]?.y ?? x;
    const t = Math.min((x - span.from.x) / span.width, 1);
    const bow = (share: number, bend = 0): number =>
      ((share ** 3 - share) * bend * span.width ** 2) / 6;
    const chord = span.from.y + t * (span.to.y - span.from.y);
    return clamp(chord + bow(1 - t, bends[index]) + bow(t, bends[index + 1]), 0, 1);
  };
}
