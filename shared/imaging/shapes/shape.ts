import { clamp, fromEdges, grow, type Point, type Rect } from '../../base/geometry/rect';
import { PLAIN_LINE, type Paintwork } from './paintwork';

export const SHAPES = ['rectangle', 'ellipse', 'line', 'arrow', 'polygon', 'star'] as const;
export const [MIN_SIDES, MAX_SIDES, DEFAULT_SIDES] = [3, 100, 5];
export const MIN_INNER_RADIUS = 0.01;
/** The edges of a star with five points are then in line. */
export const DEFAULT_INNER_RADIUS = 0.38;

/** Lines and arrows are not filled. */
export interface ShapeStyle extends Paintwork {
  readonly shape: (typeof SHAPES)[number];
  /** Rounds the corners of a rectangle, a polygon or a star. */
  readonly radius: number;
  /** Of a polygon, or the points of a star. */
  readonly sides?: number | undefined;
  /** Of a star, as a share of its outer one. */
  readonly innerRadius?: number | undefined;
}

export interface Shape extends ShapeStyle {
  /** From the origin to the opposite corner, or to the far end, in whole pixels. */
  readonly extent: Point;
}

export function isOpenShape({ shape }: Pick<ShapeStyle, 'shape'>): boolean {
  return shape === 'line' || shape === 'arrow';
}

export function hasSides({ shape }: Pick<ShapeStyle, 'shape'>): boolean {
  return shape === 'polygon' || shape === 'star';
}

/** Whether the distance to its outline has a formula, which is quicker than a path. */
export function isPlainShape(style: ShapeStyle): boolean {
  const { dashes, cap, position } = style.line ?? PLAIN_LINE;
  if (hasSides(style) || dashes.length > 0) return false;
  return isOpenShape(style) ? cap === 'round' : position === 'inside';
}

/** A level line of odd width runs through the middles of pixels, to stay sharp. */
export function lineShift(shape: Shape): number {
  return (Math.round(lineWidth(shape)) % 2) / 2;
}

/** A line of no width would be nothing at all. */
export function lineWidth({ strokeWidth }: Shape): number {
  return Math.max(strokeWidth, 1);
}

/** An arrow's head is as wide as it is long. */
export function headLength(shape: Shape): number {
  return Math.min(3 * lineWidth(shape) + 6, Math.hypot(shape.extent.x, shape.extent.y));
}

export function shapeBounds(shape: Shape): Rect {
  const { x, y } = shape.extent;
  const box = fromEdges(Math.min(x, 0), Math.min(y, 0), Math.max(x, 0), Math.max(y, 0));
  if (!isOpenShape(shape))
    return { ...box, width: Math.max(box.width, 1), height: Math.max(box.height, 1) };
  const widest = Math.max(lineWidth(shape), shape.shape === 'arrow' ? headLength(shape) : 0);
  return grow(box, Math.ceil(widest / 2) + 1);
}

/** For a plain shape: whether a point is within about `reach` of the stroke, or anywhere in one that is `filled`. */
export function touchesShape(shape: Shape, at: Point, reach: number, filled: boolean): boolean {
  const { x, y } = shape.extent;
  if (isOpenShape(shape)) {
    const along = clamp((at.x * x + at.y * y) / (x * x + y * y || 1), 0, 1);
    return Math.hypot(at.x - along * x, at.y - along * y) <= lineWidth(shape) / 2 + reach;
  }
  const within = (margin: number): boolean => {
    const across = Math.abs(at.x - x / 2) / Math.max(Math.abs(x) / 2 + margin, 0);
    const down = Math.abs(at.y - y / 2) / Math.max(Math.abs(y) / 2 + margin, 0);
    return (shape.shape === 'ellipse' ? Math.hypot(across, down) : Math.max(across, down)) <= 1;
  };
  return within(reach) && (filled || !within(-shape.strokeWidth - reach));
}
