import { IDENTITY, isWholeMove, transformedBounds } from '../../base/geometry/affine';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly, projectedBounds } from '../../base/geometry/projecting';
import { contains, intersect, sameRect, sameSize, translate } from '../../base/geometry/rect';
import type { Rect } from '../../base/geometry/rect';
import type { Document } from '../../document/document';
import type { ImageLayer } from '../../document/kinds/image';
import { drawnAs, isContent, type Layer } from '../../document/layer';
import { intoStack, outOfStack } from '../../document/layer-geometry';
import { allLayers, ancestorsOf, clippingRuns, siblingsOf } from '../../document/layer-tree';
import { maskBounds } from '../../document/marks/bounds';
import { layersShowingPhoto, type TemplateFit } from '../../document/photo-layer';
import { isPaintStep, type Step } from '../../document/step';
import { movesPoints } from '../../document/step-geometry';
import { planDocument, type DocumentPlan } from '../../planning/layers/plan-document';
import { shownBounds } from '../../planning/layers/plan-styling';
import type { PlannedStep, Planner } from '../../planning/planner';
import { mappingThrough, maskToDocument } from '../../planning/point-mapping';
import { photoAsCanvas } from '../photo';
import { outlineOf } from '../transforming';
import { cutsOutObject } from './suiting';

/** What a step did to the picture that the template was designed on. */
export interface StepMeasure {
  /** How many of the framed picture's pixels one of the step's input becomes, along a side. */
  readonly scale: number;
  readonly change: 'none' | 'border' | 'scale' | 'frame';
}

/** A layer that shows the photo. Its rectangles and marks count from the result of its geometry. */
export interface Slot {
  readonly layer: ImageLayer;
  /** How many of its steps it takes to give the picture its shape. */
  readonly shaping: number;
  readonly picture: Rect;
  /** The part of the picture that the canvas, a mask or clipping lets show. */
  readonly window: Rect;
  readonly toDocument: Matrix3;
  /** How a photo goes into it unless the user says. */
  readonly fit: TemplateFit;
  /** By the id of a step that is on. */
  readonly steps: ReadonlyMap<string, StepMeasure>;
  /** By the id of the layer or a step: from its mask to the picture. */
  readonly masks: ReadonlyMap<string, Matrix3>;
  /** By the id of a paint step: from its sheet to the picture. */
  readonly sheets: ReadonlyMap<string, Matrix3>;
}

/** A template as it comes out with its own picture. It holds no pixels. */
export interface Design {
  readonly document: Document;
  readonly canvas: Rect;
  readonly slots: readonly Slot[];
  /** By layer id, in the document. */
  readonly outlines: ReadonlyMap<string, Rect>;
}

export function scaleOf([[xx, xy], [yx, yy]]: Matrix3): number {
  return Math.sqrt(Math.abs(xx * yy - xy * yx));
}

function changeBy(step: Step, { input, output, mapping }: PlannedStep): StepMeasure['change'] {
  if (!movesPoints(step)) return 'none';
  if (sameSize(input, output)) return 'frame';
  if (isWholeMove(mapping))
    return contains(output, transformedBounds(mapping, input)) ? 'border' : 'frame';
  const [[xx, xy], [yx, yy], [across, down]] = mapping;
  const upright = xx > 0 && yy > 0 && [xy, yx, across, down].every((term) => term === 0);
  return upright && sameRect(transformedBounds(mapping, input), output) ? 'scale' : 'frame';
}

/** The rectangles of the document beyond which nothing of the layer shows. */
function limitsOn(layer: Layer, plan: DocumentPlan): Rect[] {
  return [layer, ...ancestorsOf(plan.document, layer.id)].flatMap((holder) => {
    const { mask, id } = holder;
    const run = clippingRuns(siblingsOf(plan.document, id)).find(({ clipped }) =>
      clipped.includes(holder),
    );
    const hides = mask?.enabled && mask.density === 1 && !cutsOutObject(mask.shape);
    const matrix = hides && maskToDocument(holder, plan);
    const within = matrix && projectedBounds(invert(matrix), plan);
    const shape = within && maskBounds(mask.shape, within);
    return [run && outlineOf(run.base, plan), shape && projectedBounds(matrix, shape)].flatMap(
      (limit) => limit || [],
    );
  });
}

