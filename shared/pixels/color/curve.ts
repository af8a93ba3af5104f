import { clamp, type Point } from '../../base/geometry/rect';

/** Two or more points within 0..1, from left to right. */
export type Curve = readonly Point[];

export const STRAIGHT_CURVE = '0:0/1:1';
const MAX_CURVE_POINTS = 64;

const POINT_TEXT = /^(\d+(?:\.\d+)?|\.\d+):(\d+(?:\.\d+)?|\.\d+)$/;

/** Reads `input:output` points, separated by slashes, commas or spaces. */
export function parseCurve(text: string): Curve | undefined {
  const parts = text
    .replace(/^\((.*)\)$/s, '$1')
    .trim()
    .split(/[\s/,]+/);
  if (parts.length < 2 || parts.length > MAX_CURVE_POINTS) return undefined;
  const points = parts
    .map((part) => POINT_TEXT.exec(part))
    .map((match) => ({ x: Number(match?.[1]), y: Number(match?.[2]) }))
    .sort((a, b) => a.x - b.x);
  const legal = points.every(
    ({ x, y }, index) => x <= 1 && y <= 1 && x - (points[index - 1]?.x ?? -1) > 1e-6,
  );
  return legal ? points : undefined;
}

export function formatCurve(curve: Curve): string {
  const short = (value: number): number => Number(value.toFixed(4));
  return curve.map(({ x, y }) => `${short(x)}:${short(y)}`).join('/');
}

/** From `start` to `end` the curve is the cubic with these coefficients, in t from 0 to 1. */
interface CurveSegment {
  readonly start: number;
  readonly end: number;
  readonly coefficients: readonly [number, number, number, number];
}

/**
 * A smooth curve that never overshoots its points (Fritsch and Butland): the slope at a point is
 * the harmonic mean of the chords on either side, or level where they disagree.
 */
export function curveSegments(curve: Curve): CurveSegment[] {
  const chords = curve.slice(1).map((to, index) => {
    const from = curve[index] ?? to;
    return { from, to, slope: (to.y - from.y) / (to.x - from.x) };
  });
  const joined = (slope: number, other = slope): number =>
    slope * other > 0 ? (2 * slope * other) / (slope + other) : 0;
  return chords.map(({ from, to, slope }, index) => {
    const rise = to.y - from.y;
    const leaving = joined(slope, chords[index - 1]?.slope) * (to.x - from.x);
    const arriving = joined(slope, chords[index + 1]?.slope) * (to.x - from.x);
    return {
      start: from.x,
      end: to.x,
      coefficients: [
        from.y,
        leaving,
        3 * rise - 2 * leaving - arriving,
        leaving + arriving - 2 * rise,
      ],
    };
  });
}

/** Closer than this, two points could not be told apart in the editor. */
const LEAST_GAP = 0.01;

/** The point stays within 0..1 and between its neighbours. */
export function movePoint(curve: Curve, index: number, to: Point): Curve {
  const left = (curve[index - 1]?.x ?? -LEAST_GAP) + LEAST_GAP;
  const right = (curve[index + 1]?.x ?? 1 + LEAST_GAP) - LEAST_GAP;
  const x = left <= right ? clamp(to.x, left, right) : (curve[index]?.x ?? to.x);
  return curve.with(index, { x, y: clamp(to.y, 0, 1) });
}

/** The curve as it was, if it has no room for the point. */
export function addPoint(curve: Curve, point: Point): Curve {
  const crowded =
    curve.length >= MAX_CURVE_POINTS || curve.some(({ x }) => Math.abs(x - point.x) < LEAST_GAP);
  return crowded ? curve : [...curve, point].sort((a, b) => a.x - b.x);
}

/** For drawing. Pictures follow a curve in `shaders/color/curves.wgsl`. */
export function curveAt(segments: readonly CurveSegment[], x: number): number {
  const segment = segments.find(({ end }) => x <= end) ?? segments.at(-1);
  if (!segment) return x;
  const t = clamp((x - segment.start) / (segment.end - segment.start), 0, 1);
  return segment.coefficients.reduceRight((sum, coefficient) => sum * t + coefficient);
}
