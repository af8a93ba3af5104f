import { contains, intersect } from '../base/geometry/rect';
import type { Document } from '../document/document';
import { drawnAs, isContent, type Layer } from '../document/layer';
import { allLayers, isLocked, mapLayers, updateLayer } from '../document/layer-tree';
import { maskBounds } from '../document/marks/bounds';
import { EVERYTHING, type Mask } from '../document/marks/mask';
import { createStep } from '../document/step-edits';
import { levelWithin } from '../imaging/passes/reduce';
import { cropOrPadPlan } from '../imaging/plans/placing';
import type { Plan } from '../imaging/plans/plan';
import type { Moment } from '../operations/declaring/keyframes';
import type { Operation } from '../operations/declaring/operation';
import { planMask } from '../planning/marks/plan-mask';
import { planDocument, type DocumentPlan } from '../planning/layers/plan-document';
import type { Planner } from '../planning/planner';

/** An area is measured on the level of the pyramid where it has about this many pixels. */
const MEASURED_PIXELS = 2 ** 16;
/** Shares of what is seen. */
const ALL = 0.999;
const MOST = 0.75;
const MUCH = 0.25;

export interface Scene {
  readonly planner: Planner;
  readonly plan: DocumentPlan;
  readonly moment: Moment;
}

/** In pixels, each weighted by its alpha. */
interface Seen {
  readonly ofLayer: number;
  readonly ofAll: number;
}

interface Measuring {
  /** Counts the layer's empty parts as well. */
  readonly evenEmpty?: boolean | undefined;
  readonly hides?: (other: Layer) => boolean;
}

/** What is seen of a layer is what changes when it is turned from black to white. */
async function measure(
  { planner, plan, moment }: Scene,
  { id }: Layer,
  area: Mask,
  { evenEmpty, hides }: Measuring = {},
): Promise<Seen> {
  const rect = maskBounds(area, plan);
  if (!rect) return { ofLayer: 0, ofAll: 0 };
  const level = levelWithin(rect.width * rect.height, MEASURED_PIXELS);
  const read = async (part: Plan): Promise<ArrayLike<number>> =>
    (await planner.engine.read(cropOrPadPlan(part, rect).at(level), { format: 'u8' })).data;
  // Adjustments would distort the two colours.
  const layers = mapLayers(plan.document.layers, (other) =>
    other.id !== id && (other.kind === 'adjustment' || hides?.(other))
      ? { ...other, visible: false }
      : other,
  );
  const filled = async (color: string): Promise<ArrayLike<number>> => {
    const fill = createStep({ op: 'fill', values: { color, area: evenEmpty ? 'all' : 'shape' } });
    const document: Document = updateLayer({ ...plan.document, layers }, id, (layer) => ({
      ...layer,
      steps: [...layer.steps, fill],
    }));
    return read(await planDocument(planner, document, { moment }));
  };
  const [white, black] = [await filled('white'), await filled('black')];
  const coverage = await read(await planMask(planner, area, rect, plan.document));
  let [ofLayer, ofAll] = [0, 0];
  for (let at = 0; at < coverage.length; at += 4) {
    const weight = ((coverage[at] ?? 0) * (white[at + 3] ?? 0) * 4 ** level) / 255 ** 2;
    ofAll += weight;
    ofLayer += (weight * Math.abs((white[at] ?? 0) - (black[at] ?? 0))) / 255;
  }
  return { ofLayer, ofAll };
}

function makesUp({ ofLayer, ofAll }: Seen, share: number): boolean {
  return ofLayer >= share * ofAll;
}

function isAlone({ layers }: Document): boolean {
  return allLayers(layers).length === 1;
}

/** Whether something is seen in the selection, and none of it comes from the layer. */
export async function isUnseenIn(scene: Scene, layer: Layer, selection: Mask): Promise<boolean> {
  if (isAlone(scene.plan.document)) return false;
  const { ofLayer, ofAll } = await measure(scene, layer, selection);
  return ofLayer === 0 && ofAll > 0;
}

/**
 * The layer that all that is seen in the selection comes from, if there is one and it can be changed.
 * An arrow or a line that only reaches into the selection does not count, and so stays as it is.
 */
export async function onlyLayerSeenIn(scene: Scene, selection: Mask): Promise<Layer | undefined> {
  const { document, layers } = scene.plan;
  const rect = maskBounds(selection, scene.plan);
  const crossing = new Set<string>();
  for (const layer of allLayers(document.layers).toReversed()) {
    const bounds = layers.get(layer.id);
    if (!isContent(layer) || !layer.visible || !rect || !bounds || !intersect(rect, bounds))
      continue;
    const seen = await measure(scene, layer, selection, { hides: ({ id }) => crossing.has(id) });
    if (seen.ofLayer === 0) continue;
    if (drawnAs(layer) === 'shape' && !makesUp(seen, MUCH) && !contains(rect, bounds)) {
      crossing.add(layer.id);
      continue;
    }
    return makesUp(seen, ALL) && !isLocked(document, layer) ? layer : undefined;
  }
  return undefined;
}

/** Whether an operation on the layer would do, in the selection, what it appears to do. */
async function isSubject(
  scene: Scene,
  layer: Layer,
  selection: Mask,
  { concealing, draws }: Operation,
): Promise<boolean> {
  const seen = await measure(scene, layer, selection, { evenEmpty: draws });
  if (makesUp(seen, ALL)) return true;
  if (concealing) {
    // Something may be drawn across the layer, but nothing may show through it.
    const order = allLayers(scene.plan.document.layers).map(({ id }) => id);
    const hides = (other: Layer): boolean =>
      isContent(other) && order.indexOf(other.id) > order.indexOf(layer.id);
    return makesUp(seen, MOST) && makesUp(await measure(scene, layer, selection, { hides }), ALL);
  }
  if (makesUp(seen, MUCH)) return true;
  // A selection that is drawn loosely around something means that thing.
  const whole = seen.ofLayer > 0 ? await measure(scene, layer, EVERYTHING) : undefined;
  return whole !== undefined && seen.ofLayer >= MOST * whole.ofLayer;
}

/**
 * The layer that an operation on the selection belongs on: the selected one, or else the one that is
 * seen there. Undefined if it takes several, so that the operation has to go above them all.
 */
export async function layerToChange(
  scene: Scene,
  selected: Layer,
  selection: Mask,
  operation: Operation,
): Promise<Layer | undefined> {
  // What changes a layer's outline, as a shadow does, is about that layer.
  if (operation.bounds || isAlone(scene.plan.document)) return selected;
  if (await isSubject(scene, selected, selection, operation)) return selected;
  return onlyLayerSeenIn(scene, selection);
}
