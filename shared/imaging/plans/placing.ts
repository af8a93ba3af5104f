import type { Rgba } from '../../pixels/color/css-color';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import type { Picture } from '../../engine/picture';
import {
  chain,
  isWholeMove,
  keepsGrid,
  transformedBounds,
  translation,
} from '../../base/geometry/affine';
import { scaling } from '../../base/geometry/projection';
import { sameRect, translate, type Point, type Rect, type Size } from '../../base/geometry/rect';
import { cutOut, solid } from '../passes/overlay';
import { sizeAtLevel } from '../passes/reduce';
import { resample } from '../passes/resample';
import { warp } from '../passes/warp';
import { movedAxes } from './axes';
import { checkSize, createPlan, type Encoding, type Plan } from './plan';

export function solidPlan(
  rect: Rect,
  { depth, space }: Encoding,
  color: Rgba = [0, 0, 0, 0],
): Plan {
  return createPlan(rect, (level) => solid(color, { ...sizeAtLevel(rect, level), depth, space }));
}

/** Where one plan stands in another, at a level. */
export function originIn(outer: Point, inner: Point, level: number): Point {
  const scaled = (distance: number): number => Math.round(distance / 2 ** level);
  return { x: scaled(inner.x - outer.x), y: scaled(inner.y - outer.y) };
}

/** The plan's pixels under `rect`, bit for bit, and transparency beyond them. */
export function cropOrPadPlan(plan: Plan, rect: Rect): Plan {
  if (sameRect(plan, rect)) return plan;
  const build = (level: number): Picture => {
    const { x, y } = originIn(rect, plan, level);
    return cutOut(plan.at(level), { x: -x, y: -y, ...sizeAtLevel(rect, level) });
  };
  return createPlan(rect, build, plan.axes);
}

/** From the pixels of a rectangle that is stretched over `size` to the coordinates that it is in. */
function unstretch(rect: Rect, size: Size): Matrix3 {
  const stretch = scaling(rect.width / size.width, rect.height / size.height);
  return chain(stretch, translation(rect.x, rect.y));
}

/**
 * The size to filter a picture to before it is turned. A reduction must be filtered, or it would
 * alias. An enlargement is too if the result then lies on the grid, which keeps its edges solid.
 */
function filteredSize(rect: Rect, matrix: Matrix3): Size {
  const [[xx, xy], [yx, yy]] = matrix;
  const side = (length: number, factor: number): number => Math.max(1, Math.round(length * factor));
  const width = side(rect.width, Math.hypot(xx, yx));
  const height = side(rect.height, Math.hypot(xy, yy));
  return keepsGrid(chain(unstretch(rect, { width, height }), matrix))
    ? { width, height }
    : { width: Math.min(width, rect.width), height: Math.min(height, rect.height) };
}

/** Resamples in linear light. Whole moves, quarter turns and mirrors only move values. */
export function transformPlan(plan: Plan, matrix: Matrix3): Plan {
  if (isWholeMove(matrix)) {
    const moved = translate(plan, Math.round(matrix[0][2]), Math.round(matrix[1][2]));
    return createPlan(moved, (level) => plan.at(level), plan.axes);
  }
  const bounds = transformedBounds(matrix, plan);
  checkSize(bounds, 'The transformed layer');
  const filtered = filteredSize(plan, matrix);
  const rest = chain(unstretch(plan, filtered), matrix, translation(-bounds.x, -bounds.y));
  const onGrid = keepsGrid(rest);
  const [[xx, xy], [yx, yy]] = matrix;
  const magnification = Math.log2(Math.max(Math.hypot(xx, yx), Math.hypot(xy, yy)));

  const build = (level: number): Picture => {
    // A preview starts from the level of the source that has just enough detail.
    const from = level === 0 ? 0 : Math.max(0, Math.floor(level - magnification + 0.5));
    const stage = sizeAtLevel(filtered, onGrid ? level : Math.min(level, from));
    const source = resample(plan.at(from), stage, level === 0 ? 'lanczos' : 'box');
    if (isWholeMove(rest)) return source;
    const size = sizeAtLevel(bounds, level);
    const forward = chain(
      scaling(filtered.width / stage.width, filtered.height / stage.height),
      rest,
      scaling(size.width / bounds.width, size.height / bounds.height),
    );
    return warp(source, {
      matrix: invert(forward),
      size,
      filter: onGrid ? 'nearest' : level === 0 ? 'cubic' : 'linear',
      edge: onGrid ? 'clamp' : 'transparent',
    });
  };
  return createPlan(bounds, build, movedAxes(plan, matrix, bounds));
}
