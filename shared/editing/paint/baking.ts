import type { Moment } from '../../operations/declaring/keyframes';
import type { Document } from '../../document/document';
import type { Layer } from '../../document/layer';
import { allLayers, mapLayers } from '../../document/layer-tree';
import { isAffine } from '../../base/geometry/affine';
import { invert } from '../../base/geometry/matrix';
import { projectedBounds } from '../../base/geometry/projecting';
import { imagesOfPaint } from '../../document/marks/assets';
import { enclose, translate, type Rect } from '../../base/geometry/rect';
import type { Mask } from '../../document/marks/mask';
import { solidPlan } from '../../imaging/plans/placing';
import type { Plan } from '../../imaging/plans/plan';
import { LayerPlanner } from '../../planning/layers/layer-planner';
import type { Planner } from '../../planning/planner';
import { copiesPixels, type Paint, type Stroke } from '../../document/marks/paint';
import { strokeBounds, strokeReaches } from '../../planning/marks/path';
import { painterIn, surroundingsFor } from '../../planning/marks/plan-mask';
import type { PlannedPaint } from '../../planning/layers/plan-paint';
import { projectPlan } from '../../planning/marks/resampling';
import { sheetsOf } from '../../planning/marks/sheets';
import { storeCells, type TileStore, type TileWriter } from './store-tiles';
import { cellsUnder } from '../../document/marks/tiles';
import { isPaintStep, type PaintStep } from '../../document/step';

/** The oldest stroke of some paint that is not in its tiles yet. */
interface Unbaked {
  readonly document: Document;
  readonly layer: Layer;
  /** Absent from paint on the layer's mask. */
  readonly step?: PaintStep;
  readonly paint: Paint;
  readonly stroke: Stroke;
}

function paintOn(mask: Mask | undefined): Paint[] {
  return (mask?.parts ?? []).flatMap((part) => {
    if (part.kind === 'placed') return paintOn(part.mask);
    return part.kind === 'paint' ? [part.paint] : [];
  });
}

function search(document: Document): Unbaked | undefined {
  for (const layer of allLayers(document.layers)) {
    const places = [
      ...layer.steps.filter(isPaintStep).map((step) => ({ step, paint: step.paint })),
      ...paintOn(layer.mask?.shape).map((paint) => ({ paint })),
    ];
    for (const place of places) {
      const [stroke] = place.paint.strokes;
      if (stroke) return { document, layer, ...place, stroke };
    }
  }
  return undefined;
}

const searched = new WeakMap<Document, Unbaked | undefined>();

function findUnbaked(document: Document): Unbaked | undefined {
  if (!searched.has(document)) searched.set(document, search(document));
  return searched.get(document);
}

export function hasUnbaked(document: Document): boolean {
  return findUnbaked(document) !== undefined;
}

/** What the stroke is made on, in the coordinates of its sheet. Only copying strokes read it. */
async function groundOf(
  planner: Planner,
  { document, layer, step, stroke }: Unbaked,
  touched: Rect,
  moment: Moment | undefined,
): Promise<Plan> {
  if (step && copiesPixels(stroke.ink)) {
    const layers = new LayerPlanner(planner, document, { moment });
    const steps = [...layer.steps.slice(0, layer.steps.indexOf(step)), { ...step, enabled: true }];
    await layers.layer({ ...layer, steps });
    const { input, output, sheet } = layers.steps.get(step.id) as PlannedPaint;
    const window = projectedBounds(
      invert(sheet),
      output,
      isAffine(sheet) ? undefined : stroke.area,
    );
    return projectPlan(
      input,
      invert(sheet),
      enclose([window ?? touched, strokeBounds(stroke) ?? touched]),
    );
  }
  return solidPlan(touched, document);
}

