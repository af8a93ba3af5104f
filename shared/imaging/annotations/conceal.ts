import code from '@shaders/draw/conceal.wgsl?raw';
import { chain, translation } from '../../base/geometry/affine';
import { invert, transform, transpose } from '../../base/geometry/matrix';
import type { Matrix3, Vector3 } from '../../base/geometry/matrix';
import { projectedBounds } from '../../base/geometry/projecting';
import { scaling } from '../../base/geometry/projection';
import { rectOf, type Rect } from '../../base/geometry/rect';
import { ints } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import { mapPlan, type Plan } from '../plans/plan';

/** An area that nothing may show through. */
export interface Cover {
  /** From the unit square to the area. */
  readonly matrix: Matrix3;
  /** In sRGB. */
  readonly color: Rgba;
}

const UNIT_SQUARE = rectOf({ width: 1, height: 1 });

export function movedCovers(covers: readonly Cover[], matrix: Matrix3): Cover[] {
  return covers.map((cover) => ({ ...cover, matrix: chain(cover.matrix, matrix) }));
}

/** A line of the unit square, which is positive on its inner side, as the shader takes it. */
function sideOf(matrix: Matrix3, line: Vector3): Vector3 {
  const [across, down, constant] = transform(transpose(invert(matrix)), line);
  const unit = Math.abs(across) + Math.abs(down);
  return [across / unit, down / unit, constant / unit];
}

function conceal(source: Picture, { matrix, color }: Cover): Picture {
  const changes = projectedBounds(matrix, UNIT_SQUARE, rectOf(source));
  if (!changes) return source;
  // Counted from nearby, the lines keep their precision in a large picture.
  const local = chain(matrix, translation(-changes.x, -changes.y));
  const params = {
    origin: ints(changes.x, changes.y),
    extent: ints(changes.width, changes.height),
    first: sideOf(local, [1, 0, 0]),
    second: sideOf(local, [0, 1, 0]),
    third: sideOf(local, [-1, 0, 1]),
    fourth: sideOf(local, [0, -1, 1]),
    color: colorInSpace(color, source.space),
  };
  return pass({
    kernel: { code, params },
    inputs: { source },
    changes,
    result: 'computed',
    opaque: source.opaque && color[3] === 1,
  });
}

export function coverReaches({ matrix }: Cover, rect: Rect): boolean {
  return projectedBounds(matrix, UNIT_SQUARE, rect) !== undefined;
}

/** The plan with every pixel that a cover touches replaced. It is the same plan if none does. */
export function concealed(plan: Plan, covers: readonly Cover[]): Plan {
  const reaching = covers.filter((cover) => coverReaches(cover, plan));
  if (reaching.length === 0) return plan;
  const result = mapPlan(plan, (picture, level) => {
    const intoPicture = chain(translation(-plan.x, -plan.y), scaling(2 ** -level));
    return movedCovers(reaching, intoPicture).reduce(conceal, picture);
  });
  return { ...result, photo: plan.photo };
}
