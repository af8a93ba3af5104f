import { chain, isAffine, movesNothing, transformedBounds } from './affine';
import { determinantOf, invert, transform, type Matrix3, type Vector3 } from './matrix';
import { cornersOf } from './projection';
import { enclose, fromEdges, intersect, type Point, type Rect } from './rect';

/** Nearer to the horizon than this, a point counts as only very far away. */
const LEAST_DEPTH = 1e-4;
const ROUNDING_ERROR = 1e-12;

/** Holds whatever a document can. */
export const EVERYWHERE = fromEdges(-(2 ** 24), -(2 ** 24), 2 ** 24, 2 ** 24);

/**
 * Like `chain`, but a projection and its inverse cancel exactly, so that the result is known for
 * the whole move or the affine matrix that it is.
 */
export function chainExactly(...matrices: readonly Matrix3[]): Matrix3 {
  const matrix = chain(...matrices);
  const [across, down, constant] = matrix[2];
  const flat = Math.hypot(across, down) < ROUNDING_ERROR * constant;
  const tidy = (row: Vector3): Vector3 => {
    const [x = 0, y = 0, z = 0] = row.map((entry) => {
      const value = flat ? entry / constant : entry;
      // Adding zero turns a negative zero, which JSON cannot keep, into a plain one.
      return (Math.abs(value - Math.round(value)) < ROUNDING_ERROR ? Math.round(value) : value) + 0;
    });
    return [x, y, z];
  };
  return [tidy(matrix[0]), tidy(matrix[1]), flat ? [0, 0, 1] : tidy(matrix[2])];
}

export function sameProjection(a: Matrix3, b: Matrix3): boolean {
  return movesNothing(chainExactly(a, invert(b)));
}

/** Like `project`, but what is beyond the horizon lands very far away. */
export function landing(matrix: Matrix3, { x, y }: Point): Point {
  const [across, down, depth] = transform(matrix, [x, y, 1]);
  return { x: across / Math.max(depth, LEAST_DEPTH), y: down / Math.max(depth, LEAST_DEPTH) };
}

/** The side of the pixel at a point, once it is projected. */
export function pixelSideAt(matrix: Matrix3, { x, y }: Point): number {
  const depth = Math.max(transform(matrix, [x, y, 1])[2], LEAST_DEPTH);
  return Math.sqrt(Math.abs(determinantOf(matrix)) / depth ** 3);
}

/** The part of a convex outline where `margin` is not negative. */
function clipped(outline: readonly Vector3[], margin: (corner: Vector3) => number): Vector3[] {
  return outline.flatMap((from, index): Vector3[] => {
    const to = outline[(index + 1) % outline.length] ?? from;
    const [start, end] = [margin(from), margin(to)];
    const kept = start >= 0 ? [from] : [];
    if (start >= 0 === end >= 0) return kept;
    const at = (axis: 0 | 1 | 2): number =>
      from[axis] + ((to[axis] - from[axis]) * start) / (start - end);
    return [...kept, [at(0), at(1), at(2)]];
  });
}

/** The whole pixels of `within` that a rectangle touches once it is projected. It may cross the horizon. */
export function projectedBounds(
  matrix: Matrix3,
  rect: Rect,
  within: Rect = EVERYWHERE,
): Rect | undefined {
  if (isAffine(matrix)) return intersect(transformedBounds(matrix, rect), within);
  const margins: ((corner: Vector3) => number)[] = [
    ([x, , depth]) => x - within.x * depth,
    ([, y, depth]) => y - within.y * depth,
    ([x, , depth]) => (within.x + within.width) * depth - x,
    ([, y, depth]) => (within.y + within.height) * depth - y,
  ];
  const corners = cornersOf(rect).map(({ x, y }) => transform(matrix, [x, y, 1]));
  const pixels = margins.reduce(clipped, corners).map(([x, y, depth]) => ({
    ...{ x: Math.floor(x / depth) + 0, y: Math.floor(y / depth) + 0 },
    ...{ width: 1, height: 1 },
  }));
  return pixels.length > 0 ? intersect(enclose(pixels), within) : undefined;
}
