import code from '@shaders/draw/gradient-fill.wgsl?raw';
import { applyAffine, IDENTITY } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { clamp, type Point, type Rect } from '../../base/geometry/rect';
import { CENTRE, pointIn } from '../../base/geometry/stretch';
import { plus } from '../../base/geometry/vector';
import { pass } from '../../engine/picture';
import { parseCssColor } from '../../pixels/color/css-color';
import { GRADIENT_STYLES, MAX_GRADIENT_SCALE, MIN_GRADIENT_SCALE } from '../../pixels/color/fill';
import type { Fill, GradientFill } from '../../pixels/color/fill';
import { rampKernel } from '../passes/gradient';
import { sizeAtLevel } from '../passes/reduce';
import { solidPlan } from './placing';
import { createPlan, type Encoding, type Plan } from './plan';

function directionOf({ angle }: GradientFill): [number, number] {
  return [Math.cos((angle * Math.PI) / 180), -Math.sin((angle * Math.PI) / 180)];
}

/** The length of the line through the middle of the box, at the gradient's angle. */
function spanOf(fill: GradientFill, { width, height }: Rect): number {
  const [across, down] = directionOf(fill);
  return Math.min(Math.max(width, 1) / Math.abs(across), Math.max(height, 1) / Math.abs(down));
}

/** Photoshop moves each end up and left to a whole pixel. Only a linear gradient starts off its middle. */
function endsOf(fill: GradientFill, box: Rect): { start: Point; end: Point } {
  const [across, down] = directionOf(fill);
  const half = (spanOf(fill, box) * fill.scale) / 2;
  const along = (distance: number): Point => ({
    x: Math.floor(box.x + box.width * (0.5 + fill.offset.x) + across * distance + 1e-3),
    y: Math.floor(box.y + box.height * (0.5 + fill.offset.y) + down * distance + 1e-3),
  });
  return { start: along(fill.style === 'linear' ? -half : 0), end: along(half) };
}

/** The gradient that, laid over `to`, looks as this one does over `from`. */
export function movedToBox(fill: GradientFill, from: Rect, to: Rect): GradientFill {
  const scale = (fill.scale * spanOf(fill, from)) / spanOf(fill, to);
  const x = (from.x + from.width * (0.5 + fill.offset.x) - to.x) / to.width - 0.5;
  const y = (from.y + from.height * (0.5 + fill.offset.y) - to.y) / to.height - 0.5;
  return { ...fill, scale: clamp(scale, MIN_GRADIENT_SCALE, MAX_GRADIENT_SCALE), offset: { x, y } };
}

/**
 * The gradient that, laid over `to`, looks as this one does over `from` once that is transformed.
 * Only a linear one survives being stretched or skewed.
 */
export function carriedGradient(
  fill: GradientFill,
  from: Rect,
  matrix: Matrix3,
  to: Rect,
): GradientFill {
  const [[xx, xy], [yx, yy]] = invert(matrix);
  const [x, y] = directionOf(fill);
  const [across, down] = [x * xx + y * yx, x * xy + y * yy];
  const turned = { ...fill, angle: (Math.atan2(-down, across) * 180) / Math.PI + 0 };
  const scale = (fill.scale * spanOf(fill, from)) / Math.hypot(across, down) / spanOf(turned, to);
  const middle = applyAffine(matrix, pointIn(from, plus(CENTRE, fill.offset)));
  const offset = { x: (middle.x - to.x) / to.width - 0.5, y: (middle.y - to.y) / to.height - 0.5 };
  return { ...turned, scale: clamp(scale, MIN_GRADIENT_SCALE, MAX_GRADIENT_SCALE), offset };
}

/** Covers `rect`. A gradient is laid over `box`, from whose coordinates `matrix` leads to those of `rect`. */
export function fillPlan(
  fill: Fill,
  rect: Rect,
  encoding: Encoding,
  box: Rect = rect,
  matrix: Matrix3 = IDENTITY,
): Plan {
  if (typeof fill === 'string') return solidPlan(rect, encoding, parseCssColor(fill));
  const { depth, space } = encoding;
  const { start, end } = endsOf(fill, box);
  const [across, down] = [end.x - start.x, end.y - start.y];
  const squared = across ** 2 + down ** 2;
  const [x, y] = [squared > 0 ? across / squared : 1, down / Math.max(squared, 1)];
  const [[xx, xy], [yx, yy]] = invert(matrix);
  const origin = applyAffine(matrix, { x: start.x + 0.5, y: start.y + 0.5 });
  const params = {
    start: [origin.x - rect.x, origin.y - rect.y],
    axis: [x * xx + y * yx, x * xy + y * yy],
    across: [x * yx - y * xx, x * yy - y * xy],
  } as const;
  const ramp = rampKernel(fill, space);
  const constants = { STYLE: GRADIENT_STYLES.indexOf(fill.style) };
  return createPlan(rect, (level) =>
    pass({
      kernel: [{ code, constants, params: { ...params, pitch: 2 ** level } }, ramp],
      inputs: {},
      size: sizeAtLevel(rect, level),
      depth,
      space,
      result: 'computed',
      opaque: fill.opacities.every(({ opacity }) => opacity === 1),
      effort: 8,
    }),
  );
}
