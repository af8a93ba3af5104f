import { cornersOf } from '../../base/geometry/projection';
import { rectOf, type Point, type Rect } from '../../base/geometry/rect';
import { pointIn } from '../../base/geometry/stretch';
import { between, distance, heading, plus } from '../../base/geometry/vector';
import { remembered } from '../../base/remembered';
import type { Figure } from './figure';
import { paintworkOf } from './paintwork';
import { boxAround, knotAt, type BezierPath, type Knot } from './path';
import { DEFAULT_INNER_RADIUS, DEFAULT_SIDES, headLength, isOpenShape } from './shape';
import { lineShift, lineWidth, shapeBounds, type Shape, type ShapeStyle } from './shape';

/** The share of the way to the corner at which a handle makes an arc that turns by `angle`. */
function handleShare(angle: number): number {
  return ((4 / 3) * Math.tan(angle / 4)) / Math.tan(angle / 2);
}

function closedPath(knots: readonly Knot[]): BezierPath {
  return [{ knots, closed: true, operation: 'add' }];
}

/** Each corner becomes an arc, which takes at most half of either side. */
function rounded(corners: readonly Point[], radius: number): Knot[] {
  return corners.flatMap((corner, index) => {
    const [from = corner, to = corner] = [corners.at(index - 1), corners[index + 1] ?? corners[0]];
    const [a, b] = [heading(from, corner), heading(corner, to)];
    const turn = Math.abs(Math.atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y));
    const [back, ahead] = [distance(from, corner), distance(corner, to)];
    const cut = Math.min(radius * Math.tan(turn / 2), back / 2, ahead / 2);
    if (!(cut > 1e-6)) return [knotAt(corner)];
    const [start, end] = [between(corner, from, cut / back), between(corner, to, cut / ahead)];
    return [
      knotAt(start, undefined, between(start, corner, handleShare(turn))),
      knotAt(end, between(end, corner, handleShare(turn))),
    ];
  });
}

function ellipseIn(box: Rect): Knot[] {
  const [corners, share] = [cornersOf(box), handleShare(Math.PI / 2)];
  return corners.map((from, index) => {
    const to = corners[index + 1] ?? corners[0];
    const at = between(from, to, 0.5);
    return knotAt(at, between(at, from, share), between(at, to, share));
  });
}

/** Of the regular polygon or star with a radius of 1, clockwise from the top. */
function regularCorners(style: ShapeStyle): { corners: Point[]; box: Rect } {
  const { sides = DEFAULT_SIDES, innerRadius = DEFAULT_INNER_RADIUS } = style;
  const count = style.shape === 'star' ? 2 * sides : sides;
  const corners = Array.from({ length: count }, (_, index) => {
    const radius = style.shape === 'star' && index % 2 === 1 ? innerRadius : 1;
    const angle = (2 * Math.PI * index) / count;
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
  return { corners, box: boxAround(corners) ?? rectOf({ width: 1, height: 1 }) };
}

/** The width, for a height of 1, at which a polygon or a star is regular. */
export function regularAspect(style: ShapeStyle): number {
  const { box } = regularCorners(style);
  return box.width / box.height;
}

function outlineOf(shape: Shape): Knot[] {
  const bounds = shapeBounds(shape);
  if (shape.shape === 'ellipse') return ellipseIn(bounds);
  if (shape.shape === 'rectangle') return rounded(cornersOf(bounds), shape.radius);
  const { corners, box } = regularCorners(shape);
  // A negative extent mirrors it.
  const frame = rectOf({ width: shape.extent.x || 1, height: shape.extent.y || 1 });
  const placed = corners.map(({ x, y }) =>
    pointIn(frame, { x: (x - box.x) / box.width, y: (y - box.y) / box.height }),
  );
  return rounded(placed, shape.radius);
}

function lineFigure(shape: Shape): Figure {
  const start = { x: lineShift(shape), y: lineShift(shape) };
  const tip = plus(start, shape.extent);
  const head = shape.shape === 'arrow' ? headLength(shape) : 0;
  const way = heading(start, tip);
  const neck = plus(tip, { x: -way.x * head, y: -way.y * head });
  const barb = (side: number): Point => plus(neck, { x: way.y * side, y: -way.x * side });
  return {
    ...paintworkOf(shape),
    fill: 'transparent',
    strokeWidth: lineWidth(shape),
    path: [{ knots: [knotAt(start), knotAt(neck)], closed: false, operation: 'add' }],
    ...(head > 0 && { head: closedPath([tip, barb(-head / 2), barb(head / 2)]) }),
  };
}

/** The same shape as a path. */
export function figureOf(shape: Shape): Figure {
  return remembered(shape, 'figure', () =>
    isOpenShape(shape)
      ? lineFigure(shape)
      : { ...paintworkOf(shape), path: closedPath(outlineOf(shape)) },
  );
}