/** From a mask or a sheet of paint to the result of the layer's steps. */
function marksOf(layer: ImageLayer, plan: DocumentPlan): Pick<Slot, 'masks' | 'sheets'> {
  const through = (steps: readonly Step[]): Matrix3 =>
    mappingThrough(steps, plan.steps) ?? IDENTITY;
  const placed = (placement: Matrix3, steps = layer.steps): Matrix3 =>
    chainExactly(placement, intoStack(layer), through(steps));
  const masks = [layer, ...layer.steps].flatMap(({ id }) => {
    const placement = plan.placements.get(id);
    return placement ? [[id, placed(placement)] as const] : [];
  });
  const sheets = layer.steps.flatMap((step, index) => {
    if (!isPaintStep(step)) return [];
    const later = layer.steps.slice(step.drawnUnder ? index : 0);
    return [[step.id, placed(step.placement ?? IDENTITY, later)] as const];
  });
  return { masks: new Map(masks), sheets: new Map(sheets) };
}

/** The picture once its first `shaping` steps have been applied. */
function shapedPicture(
  layer: Layer,
  shaping: number,
  planned: ReadonlyMap<string, PlannedStep>,
  result: Rect,
): Rect {
  const next = layer.steps.slice(shaping).find(({ id }) => planned.has(id));
  return translate((next && planned.get(next.id)?.input) ?? result, 0, 0);
}

function slotOf(layer: ImageLayer, plan: DocumentPlan): Slot {
  const shaping = layer.steps.findLastIndex(movesPoints) + 1;
  const picture = shapedPicture(
    layer,
    shaping,
    plan.steps,
    plan.untransformed.get(layer.id) ?? plan,
  );
  const toDocument = outOfStack(layer);
  const window = [plan, ...limitsOn(layer, plan)].reduce<Rect>(
    (sofar, limit) => intersect(sofar, transformedBounds(invert(toDocument), limit)) ?? sofar,
    picture,
  );
  const steps = layer.steps.flatMap((step, index) => {
    const planned = plan.steps.get(step.id);
    const scale = scaleOf(mappingThrough(layer.steps.slice(index), plan.steps) ?? IDENTITY);
    return planned ? [[step.id, { scale, change: changeBy(step, planned) }] as const] : [];
  });
  const isCut =
    !sameRect(window, picture) ||
    layer.clipped ||
    contains(transformedBounds(toDocument, picture), plan);
  const fit = photoAsCanvas(plan)?.id === layer.id ? 'canvas' : isCut ? 'fill' : 'fit';
  const marks = marksOf(layer, plan);
  return { layer, shaping, picture, window, toDocument, fit, steps: new Map(steps), ...marks };
}

export async function measureDesign(
  planner: Planner,
  document: Document,
  signal?: AbortSignal,
): Promise<Design> {
  const plan = await planDocument(planner, document, { signal });
  const slots = layersShowingPhoto(document).map((layer) => slotOf(layer, plan));
  const outlines = new Map<string, Rect>();
  for (const layer of allLayers(document.layers)) {
    const slot = slots.find((one) => one.layer === layer);
    const pixels = isContent(layer) && !drawnAs(layer) && plan.layers.get(layer.id);
    // A signature that was painted on an empty layer is in a corner, though its layer is everywhere.
    const outline = slot
      ? transformedBounds(slot.toDocument, slot.window)
      : pixels && layer.visible
        ? await shownBounds(planner.engine, pixels, signal)
        : layer.kind !== 'group' && outlineOf(layer, plan);
    if (outline) outlines.set(layer.id, outline);
  }
  return { document, canvas: translate(plan, 0, 0), slots, outlines };
}
