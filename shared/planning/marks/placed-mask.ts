import { gammaTransfer, type ColorSpace } from '../../pixels/color/color-space';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { isWholeMove, transformedBounds } from '../../base/geometry/affine';
import { grow, type Rect } from '../../base/geometry/rect';
import type { Mask } from '../../document/marks/mask';
import { planMask } from './plan-mask';
import { cropOrPadPlan, transformPlan } from '../../imaging/plans/placing';
import { mapPlan, readTwice, type Plan, type Encoding } from '../../imaging/plans/plan';
import type { Planner } from '../planner';

/** Keeps the soft edge of a resampled picture out of what is used. */
const MARGIN = 4;

/** A mask's values are proportions already, so resampling must not put them through a curve. */
function proportional(space: ColorSpace): ColorSpace {
  return { ...space, id: 'proportional', transfer: gammaTransfer(1) };
}

/** The mask, in grey, under `rect`. `matrix` takes the mask's coordinates to the rectangle's. */
export async function planPlacedMask(
  mask: Mask,
  matrix: Matrix3,
  rect: Rect,
  { planner, encoding }: { readonly planner: Planner; readonly encoding: Encoding },
): Promise<Plan> {
  const under = (area: Rect): Rect => transformedBounds(invert(matrix), area);
  if (mask.parts.length === 0) return planMask(planner, mask, rect, encoding);
  if (isWholeMove(matrix)) {
    return transformPlan(await planMask(planner, mask, under(rect), encoding), matrix);
  }
  const wider = await planMask(planner, mask, grow(under(grow(rect, MARGIN)), MARGIN), encoding);
  const plain = mapPlan(wider, (picture) => ({ ...picture, space: proportional(picture.space) }));
  return mapPlan(readTwice(cropOrPadPlan(transformPlan(plain, matrix), rect)), (picture) => ({
    ...picture,
    space: encoding.space,
  }));
}
