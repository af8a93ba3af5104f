import type { CurvesAdjustmentChannel } from 'ag-psd';
import { addPoint, curveAt, curveSegments, type Curve } from '@shared/pixels/color/curve';
import { clamp } from '@shared/base/geometry/rect';

/** A way to join points. */
type Interpolation = (points: Curve) => (x: number) => number;

/** As many as Photoshop's panel takes. */
const MAX_POINTS = 16;
const TOP = 255;
const TOLERANCE = 1 / TOP;

const ownSpline: Interpolation = (points) => {
  const segments = curveSegments(points);
  return (x) => curveAt(segments, x);
};

/** Photoshop's: a natural cubic spline, which may overshoot, and is level beyond its ends. */
const naturalSpline: Interpolation = (points) => {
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
};

/** Adds points until, joined in another way, they give the same curve. */
function refit(
  points: Curve,
  from: Interpolation,
  to: Interpolation,
): { curve: Curve; error: number } {
  const wanted = from(points);
  const levels = Array.from({ length: TOP + 1 }, (_, level) => level / TOP);
  for (let curve = points; ;) {
    const joined = to(curve);
    const misses = levels.map((x) => ({ x, error: Math.abs(joined(x) - wanted(x)) }));
    misses.sort((a, b) => b.error - a.error);
    const error = misses[0]?.error ?? 0;
    const more = misses
      .filter((miss) => miss.error > TOLERANCE && curve.length < MAX_POINTS)
      .map(({ x }) => addPoint(curve, { x, y: wanted(x) }))
      .find(({ length }) => length > curve.length);
    if (!more) return { curve, error };
    curve = more;
  }
}

export function fromPsdCurve(points: Curve): Curve {
  return refit(points, naturalSpline, ownSpline).curve;
}

/** Undefined if Photoshop cannot draw such a curve. */
export function toPsdCurve(points: Curve): CurvesAdjustmentChannel | undefined {
  if (points.length > MAX_POINTS) return undefined;
  const { curve, error } = refit(points, ownSpline, naturalSpline);
  const level = (value: number): number => Math.round(value * TOP);
  if (error > 4 * TOLERANCE) return undefined;
  return curve.map(({ x, y }) => ({ input: level(x), output: level(y) }));
}
