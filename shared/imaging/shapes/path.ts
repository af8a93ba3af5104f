import { extremesOf, piecesFor, pointOn, type Curve } from '../../base/geometry/bezier';
import type { Matrix3 } from '../../base/geometry/matrix';
import { landing } from '../../base/geometry/projecting';
import { fromEdges, type Point, type Rect } from '../../base/geometry/rect';
import { distance, heading } from '../../base/geometry/vector';

export const PATH_OPERATIONS = ['add', 'subtract', 'intersect', 'exclude'] as const;
export type PathOperation = (typeof PATH_OPERATIONS)[number];

/** A point that a path goes through. Its handles are positions too, and without any it is a corner. */
export interface Knot extends Point {
  readonly before?: Point | undefined;
  readonly after?: Point | undefined;
}

export interface Subpath {
  readonly knots: readonly Knot[];
  /** An open one is filled as if a straight line closed it. */
  readonly closed: boolean;
  /**
   * What it does to the area so far. To subtract first is to begin from everything. Without an
   * operation it is filled together with the subpath before it, as the hole of an O is.
   */
  readonly operation?: PathOperation | undefined;
  /** Where it overlaps itself, or those that are filled with it, there is a hole. */
  readonly evenOdd?: boolean | undefined;
}

export type BezierPath = readonly Subpath[];

export interface Vertex extends Point {
  /** It is within a curve, and so no corner. */
  readonly curved?: boolean;
}

export interface Polyline {
  readonly points: readonly Vertex[];
  readonly closed: boolean;
}

/** The sine of the angle within which two handles are in line. */
const IN_LINE = 0.02;

export function curveBetween(from: Knot, to: Knot): Curve {
  return [from, from.after ?? from, to.before ?? to, to];
}

/** Each begins at the knot with its own index. */
export function curvesOf({ knots, closed }: Subpath): Curve[] {
  return knots.flatMap((knot, index) => {
    const next = knots[index + 1] ?? (closed ? knots[0] : undefined);
    return next ? [curveBetween(knot, next)] : [];
  });
}

/** Whether its handles point opposite ways, and so turn together. */
export function isSmooth(knot: Knot): boolean {
  if (!knot.before || !knot.after) return false;
  const [a, b] = [heading(knot.before, knot), heading(knot, knot.after)];
  return a.x * b.x + a.y * b.y > 0 && Math.abs(a.x * b.y - a.y * b.x) < IN_LINE;
}

/** A handle that lies on the point is none. */
export function knotAt(at: Point, before?: Point, after?: Point): Knot {
  // Adding zero turns a negative zero, which JSON cannot keep, into a plain one.
  const plain = ({ x, y }: Point): Point => ({ x: x + 0, y: y + 0 });
  return {
    ...plain(at),
    ...(before && distance(before, at) > 0 && { before: plain(before) }),
    ...(after && distance(after, at) > 0 && { after: plain(after) }),
  };
}

export function mapKnot(knot: Knot, move: (point: Point) => Point): Knot {
  return knotAt(move(knot), knot.before && move(knot.before), knot.after && move(knot.after));
}

/** Exact for an affine matrix. Under perspective the knots and their directions are. */
export function projectPath(path: BezierPath, matrix: Matrix3): BezierPath {
  const move = (point: Point): Point => landing(matrix, point);
  return path.map((one) => ({ ...one, knots: one.knots.map((knot) => mapKnot(knot, move)) }));
}

export function boxAround(points: readonly Point[]): Rect | undefined {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x);
    bottom = Math.max(bottom, y);
  }
  return points.length > 0 ? fromEdges(left, top, right, bottom) : undefined;
}

const knownBounds = new WeakMap<BezierPath, Rect | undefined>();

/** Around the curves, and not their handles. */
export function pathBounds(path: BezierPath): Rect | undefined {
  if (!knownBounds.has(path)) {
    const points = path.flatMap((one) => [...one.knots, ...curvesOf(one).flatMap(extremesOf)]);
    knownBounds.set(path, boxAround(points));
  }
  return knownBounds.get(path);
}

/** Straight pieces within `tolerance` of the subpath, enlarged `times`. */
export function flatten(subpath: Subpath, tolerance: number, times = 1): Polyline {
  const points: Vertex[] = [];
  const add = ({ x, y }: Point, curved: boolean): number =>
    points.push({ x: x * times, y: y * times, curved });
  const curves = curvesOf(subpath);
  subpath.knots.forEach((knot, index) => {
    add(knot, isSmooth(knot));
    const curve = curves[index];
    const count = curve ? piecesFor(curve, tolerance / times) : 0;
    for (let piece = 1; curve && piece < count; piece++) add(pointOn(curve, piece / count), true);
  });
  return { points, closed: subpath.closed };
}
