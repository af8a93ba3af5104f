import { invert, type Matrix3 } from '../base/geometry/matrix';
import { chainExactly } from '../base/geometry/projecting';
import type { Rect, Size } from '../base/geometry/rect';
import type { Mask, MaskPart } from '../document/marks/mask';
import { PART_KINDS } from '../document/marks/parts';
import { baseOfTerms, declarationOfPart, parseWhere, type Term } from '../document/marks/where';
import { crossfade } from '../imaging/passes/masking';
import { cropOrPadPlan } from '../imaging/plans/placing';
import { createPlan, type Plan } from '../imaging/plans/plan';
import { isAnimated, STILL, valueAt, type Moment } from '../operations/declaring/keyframes';
import type { Value } from '../operations/declaring/parameters';
import { withDefaults } from '../operations/validation';
import { projectPlan } from './marks/resampling';
import { lengthInPixels } from './resolve-values';

/** A mask, and where it lies on the picture that it is applied to. */
export interface Limit {
  readonly mask: Mask;
  /** From the mask's coordinates to the picture's. */
  readonly matrix: Matrix3;
  /** Whether a mark that reached the picture's edges still covers them. */
  readonly isPicture?: boolean;
}

/** A limit as it was planned. */
export interface Area extends Limit {
  /** The picture whose colours it reads. */
  readonly guide: Plan;
  readonly coverage: Plan;
}

/** The area's guide under `rect`, in the coordinates that `matrix` takes its mask to. */
export function guideUnder(area: Area, matrix: Matrix3, rect: Rect): Plan {
  return projectPlan(area.guide, chainExactly(invert(area.matrix), matrix), rect);
}

/** `after` where the mask covers, and `before` elsewhere. */
export function maskedChange(before: Plan, after: Plan, coverage: Plan): Plan {
  const unchanged = cropOrPadPlan(before, after);
  return createPlan(
    after,
    (level) => crossfade(unchanged.at(level), after.at(level), { coverage: coverage.at(level) }),
    after.axes,
  );
}

/** The part as it is on a picture of this size, counted from its top left. */
export function partOfTerm(
  { kind, mode, values }: Term,
  size: Size,
  moment: Moment = STILL,
): MaskPart {
  const declared = declarationOfPart(kind);
  const entries = Object.entries(withDefaults(declared, values)).map(
    ([name, given]): [string, Value] => {
      const parameter = declared.parameters[name];
      const value = isAnimated(given) ? valueAt(given, moment) : given;
      return [name, parameter?.type === 'length' ? lengthInPixels(parameter, value, size) : value];
    },
  );
  const resolved = Object.fromEntries(entries);
  const fields = PART_KINDS[kind].fromValues?.(resolved) ?? resolved;
  return { kind, ...(mode && { mode }), ...fields } as MaskPart;
}

export function maskOfWhere(text: string, size: Size, moment?: Moment): Mask {
  const terms = parseWhere(text);
  return { base: baseOfTerms(terms), parts: terms.map((term) => partOfTerm(term, size, moment)) };
}
