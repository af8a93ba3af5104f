import { UserError } from '../../base/errors';
import { chain, IDENTITY } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly, projectedBounds } from '../../base/geometry/projecting';
import { enclose, fromEdges, type Rect } from '../../base/geometry/rect';
import { sameData } from '../../base/same-data';
import type { Placed, Shaping } from '../../document/marks/placed';
import { isOperationStep, type Step } from '../../document/step';
import { movesPoints, shapesPicture, shapingOf } from '../../document/step-geometry';
import { cropOrPadPlan } from '../../imaging/plans/placing';
import type { Plan } from '../../imaging/plans/plan';
import type { PlannedStep, Planner, PlanOptions } from '../planner';

interface Passed {
  readonly step: Step;
  readonly input: Plan;
  readonly mapping: Matrix3;
}

/** What some steps made of the picture. */
interface Shaped {
  readonly plan: Plan;
  readonly mapping: Matrix3;
}

export interface Located {
  /** From the mark to the layer's own coordinates, before any step. */
  readonly placement: Matrix3;
  /** The picture that it was drawn on, in the mark's coordinates, as far as its steps tell. */
  readonly ground: Rect | undefined;
}

/** Follows a picture through a layer's stack, to say where the marks that were drawn on it are now. */
export class Trail {
  readonly #passed: Passed[] = [];
  /** From the stack's input to the picture as it is now. */
  mapping = IDENTITY;

  /** `intoStack` leads from the layer's own coordinates to those of `source`. */
  constructor(
    private readonly planner: Planner,
    private readonly options: PlanOptions,
    readonly source: Plan,
    private readonly intoStack: Matrix3,
  ) {}

  /** The steps so far, those that are switched off included. */
  get steps(): Step[] {
    return this.#passed.map(({ step }) => step);
  }

  pass(step: Step, input: Plan, planned?: PlannedStep): void {
    const mapping = planned && movesPoints(step) ? planned.mapping : IDENTITY;
    this.#passed.push({ step, input, mapping });
    this.mapping = chain(this.mapping, mapping);
  }

  /** From a mark with this placement to the picture as it is now. */
  matrixOf(placement: Matrix3): Matrix3 {
    return chainExactly(placement, this.intoStack, this.mapping);
  }

  /** `present` is the picture as it is now. */
  async locate(mark: Partial<Placed>, present: Plan): Promise<Located> {
    const { placement = IDENTITY, drawnUnder } = mark;
    const then = drawnUnder
      ? await this.#replay(drawnUnder, present)
      : { plan: this.source, mapping: IDENTITY };
    const drawn = chain(placement, this.intoStack);
    return {
      placement: chainExactly(drawn, invert(then.mapping), invert(this.intoStack)),
      ground: projectedBounds(invert(drawn), then.plan),
    };
  }

  /**
   * `bounds`, grown to hold a mark that goes beyond the picture. A side that has been cut off since
   * the mark was drawn stays as it is. `extent` and `ground` are in the mark's coordinates.
   */
  holding(bounds: Rect, matrix: Matrix3, extent?: Rect, ground?: Rect): Rect {
    const wanted = extent && projectedBounds(matrix, extent);
    if (!wanted) return bounds;
    const wholes = [
      ground && projectedBounds(matrix, ground),
      projectedBounds(this.mapping, this.source),
    ];
    const reach = (side: (rect: Rect) => number): number => {
      // Rounding to whole pixels can add one.
      const isCut = wholes.every((whole) => whole && side(whole) > side(bounds) + 1);
      return isCut ? side(bounds) : Math.max(side(bounds), side(wanted));
    };
    return fromEdges(
      -reach(({ x }) => -x),
      -reach(({ y }) => -y),
      reach(({ x, width }) => x + width),
      reach(({ y, height }) => y + height),
    );
  }

  /** As far as the stack still agrees, its own plans serve: they have the pixels that a trim reads. */
  async #replay(recorded: readonly Shaping[], present: Plan): Promise<Shaped> {
    let [shaped, agreed] = [{ plan: present, mapping: IDENTITY }, 0];
    for (const { step, input, mapping } of this.#passed) {
      const [now, then] = [shapingOf(step), recorded[agreed]];
      if (now && sameData(now, then)) {
        shaped = { ...shaped, mapping: chain(shaped.mapping, mapping) };
        agreed++;
      } else if (now || (then && 'op' in then && isOperationStep(step) && step.op === then.op)) {
        shaped = { ...shaped, plan: input };
        break;
      }
    }
    for (const shaping of recorded.slice(agreed)) shaped = await this.#shape(shaped, shaping);
    return shaped;
  }

  async #shape({ plan, mapping }: Shaped, shaping: Shaping): Promise<Shaped> {
    if ('extent' in shaping) {
      const extent = projectedBounds(this.intoStack, shaping.extent) ?? plan;
      return { plan: cropOrPadPlan(plan, enclose([plan, extent])), mapping };
    }
    // Nothing else may run from here: a kernel would not have been agreed to.
    if (!shapesPicture(shaping.op)) return { plan, mapping };
    try {
      const planned = await this.planner.step(plan, shaping, this.options);
      return {
        plan: planned.output,
        mapping: shaping.limited ? mapping : chain(mapping, planned.mapping),
      };
    } catch (error) {
      // It no longer fits the layer's picture, and nobody could mend it.
      if (error instanceof UserError) return { plan, mapping };
      throw error;
    }
  }
}
