import { chain } from '../../base/geometry/affine';
import { scaling } from '../../base/geometry/projection';
import { area, rectOf, sameSize, type Size } from '../../base/geometry/rect';
import { drawnAtSize } from '../../document/document';
import type { ImageLayer } from '../../document/kinds/image';
import { layerMatrix } from '../../document/layer-geometry';
import { declarationOf, isOperationStep, type OperationStep, type Step } from '../../document/step';
import { withScaledDistances } from '../../document/step-edits';
import { applyMask } from '../../imaging/passes/masking';
import { transformPlan } from '../../imaging/plans/placing';
import { adopt, mapPlan, type Encoding, type Plan } from '../../imaging/plans/plan';
import { WHERE } from '../../operations/declaring/operation';
import type { Planner, PlanOptions } from '../planner';

/** Beyond these a drawing is slow to draw, and the rest of the way is an enlargement. */
const MOST_PIXELS = 2 ** 25;
const LONGEST_SIDE = 2 ** 14;

/** It has the drawing's own shape. A stretched layer is reduced from it along one side. */
function sizeToDraw(own: Size, layer: ImageLayer): Size {
  const [[xx, xy], [yx, yy]] = layerMatrix(layer);
  const [across, down] = [Math.hypot(xx, yx), Math.hypot(xy, yy)];
  const times = (x: number, y: number): Size => ({
    width: Math.max(1, Math.round(own.width * x)),
    height: Math.max(1, Math.round(own.height * y)),
  });
  const most = Math.min(
    Math.sqrt(MOST_PIXELS / area(own)),
    LONGEST_SIDE / Math.max(own.width, own.height),
  );
  const larger = Math.max(across, down);
  // Each side of a layer that kept its proportions was still rounded to whole pixels.
  const even = Math.abs(across - down) <= 1 / Math.min(own.width, own.height);
  if (even && larger <= most) return times(across, down);
  const factor = Math.min(larger, Math.max(1, most));
  return times(factor, factor);
}

/** Paint, limits and changes of size count in the pixels of the drawing at its own size. */
function suitsAnySize(step: Step): step is OperationStep {
  if (!isOperationStep(step) || step.mask || step.turn || WHERE in step.values) return false;
  const operation = declarationOf(step);
  return operation !== undefined && !operation.bounds && operation.name !== 'kernel';
}

/**
 * A scaled drawing, drawn at the size that it has in the document, with its operations and the
 * `coverage` of its mask. Undefined if its pixels have to be resampled like any picture's.
 */
export async function planRedrawn(
  planner: Planner,
  layer: ImageLayer,
  coverage: Plan | undefined,
  encoding: Encoding,
  options: PlanOptions,
): Promise<Plan | undefined> {
  const own = await planner.resources.image(layer.source);
  const size = sizeToDraw(own, layer);
  const enabled = layer.steps.filter((step) => step.enabled);
  if (!own.scalable || sameSize(size, own) || !enabled.every(suitsAnySize)) return undefined;

  const factors = { width: size.width / own.width, height: size.height / own.height };
  const stack = (input: Plan, steps: readonly Step[]): Promise<Plan> => {
    const edits = enabled.filter((step) => steps.includes(step));
    const scaled = edits.map((step) => withScaledDistances(step, factors));
    return planner.stack(input, scaled, options);
  };
  const { stepsBefore = 0, density = 1 } = layer.mask ?? {};
  const drawn = await planner.reference(drawnAtSize(layer.source, size), options);
  const adopted = mapPlan(drawn, (picture) => adopt(picture, encoding));
  const early = await stack(adopted, layer.steps.slice(0, stepsBefore));
  const toDrawn = scaling(factors.width, factors.height);
  const mask = coverage && transformPlan({ ...coverage, ...rectOf(own) }, toDrawn);
  const masked = mask
    ? mapPlan(early, (picture, level) => applyMask(picture, mask.at(level), density))
    : early;
  const whole = await stack(masked, layer.steps.slice(stepsBefore));
  const toOwn = scaling(1 / factors.width, 1 / factors.height);
  return transformPlan(whole, chain(toOwn, layerMatrix(layer)));
}
