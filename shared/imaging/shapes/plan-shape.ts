import arrowCode from '@shaders/draw/arrow.wgsl?raw';
import ellipseCode from '@shaders/draw/ellipse.wgsl?raw';
import rectangleCode from '@shaders/draw/rectangle.wgsl?raw';
import shapeCode from '@shaders/draw/shape.wgsl?raw';
import { colorInSpace, parseCssColor, type Rgba } from '../../pixels/color/css-color';
import type { Kernel } from '../../engine/kernel';
import { pass } from '../../engine/picture';
import type { Point, Rect } from '../../base/geometry/rect';
import { sizeAtLevel } from '../passes/reduce';
import { checkSize, createPlan, type Encoding, type Plan } from '../plans/plan';
import { headLength, isOpenShape, lineWidth, shapeBounds, type Shape } from './shape';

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
  // A level line of odd width runs through the middles of pixels, to stay sharp.
  const shift = (Math.round(lineWidth(shape)) % 2) / 2;
  return { kernel: { code: arrowCode, params }, origin: { x: shift, y: shift } };
}

/** Draws from the distance to the outline, so the shape is smooth at any size. */
export function planShape(shape: Shape, { depth, space }: Encoding): Plan {
  const bounds = shapeBounds(shape);
  checkSize(bounds, 'The shape');
  const open = isOpenShape(shape);
  const { kernel, origin } = open ? openOutline(shape) : closedOutline(shape, bounds);
  const colorOf = (css: string): Rgba => colorInSpace(parseCssColor(css) ?? [0, 0, 0, 0], space);
  const params = {
    top_left: [bounds.x - origin.x, bounds.y - origin.y] as const,
    fill: colorOf(open ? shape.stroke : shape.fill),
    stroke: colorOf(shape.stroke),
    stroke_width: open ? 0 : shape.strokeWidth,
  };
  return createPlan(bounds, (level) =>
    pass({
      kernel: [kernel, { code: shapeCode, params: { ...params, pixel_side: 2 ** level } }],
      inputs: {},
      size: sizeAtLevel(bounds, level),
      depth,
      space,
      result: 'computed',
    }),
  );
}
