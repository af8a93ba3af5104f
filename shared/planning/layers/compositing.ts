import { isStyled, shownEffects, styledBounds } from '../../document/effects/styling';
import type { Layer } from '../../document/layer';
import {
  blendsThrough,
  childrenOf,
  clippingRuns,
  clipsApart,
  passesThrough,
  type ClippingRun,
} from '../../document/layer-tree';
import { contains, intersect, type Rect } from '../../base/geometry/rect';
import { liftedOff } from '../../imaging/effects/coats';
import { blend, blendClipped } from '../../imaging/passes/blend';
import { crossfade, makeOpaque } from '../../imaging/passes/masking';
import { hasLimits } from '../../pixels/color/blend-limits';
import type { Meeting } from './plan-styling';
import type { LayerPlanner } from './layer-planner';
import { cropOrPadPlan, originIn, solidPlan } from '../../imaging/plans/placing';
import { keptInCache, mapPlan, readTwice, type Plan } from '../../imaging/plans/plan';

/** The layers so far. */
interface Backdrop {
  readonly plan: Plan;
  readonly empty: boolean;
  /** What there was when the innermost group that passes through began. */
  readonly groupStart?: Plan | undefined;
  /** What there was after the lowest layer. */
  readonly lowest?: Plan | undefined;
}

/** What a layer's knockout shows. */
function floorFor({ styling }: Layer, { plan, groupStart, lowest }: Backdrop): Plan | undefined {
  if (!styling?.knockout) return undefined;
  const floor =
    (styling.knockout === 'shallow' ? groupStart : undefined) ?? (styling.sparesLowest && lowest);
  return floor ? readTwice(floor) : solidPlan(plan, plan.at(0));
}

/** For a layer that changes what is below it: shows the change as far as its mask and opacity say. */
async function fadeTo(
  planner: LayerPlanner,
  layer: Layer,
  below: Plan,
  change: (below: Plan) => Promise<Plan>,
): Promise<Plan> {
  const { mask, styling } = layer;
  const opacity = layer.opacity * (styling?.fillOpacity ?? 1);
  const mode = layer.kind === 'group' ? 'normal' : layer.blend;
  const coverage = await planner.mask(layer, below);
  const mixes = coverage || opacity < 1 || mode !== 'normal' || hasLimits(styling);
  const backdrop = mixes ? readTwice(below) : below;
  return mapPlan(cropOrPadPlan(await change(backdrop), below), (changed, level) =>
    crossfade(backdrop.at(level), changed, {
      coverage: coverage?.at(level),
      density: mask?.density,
      opacity,
      mode,
      limits: styling,
    }),
  );
}

async function adjusted(
  planner: LayerPlanner,
  layer: Layer,
  below: Plan,
  clipped: readonly Layer[] = [],
): Promise<Plan> {
  const faded = await fadeTo(planner, layer, below, async (backdrop) =>
    laidOn(planner, await planner.stack(layer, backdrop), clipped, false),
  );
  const plan = await planner.redactor.redact(layer, faded);
  planner.adjusted.set(layer.id, plan);
  return plan;
}

function blended(
  planner: LayerPlanner,
  below: Plan,
  source: Plan,
  layer: Layer,
  meeting: Meeting,
): Plan | Promise<Plan> {
  if (isStyled(layer)) return planner.styled(layer, source, below, meeting);
  if (!intersect(below, source)) return below;
  const pass = meeting.clipped ? blendClipped : blend;
  const plan = mapPlan(below, (backdrop, level) =>
    pass(backdrop, source.at(level), originIn(below, source, level), layer.blend, layer.opacity),
  );
  return { ...plan, axes: below.axes ?? source.axes };
}

/** A knockout among the layers goes down to `start`. */
async function laidOn(
  planner: LayerPlanner,
  start: Plan,
  layers: readonly Layer[],
  clipped: boolean,
): Promise<Plan> {
  let plan = start;
  for (const layer of layers) {
    const whole = layer.styling?.knockout && readTwice(start);
    const floor = whole && clipped ? mapPlan(whole, makeOpaque) : whole;
    const next =
      layer.kind === 'adjustment'
        ? await adjusted(planner, layer, plan)
        : await maskedLast(planner, layer, plan, async (own, below) =>
            blended(planner, below, await planner.layer(own), own, { clipped, floor }),
          );
    if (layer.visible) plan = next;
  }
  return plan;
}

/** The layer on its own, in the colours that it has over `below` if that matters. */
async function ownOver(
  planner: LayerPlanner,
  layer: Layer,
  below: Plan | undefined,
): Promise<Plan> {
  const plan = await planner.layer(layer);
  if (!below || !blendsThrough(layer)) return plan;
  const [alone, under] = [readTwice(plan), readTwice(cropOrPadPlan(below, plan))];
  const through = await fadeTo(
    planner,
    { ...layer, opacity: 1, styling: undefined },
    under,
    (start) =>
      addLayers(planner, childrenOf(layer), { plan: start, empty: false, groupStart: start }),
  );
  // Photoshop's fill opacity also says how far the group passes through.
  const opacity = layer.styling?.fillOpacity ?? 1;
  return mapPlan(alone, (picture, level) =>
    crossfade(picture, liftedOff(through.at(level), under.at(level), picture), { opacity }),
  );
}

