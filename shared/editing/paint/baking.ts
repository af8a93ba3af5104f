import type { Moment } from '../../operations/declaring/keyframes';
import type { Document } from '../../document/document';
import type { Layer } from '../../document/layer';
import { allLayers, mapLayers } from '../../document/layer-tree';
import { enclose, translate, type Rect } from '../../base/geometry/rect';
import type { Mask } from '../../document/marks/mask';
import { cropOrPadPlan, solidPlan } from '../../imaging/plans/placing';
import type { Plan } from '../../imaging/plans/plan';
import { LayerPlanner } from '../../planning/layers/plan-document';
import type { Planner } from '../../planning/planner';
import { copiesPixels, type Paint, type Stroke } from '../../document/marks/paint';
import { strokeBounds, strokeReaches } from '../../planning/marks/path';
import { paintContexts } from '../../planning/marks/plan-paint';
import { sheetsOf } from '../../planning/marks/sheets';
import { storeCells, type TileStore, type TileWriter } from './store-tiles';
import { cellsUnder } from '../../document/marks/tiles';
import { isPaintStep, type PaintStep } from '../../document/step';

/** The oldest stroke of some paint that is not in its tiles yet. */
export interface Unbaked {
  readonly document: Document;
  readonly layer: Layer;
  /** Absent from paint on the layer's mask. */
  readonly step?: PaintStep;
  readonly paint: Paint;
  readonly stroke: Stroke;
}

function search(document: Document): Unbaked | undefined {
  for (const layer of allLayers(document.layers)) {
    const places = [
      ...layer.steps.filter(isPaintStep).map((step) => ({ step, paint: step.paint })),
      ...(layer.mask?.shape.parts ?? []).flatMap((part) =>
        'paint' in part ? { paint: part.paint } : [],
      ),
    ];
    for (const place of places) {
      const [stroke] = place.paint.strokes;
      if (stroke) return { document, layer, ...place, stroke };
    }
  }
  return undefined;
}

const searched = new WeakMap<Document, Unbaked | undefined>();

export function findUnbaked(document: Document): Unbaked | undefined {
  if (!searched.has(document)) searched.set(document, search(document));
  return searched.get(document);
}

/** What the stroke is made on, and where that lies on the sheet. Only copying strokes read it. */
async function groundOf(
  planner: Planner,
  { document, layer, step, stroke }: Unbaked,
  touched: Rect,
  moment: Moment | undefined,
): Promise<[Plan, Rect]> {
  if (step && copiesPixels(stroke.ink)) {
    const layers = new LayerPlanner(planner, document, { moment });
    const steps = [...layer.steps.slice(0, layer.steps.indexOf(step)), { ...step, enabled: true }];
    await layers.layer({ ...layer, steps });
    const planned = layers.steps.get(step.id);
    if (planned) {
      const { input, output } = planned;
      return [cropOrPadPlan(input, output), translate(output, -layer.offset.x, -layer.offset.y)];
    }
  }
  return [solidPlan(touched, document), touched];
}

function mapPaint(document: Document, change: (paint: Paint) => Paint): Document {
  const inMask = (mask: Mask): Mask => {
    const parts = mask.parts.map((part) =>
      part.kind === 'paint' && change(part.paint) !== part.paint
        ? { ...part, paint: change(part.paint) }
        : part,
    );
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

/**
 * Stores the tiles that the stroke touched. The result swaps the stroke for them in any document
 * that has it, which leaves its pixels as they are, and returns other documents as they came.
 */
export async function bakeStroke(
  planner: Planner,
  store: TileStore,
  unbaked: Unbaked,
  { moment, giveWay }: Pick<TileWriter, 'giveWay'> & { readonly moment?: Moment } = {},
): Promise<(document: Document) => Document> {
  const { document, paint, stroke } = unbaked;
  const bounds = strokeBounds(stroke);
  const cells = bounds ? cellsUnder(bounds).filter(({ rect }) => strokeReaches(stroke, rect)) : [];
  let { color, erased } = paint;
  if (cells.length > 0) {
    const touched = enclose(cells.map(({ rect }) => rect));
    const [ground, window] = await groundOf(planner, unbaked, touched, moment);
    const single = { ...paint, strokes: [stroke] };
    const context = (await paintContexts(planner, single, ground, window, document))(0);
    const sheets = sheetsOf(single, context);
    const writer = { engine: planner.engine, store, giveWay };
    color = await storeCells(writer, color, cells, sheets.color, context.excerpt);
    if (stroke.ink.kind === 'erase') {
      erased = await storeCells(writer, erased, cells, sheets.erased, context.excerpt);
    }
  }

  const baked = new Map<Paint, Paint>();
  const bake = (other: Paint): Paint => {
    if (other.strokes[0]?.id !== stroke.id) return other;
    const result = baked.get(other) ?? { ...other, color, erased, strokes: other.strokes.slice(1) };
    baked.set(other, result);
    return result;
  };
  return (other) => (findUnbaked(other) ? mapPaint(other, bake) : other);
}
