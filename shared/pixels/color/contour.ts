import type { Point } from '../../base/geometry/rect';
import { naturalSpline } from './natural-spline';

/** Reshapes an effect's fade. Its points are within 0..1, from left to right. */
export type Contour = readonly (Point & { readonly corner: boolean })[];

function through(...points: readonly (readonly [number, number, 'corner'?])[]): Contour {
  return points.map(([x, y, corner]) => ({ x, y, corner: corner !== undefined }));
}

export const CONTOURS = {
  linear: through([0, 0], [1, 1]),
  cone: through([0, 0], [0.5, 1, 'corner'], [1, 0]),
  'inverted-cone': through([0, 1], [0.5, 0, 'corner'], [1, 1]),
  cove: through([0, 0], [0.5, 0.15], [0.85, 0.5], [1, 1]),
  gaussian: through([0, 0], [0.25, 0.12], [0.75, 0.88], [1, 1]),
  'half-round': through([0, 0], [0.15, 0.5], [0.5, 0.85], [1, 1]),
  ring: through([0, 0], [0.2, 0.25], [0.5, 1], [0.8, 0.25], [1, 0]),
  'double-ring': through([0, 0], [0.25, 1], [0.5, 0], [0.75, 1], [1, 0]),
} as const;

export function isStraight(contour: Contour): boolean {
  return contour.length === 2 && contour.every(({ x, y }, index) => x === index && y === index);
}

/** Its values at `steps` + 1 even steps. It is a smooth curve from each corner to the next. */
export function sampleContour(contour: Contour, steps: number): Float32Array {
  const starts = contour.flatMap(({ corner }, index) => (corner || index === 0 ? [index] : []));
  const runs = starts.map((start, index) => ({
    from: contour[start]?.x ?? 0,
    at: naturalSpline(contour.slice(start, (starts[index + 1] ?? Infinity) + 1)),
  }));
  return Float32Array.from({ length: steps + 1 }, (_, step) => {
    const x = step / steps;
    return (runs.findLast(({ from }) => from <= x) ?? runs[0])?.at(x) ?? x;
  });
}
