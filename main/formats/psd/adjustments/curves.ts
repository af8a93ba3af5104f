import type { CurvesAdjustmentChannel } from 'ag-psd';
import { addPoint, curveAt, curveSegments, type Curve } from '@shared/pixels/color/curve';
import { naturalSpline } from '@shared/pixels/color/natural-spline';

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
