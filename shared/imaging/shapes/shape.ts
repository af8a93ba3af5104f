import { clamp, fromEdges, grow, type Point, type Rect } from '../../base/geometry/rect';

export const SHAPES = ['rectangle', 'ellipse', 'line', 'arrow'] as const;
export const MAX_STROKE_WIDTH = 1000;

/** Colours are in CSS syntax. */
export interface ShapeStyle {
  readonly shape: (typeof SHAPES)[number];
  /** Lines and arrows have none. */
  readonly fill: string;
  readonly stroke: string;
  /** The stroke of a rectangle or an ellipse lies inside its edge. */
  readonly strokeWidth: number;
  /** Rounds a rectangle's corners. */
  readonly radius: number;
}

export interface Shape extends ShapeStyle {
  /** From the origin to the opposite corner, or to the far end, in whole pixels. */
  readonly extent: Point;
}

export function isOpenShape({ shape }: Pick<ShapeStyle, 'shape'>): boolean {
  return shape === 'line' || shape === 'arrow';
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

/** Whether a point is within about `reach` of the stroke, or anywhere in a shape that is `filled`. */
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
