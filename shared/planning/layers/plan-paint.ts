import { IDENTITY, isWholeMove } from '../../base/geometry/affine';
import type { Matrix3 } from '../../base/geometry/matrix';
import { translate } from '../../base/geometry/rect';
import { imagesOfPaint } from '../../document/marks/assets';
import type { PaintStep } from '../../document/step';
import { cropOrPadPlan } from '../../imaging/plans/placing';
import { checkSize, createPlan, type Encoding, type Plan } from '../../imaging/plans/plan';
import type { PlannedStep, Planner } from '../planner';
import { underPlacedPaint } from '../marks/placed-sheets';
import { painterIn, surroundingsFor } from '../marks/plan-mask';
import { paintedPicture } from '../marks/sheets';
import type { Trail } from './trail';

export interface PlannedPaint extends PlannedStep {
  /** From the sheet to the coordinates of `input`. */
  readonly sheet: Matrix3;
}

export async function planPaint(
  planner: Planner,
  input: Plan,
  step: PaintStep,
  trail: Trail,
  encoding: Encoding,
): Promise<PlannedPaint> {
  const { paint } = step;
  const { placement, ground } = await trail.locate(step, input);
  const sheet = trail.matrixOf(placement);
  const bounds = trail.holding(input, sheet, paint.extent, step.ground ?? ground);
  checkSize(bounds, 'The painted layer');
  const below = cropOrPadPlan(input, bounds);
  const painter = painterIn(await surroundingsFor(planner, imagesOfPaint(paint), encoding));
  const { surroundings, drawMask } = painter;
  const window = translate(bounds, -Math.round(sheet[0][2]), -Math.round(sheet[1][2]));
  const painted = isWholeMove(sheet)
    ? createPlan(bounds, (level) => {
        const excerpt = { ...surroundings, window, level };
        return paintedPicture(paint, { excerpt, source: below.at(level), drawMask });
      })
    : underPlacedPaint(paint, below, { matrix: sheet, rect: bounds, isPicture: true }, painter);
  const output = createPlan(bounds, (level) => painted.at(level), input.axes);
  return { input, values: {}, output, mapping: IDENTITY, sheet };
}
