import { applyAffine, chain, onto, transformedBounds } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { area, contains, fromEdges, rectOf, sameSize, wholePoint } from '../../base/geometry/rect';
import type { Rect, Size } from '../../base/geometry/rect';
import { drawnAtSize } from '../../document/document';
import type { ContentLayer } from '../../document/kinds';
import { contentKindOf } from '../../document/layer';
import { layerMatrix, outOfStack } from '../../document/layer-geometry';
import { declarationOf, isOperationStep, type OperationStep, type Step } from '../../document/step';
import { withScaledDistances } from '../../document/step-edits';
import { applyMask } from '../../imaging/passes/masking';
import { cropOrPadPlan, transformPlan } from '../../imaging/plans/placing';
import { adopt, mapPlan, type Encoding, type Plan } from '../../imaging/plans/plan';
import { WHERE } from '../../operations/declaring/operation';
import type { Area } from '../limiting';
import { planMask } from '../marks/plan-mask';
import type { PlannedStep, Planner, PlanOptions } from '../planner';

/** Beyond these a drawing is slow to draw, and the rest of the way is an enlargement. */
const MOST_PIXELS = 2 ** 25;
const LONGEST_SIDE = 2 ** 14;

/** It has the drawing's own shape. A stretched layer is reduced from it along one side. */
function sizeToDraw(own: Size, [[xx, xy], [yx, yy]]: Matrix3): Size {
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

/** The part of `whole`, which stands for a crop's or a resize's input, that the step keeps. */
function keptOf(whole: Rect, { input, output, mapping }: PlannedStep): Rect {
  const back = chain(invert(mapping), onto(input, whole));
  const start = wholePoint(applyAffine(back, output));
  const end = wholePoint(
    applyAffine(back, { x: output.x + output.width, y: output.y + output.height }),
  );
  return fromEdges(start.x, start.y, Math.max(end.x, start.x + 1), Math.max(end.y, start.y + 1));
}

function reframes({ op }: OperationStep): boolean {
  return op === 'crop' || op === 'resize';
}

/** Paint, limits and kernels count in the pixels of the drawing at its own size. */
function suitsAnySize(step: Step, planned: PlannedStep): step is OperationStep {
  if (!isOperationStep(step) || step.mask || step.turn || WHERE in step.values) return false;
  if (!reframes(step)) return step.op !== 'kernel' && !declarationOf(step)?.bounds;
  return (
    planned.values.filter !== 'nearest' && contains(planned.input, keptOf(planned.input, planned))
  );
}

/** How a layer came out with the drawing at its own size. */
interface AtOwnSize {
  /** Before the steps, in its own coordinates. */
  readonly content: Rect;
  /** Before the transform. */
  readonly result: Rect;
  readonly steps: ReadonlyMap<string, PlannedStep>;
  /** Its mask, if that is on. */
  readonly mask: Area | undefined;
  /** No step or redaction changes it. */
  readonly isPlain: boolean;
  /** Takes out of the drawing, at any size, what redactions cover. */
  readonly redact: (drawn: Plan) => Promise<Plan>;
}

/** Something that can be drawn at any size. */
interface Scalable extends Size {
  at(size: Size): Plan | Promise<Plan>;
}

async function scalableOf(
  planner: Planner,
  layer: ContentLayer,
  content: Rect,
  encoding: Encoding,
  options: PlanOptions,
): Promise<Scalable | undefined> {
  if (layer.kind === 'image') {
    const { width, height, scalable } = await planner.resources.image(layer.source);
    const at = (size: Size): Promise<Plan> =>
      planner.reference(drawnAtSize(layer.source, size), options);
    return scalable ? { width, height, at } : undefined;
  }
  const draw = layer.transform && contentKindOf(layer).redrawn?.(layer, encoding);
  if (!draw) return undefined;
  const at = (size: Size): Plan =>
    draw({ matrix: onto(content, rectOf(size)), rect: rectOf(size) });
  return { width: content.width, height: content.height, at };
}

/** With no step in between, a layer and its mask are drawn straight through the transform. */
async function planThrough(
  planner: Planner,
  layer: ContentLayer,
  { content, mask, isPlain }: AtOwnSize,
  encoding: Encoding,
  { signal }: PlanOptions,
): Promise<Plan | undefined> {
  const draw = contentKindOf(layer).redrawn?.(layer, encoding);
  if (!draw || !layer.transform || !isPlain) return undefined;
  const matrix = layerMatrix(layer);
  const drawn = draw({ matrix, rect: transformedBounds(matrix, content) });
  if (!mask) return drawn;
  const request = { matrix: chain(mask.matrix, outOfStack(layer)), guide: drawn, signal };
  const coverage = await planMask(planner, mask.mask, drawn, encoding, request);
  const { density = 1 } = layer.mask ?? {};
  return mapPlan(drawn, (picture, level) => applyMask(picture, coverage.at(level), density));
}

/**
 * A scaled drawing, drawn at the size that it has in the document, with its operations and its
 * mask. Undefined if its pixels have to be resampled like any picture's.
 */
export async function planRedrawn(
  planner: Planner,
  layer: ContentLayer,
  atOwnSize: AtOwnSize,
  encoding: Encoding,
  options: PlanOptions,
): Promise<Plan | undefined> {
  if (!layer.transform && layer.steps.length === 0) return undefined;
  const through = await planThrough(planner, layer, atOwnSize, encoding, options);
  if (through) return through;
  const { content, result, steps, redact, mask: { coverage } = {} } = atOwnSize;
  const own = await scalableOf(planner, layer, content, encoding, options);
  if (!own) return undefined;
  const { stepsBefore = 0, density = 1 } = layer.mask ?? {};
  const stack: { step: OperationStep; planned: PlannedStep; early: boolean }[] = [];
  for (const [index, step] of layer.steps.entries()) {
    const planned = step.enabled && steps.get(step.id);
    if (!planned) continue;
    if (!suitsAnySize(step, planned)) return undefined;
    stack.push({ step, planned, early: index < stepsBefore });
  }
  const mappings = stack.map(({ planned }) => planned.mapping);
  const size = sizeToDraw(own, chain(...mappings, outOfStack(layer)));
  if (sameSize(size, own)) return undefined;

  const edited = async (input: Plan, beforeMask: boolean): Promise<Plan> => {
    let plan = input;
    for (const { step, planned } of stack.filter(({ early }) => early === beforeMask)) {
      const [[width], [, height]] = onto(planned.input, plan);
      plan = reframes(step)
        ? cropOrPadPlan(plan, keptOf(plan, planned))
        : await planner.stack(plan, [withScaledDistances(step, { width, height })], options);
    }
    return plan;
  };
  const drawn = await own.at(size);
  const early = await edited(
    await redact(mapPlan(drawn, (picture) => adopt(picture, encoding))),
    true,
  );
  const mask = coverage && transformPlan(coverage, onto(coverage, early));
  const masked = mask
    ? mapPlan(early, (picture, level) => applyMask(picture, mask.at(level), density))
    : early;
  const whole = await edited(masked, false);
  return transformPlan(whole, chain(onto(whole, result), outOfStack(layer)));
}
