import { invert, transform, type Matrix3 } from './matrix';
import type { Point, Rect } from './rect';

/** Clockwise from the top left. Pixel (0, 0) spans 0 to 1 on each axis. */
export type Quad = readonly [Point, Point, Point, Point];

export function cornersOf({ x, y, width, height }: Rect): Quad {
  return [
    { x, y },
    { x: x + width, y },
    { x: x + width, y: y + height },
    { x, y: y + height },
  ];
}

/** Undefined beyond the horizon. */
export function project(matrix: Matrix3, { x, y }: Point): Point | undefined {
  const [across, down, depth] = transform(matrix, [x, y, 1]);
  return depth > 0 ? { x: across / depth, y: down / depth } : undefined;
}

export function scaling(x: number, y = x): Matrix3 {
  return [
    [x, 0, 0],
    [0, y, 0],
    [0, 0, 1],
  ];
}

/** Whether the outline turns the same way at every corner. */
export function isConvex([a, b, c, d]: Quad): boolean {
  const turn = (from: Point, at: Point, to: Point): number =>
    Math.sign((at.x - from.x) * (to.y - at.y) - (at.y - from.y) * (to.x - at.x));
  return Math.abs(turn(a, b, c) + turn(b, c, d) + turn(c, d, a) + turn(d, a, b)) === 4;
}

/** Takes the unit square to a convex quad. */
export function squareToQuad([origin, right, far, below]: Quad): Matrix3 {
  // The depths of the three other corners are those that make a parallelogram in space.
  const corners: Matrix3 = [
    [right.x, below.x, -far.x],
    [right.y, below.y, -far.y],
    [1, 1, -1],
  ];
  const [across, down] = transform(invert(corners), [origin.x, origin.y, 1]);
  return [
    [across * right.x - origin.x, down * below.x - origin.x, origin.x],
    [across * right.y - origin.y, down * below.y - origin.y, origin.y],
    [across - 1, down - 1, 1],
  ];
}
