import { chain, isAffine, transformedBounds, translation } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { pixelSideAt, projectedBounds } from '../../base/geometry/projecting';
import { cornersOf, project, scaling } from '../../base/geometry/projection';
import { clamp, fromEdges, grow, type Rect } from '../../base/geometry/rect';
import { CENTRE, pointIn } from '../../base/geometry/stretch';
import { FILTER_REACH } from '../../document/marks/bounds';
import { TILE_SIDE } from '../../document/marks/tiles';
import type { Picture } from '../../engine/picture';
import { reduce, sizeAtLevel } from '../../imaging/passes/reduce';
import { warp } from '../../imaging/passes/warp';
import { cropOrPadPlan, transformPlan } from '../../imaging/plans/placing';
import { createPlan, mapPlan, type Plan } from '../../imaging/plans/plan';
import { gammaTransfer, type ColorSpace } from '../../pixels/color/color-space';

const MOST_HALVINGS = Math.log2(TILE_SIDE);

/** The plan, projected, under `rect`. Whole moves, quarter turns and mirrors only move values. */
export function projectPlan(
  plan: Plan,
  matrix: Matrix3,
  rect: Rect,
  edge: 'transparent' | 'clamp' = 'transparent',
): Plan {
  if (isAffine(matrix)) return cropOrPadPlan(transformPlan(plan, matrix), rect);
  const back = invert(matrix);
  // Sampling alone would alias where the plan gets much smaller.
  const reduction = Math.round(Math.log2(pixelSideAt(back, pointIn(rect, CENTRE))));
  const halvings = project(back, pointIn(rect, CENTRE)) ? clamp(reduction, 0, MOST_HALVINGS) : 0;
  return createPlan(rect, (level) =>
    warp(reduce(plan.at(level), halvings), {
      matrix: chain(
        scaling(2 ** level),
        translation(rect.x, rect.y),
        back,
        translation(-plan.x, -plan.y),
        scaling(2 ** -(level + halvings)),
      ),
      size: sizeAtLevel(rect, level),
      filter: level === 0 ? 'cubic' : 'linear',
      edge,
    }),
  );
}

/** Something that has a value for every pixel of an endless plane. */
export interface Plane {
  under(window: Rect): Plan;
  /** Beyond this it is the same everywhere. */
  readonly content: Rect;
}

/** Where a plane is wanted. `matrix` takes the plane's coordinates to those of `rect`. */
export interface Target {
  readonly matrix: Matrix3;
  readonly rect: Rect;
  /** Whether the edges of `rect` are those of a picture, which a mark that reached them still covers. */
  readonly isPicture?: boolean;
}

function isWholeRect(matrix: Matrix3, rect: Rect, bounds: Rect): boolean {
  return cornersOf(rect).every((corner) => {
    const at = project(matrix, corner);
    return at && cornersOf(bounds).some(({ x, y }) => Math.hypot(at.x - x, at.y - y) < 1e-7);
  });
}

/** The part of the plane to resample, with a margin that keeps its soft edge out of what is used. */
function windowFor({ content }: Plane, { matrix, rect, isPicture }: Target): Rect {
  const back = invert(matrix);
  if (isAffine(matrix)) {
    const snug = transformedBounds(back, rect);
    if (isPicture && isWholeRect(back, rect, snug)) return snug;
    return grow(transformedBounds(back, grow(rect, FILTER_REACH)), FILTER_REACH);
  }
  // Towards the horizon the plane has no end. Whole tiles keep a reduction in step, whatever is drawn.
  const around = grow(content, TILE_SIDE);
  const { x, y, width, height } = grow(
    projectedBounds(back, grow(rect, FILTER_REACH), around) ?? { ...around, width: 1, height: 1 },
    FILTER_REACH,
  );
  const down = (edge: number): number => Math.floor(edge / TILE_SIDE) * TILE_SIDE;
  return fromEdges(down(x), down(y), down(x + width) + TILE_SIDE, down(y + height) + TILE_SIDE);
}

export function resampled(plane: Plane, target: Target): Plan {
  return projectPlan(plane.under(windowFor(plane, target)), target.matrix, target.rect, 'clamp');
}

/** For values that are proportions already, which resampling must not put through a curve. */
export function resampledProportions(plane: Plane, target: Target, space: ColorSpace): Plan {
  const plain = { ...space, id: 'proportional', transfer: gammaTransfer(1) };
  const inSpace = (plan: Plan, named: ColorSpace): Plan =>
    mapPlan(plan, (picture): Picture => ({ ...picture, space: named }));
  const under = (window: Rect): Plan => inSpace(plane.under(window), plain);
  return inSpace(resampled({ ...plane, under }, target), space);
}