/** The base with what is clipped to it, before the base's own opacity. */
export async function withClipped(
  planner: LayerPlanner,
  { base, clipped }: ClippingRun,
  below?: Plan,
): Promise<Plan> {
  const plan = await laidOn(planner, await ownOver(planner, base, below), clipped, true);
  const rim = clipped.some(({ visible }) => visible) && (await planner.variant(base, 'rim'));
  if (!rim) return plan;
  return mapPlan(plan, (picture, level) =>
    blendClipped(picture, rim.at(level), { x: 0, y: 0 }, 'normal'),
  );
}

/** The base goes on what is below, the clipped layers on that, and the base's outline then cuts them all. */
async function laidApart(
  planner: LayerPlanner,
  { base, clipped }: ClippingRun,
  backdrop: Plan,
  floor?: Plan,
): Promise<Plan> {
  const below = readTwice(backdrop);
  const own = readTwice(await ownOver(planner, base, below));
  const bare = await planner.styled(base, own, below, { floor, faceOnly: true });
  const face = await laidOn(planner, bare, clipped, false);
  return planner.styled(base, own, below, { floor, face });
}

/** `lay` puts a layer on `below`. A mask that hides the layer's effects comes after that. */
async function maskedLast(
  planner: LayerPlanner,
  layer: Layer,
  below: Plan,
  lay: (layer: Layer, below: Plan) => Promise<Plan>,
): Promise<Plan> {
  const { mask, styling } = layer;
  const isLast = mask?.enabled && styling?.maskHidesEffects && shownEffects(layer).length > 0;
  const parted = isLast && (await planner.unmasked(layer, below));
  if (!parted) return lay(layer, below);
  const under = readTwice(below);
  return mapPlan(await lay(parted.bare, under), (laid, level) =>
    crossfade(under.at(level), laid, {
      coverage: parted.coverage.at(level),
      density: mask.density,
    }),
  );
}

async function addRun(planner: LayerPlanner, run: ClippingRun, below: Backdrop): Promise<Plan> {
  const { base } = run;
  if (base.kind === 'adjustment') return adjusted(planner, base, below.plan, run.clipped);
  planner.backdrops.set(base.id, below.plan);
  return maskedLast(planner, base, below.plan, (own, plan) =>
    layRun(planner, { ...run, base: own }, { ...below, plan }),
  );
}

async function layRun(planner: LayerPlanner, run: ClippingRun, below: Backdrop): Promise<Plan> {
  const { base } = run;
  const floor = floorFor(base, below);
  if (clipsApart(run)) return laidApart(planner, run, below.plan, floor);
  const source = await withClipped(planner, run, isStyled(base) ? below.plan : undefined);
  if (passesThrough(run)) {
    return fadeTo(planner, base, below.plan, (plan) =>
      addLayers(planner, childrenOf(base), { ...below, plan, groupStart: plan }),
    );
  }
  // Where nothing shows from below there is nothing to blend, and the layer's values stay exact.
  const covers = base.blend === 'normal' && contains(source, below.plan) && source.at(0).opaque;
  const solid = base.opacity === 1 && base.blend !== 'dissolve' && !isStyled(base);
  return solid && (below.empty || covers)
    ? { ...cropOrPadPlan(source, below.plan), axes: below.plan.axes ?? source.axes }
    : blended(planner, below.plan, source, base, { floor });
}

/**
 * A styled base and what is clipped to it, as one picture that looks the same in normal mode, before
 * the base's opacity. The document must have been composited, since its colours depend on what is below.
 */
export async function withStylingDrawn(planner: LayerPlanner, run: ClippingRun): Promise<Plan> {
  const clear = solidPlan(styledBounds(run.base, await planner.layer(run.base)), planner.document);
  const below = readTwice(cropOrPadPlan(planner.backdrops.get(run.base.id) ?? clear, clear));
  const over = (backdrop: Plan): Promise<Plan> =>
    maskedLast(planner, { ...run.base, visible: true, opacity: 1 }, backdrop, async (base, plan) =>
      clipsApart(run)
        ? laidApart(planner, { ...run, base }, plan)
        : planner.styled(base, await withClipped(planner, { ...run, base }, plan), plan),
    );
  const alone = await over(clear);
  return mapPlan(await over(below), (result, level) =>
    liftedOff(result, below.at(level), alone.at(level)),
  );
}

async function addLayers(
  planner: LayerPlanner,
  layers: readonly Layer[],
  start: Backdrop,
): Promise<Plan> {
  let below = start;
  for (const run of clippingRuns(layers)) {
    const edited = [run.base, ...run.clipped].some((layer) => planner.hasFocus(layer));
    const backdrop = edited && !below.empty ? { ...below, plan: keptInCache(below.plan) } : below;
    // Hidden layers are planned too, for their thumbnails and controls.
    const plan = await addRun(planner, run, backdrop);
    if (run.base.visible) below = { ...below, plan, empty: false, lowest: below.lowest ?? plan };
  }
  return below.plan;
}

/** The layers, from the bottom up, over transparency. */
export function compositeLayers(
  planner: LayerPlanner,
  layers: readonly Layer[],
  rect: Rect,
): Promise<Plan> {
  return addLayers(planner, layers, { plan: solidPlan(rect, planner.document), empty: true });
}
