import arrowCode from '@shaders/draw/arrow.wgsl?raw';
import ellipseCode from '@shaders/draw/ellipse.wgsl?raw';
import rectangleCode from '@shaders/draw/rectangle.wgsl?raw';
import shapeCode from '@shaders/draw/shape.wgsl?raw';
import type { Kernel } from '../../engine/kernel';
import { IDENTITY } from '../../base/geometry/affine';
import type { Point, Rect } from '../../base/geometry/rect';
import type { Encoding, Plan } from '../plans/plan';
import { figureBox, paintedPlan, planFigure, strokeBox } from './plan-figure';
import { headLength, isOpenShape, isPlainShape, lineShift, lineWidth } from './shape';
import { shapeBounds, type Shape } from './shape';
import { figureOf } from './shape-figure';

/** Defines `distance_outside(point)`, for points counted from `origin`. */
interface Outline {
  readonly kernel: Kernel;
  readonly origin: Point;
}

function closedOutline({ shape, radius }: Shape, { x, y, width, height }: Rect): Outline {
  const radii = [width / 2, height / 2] as const;
  const kernel: Kernel =
    shape === 'ellipse'
      ? { code: ellipseCode, params: { radii } }
      : { code: rectangleCode, params: { radii, corner: Math.min(radius, ...radii) } };
  return { kernel, origin: { x: x + radii[0], y: y + radii[1] } };
}

function openOutline(shape: Shape): Outline {
  const { x, y } = shape.extent;
  const span = Math.hypot(x, y);
  const params = {
    span,
    direction: span > 0 ? ([x / span, y / span] as const) : ([1, 0] as const),
    half_width: lineWidth(shape) / 2,
    head: shape.shape === 'arrow' ? headLength(shape) : 0,
  };
  const shift = lineShift(shape);
  return { kernel: { code: arrowCode, params }, origin: { x: shift, y: shift } };
}

/** A plain one is drawn from the distance to its outline, and any other as a path. */
export function planShape(shape: Shape, encoding: Encoding): Plan {
  const figure = figureOf(shape);
  if (!isPlainShape(shape)) return planFigure(figure, encoding);
  const rect = shapeBounds(shape);
  const open = isOpenShape(shape);
  const { kernel, origin } = open ? openOutline(shape) : closedOutline(shape, rect);
  const params = {
    top_left: [rect.x - origin.x, rect.y - origin.y] as const,
    stroke_width: open ? 0 : shape.strokeWidth,
  };
  const boxes = { fill: open ? strokeBox(figure) : figureBox(figure), stroke: strokeBox(figure) };
  const paintwork = open ? { ...shape, fill: shape.stroke } : shape;
  return paintedPlan(paintwork, boxes, { matrix: IDENTITY, rect }, encoding, (level) => ({
    kernel: [kernel, { code: shapeCode, params: { ...params, pixel_side: 2 ** level } }],
  }));
}