function mapPaint(document: Document, change: (paint: Paint) => Paint): Document {
  const inMask = (mask: Mask): Mask => {
    const parts = mask.parts.map((part) => {
      if (part.kind === 'placed') {
        const inner = inMask(part.mask);
        return inner === part.mask ? part : { ...part, mask: inner };
      }
      return part.kind === 'paint' && change(part.paint) !== part.paint
        ? { ...part, paint: change(part.paint) }
        : part;
    });
    return parts.every((part, index) => part === mask.parts[index]) ? mask : { ...mask, parts };
  };
  const layers = mapLayers(document.layers, (layer) => {
    const steps = layer.steps.map((step) =>
      isPaintStep(step) && change(step.paint) !== step.paint
        ? { ...step, paint: change(step.paint) }
        : step,
    );
    const stacked = steps.every((step, index) => step === layer.steps[index])
      ? layer
      : { ...layer, steps };
    const { mask } = layer;
    const shape = mask && inMask(mask.shape);
    return shape && shape !== mask.shape ? { ...stacked, mask: { ...mask, shape } } : stacked;
  });
  return layers === document.layers ? document : { ...document, layers };
}

interface BakingOptions extends Pick<TileWriter, 'giveWay'> {
  readonly moment?: Moment;
}

/** The tiles of some paint once a stroke is in them. */
type Baked = Pick<Paint, 'color' | 'erased'>;

async function bakeStroke(
  planner: Planner,
  store: TileStore,
  unbaked: Unbaked,
  { moment, giveWay }: BakingOptions,
): Promise<Baked> {
  const { document, paint, stroke } = unbaked;
  const bounds = strokeBounds(stroke);
  const cells = bounds ? cellsUnder(bounds).filter(({ rect }) => strokeReaches(stroke, rect)) : [];
  let { color, erased } = paint;
  if (cells.length > 0) {
    const touched = enclose(cells.map(({ rect }) => rect));
    const ground = await groundOf(planner, unbaked, touched, moment);
    const single = { ...paint, strokes: [stroke] };
    const { surroundings, drawMask } = painterIn(
      await surroundingsFor(planner, imagesOfPaint(single), document),
    );
    const excerpt = { ...surroundings, window: translate(ground, 0, 0), level: 0 };
    const sheets = sheetsOf(single, { excerpt, source: ground.at(0), drawMask });
    const writer = { engine: planner.engine, store, giveWay };
    color = await storeCells(writer, color, cells, sheets.color, excerpt);
    if (stroke.ink.kind === 'erase') {
      erased = await storeCells(writer, erased, cells, sheets.erased, excerpt);
    }
  }
  return { color, erased };
}

/** Turns strokes into stored tiles, so that a history need be rewritten only once for them all. */
export class Baker {
  /** By the stroke's id. */
  readonly #baked = new Map<string, Baked>();
  /** Documents that share some paint go on sharing it. */
  #swapped = new Map<Paint, Paint>();

  constructor(
    private readonly planner: Planner,
    private readonly store: TileStore,
    private readonly options: BakingOptions = {},
  ) {}

  /** Give a history's documents from the oldest: a stroke copies from the one that it was made in. */
  async bake(document: Document): Promise<void> {
    let unbaked = findUnbaked(this.swap(document));
    while (unbaked) {
      const baked = await bakeStroke(this.planner, this.store, unbaked, this.options);
      this.#baked.set(unbaked.stroke.id, baked);
      this.#swapped = new Map();
      unbaked = findUnbaked(this.swap(unbaked.document));
    }
  }

  /** Swaps the strokes baked so far for their tiles, which leaves the pixels as they are. */
  readonly swap = (document: Document): Document =>
    hasUnbaked(document) ? mapPaint(document, (paint) => this.#swapIn(paint)) : document;

  #swapIn(paint: Paint): Paint {
    const known = this.#swapped.get(paint);
    if (known) return known;
    let [count, tiles]: [number, Baked | undefined] = [0, undefined];
    for (const { id } of paint.strokes) {
      const baked = this.#baked.get(id);
      if (!baked) break;
      [count, tiles] = [count + 1, baked];
    }
    const swapped = tiles ? { ...paint, ...tiles, strokes: paint.strokes.slice(count) } : paint;
    this.#swapped.set(paint, swapped);
    return swapped;
  }
}
