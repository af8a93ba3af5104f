import { chain, IDENTITY, onto } from '../../base/geometry/affine';
import { anchored } from '../../base/geometry/anchor';
import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { chainExactly } from '../../base/geometry/projecting';
import { area, rectOf, sameSize, translate, type Rect, type Size } from '../../base/geometry/rect';
import type { Document } from '../../document/document';
import type { ImageLayer } from '../../document/kinds/image';
import { transformLayer } from '../../document/layer-geometry';
import { updateLayer } from '../../document/layer-tree';
import type { PlacedMask } from '../../document/marks/mask';
import type { TemplateFit } from '../../document/photo-layer';
import { isOperationStep, isPaintStep, type Step } from '../../document/step';
import { createStep, withScaledDistances } from '../../document/step-edits';
import { LayerPlanner } from '../../planning/layers/layer-planner';
import type { Planner, PlanOptions } from '../../planning/planner';
import { mappingThrough } from '../../planning/point-mapping';
import { scaleOf, type Slot } from './design';
import { maskForOtherPhotos, suitsOtherPhotos } from './suiting';

/** Where a photo goes: a rectangle at the origin, in the document's own pixels. */
export interface Frame {
  readonly size: Size;
  readonly toDocument: Matrix3;
  /** From the design's picture to the frame. */
  readonly fromDesign: Matrix3;
}

/** A photo after the steps that give it its shape, in a layer that stands at the origin. */
export interface Shaped {
  readonly steps: readonly Step[];
  readonly picture: Rect;
  /** From the input of the step at `index` to the picture. */
  mappingFrom(index: number): Matrix3;
}

/** `part` of the design's picture, wherever `toDocument` takes it. */
export function frameAround(part: Rect, toDocument: Matrix3): Frame {
  const [[xx, xy], [yx, yy]] = toDocument;
  const size = { width: part.width * Math.hypot(xx, yx), height: part.height * Math.hypot(xy, yy) };
  const fromDesign = onto(part, rectOf(size));
  return { size, fromDesign, toDocument: chain(invert(fromDesign), toDocument) };
}

/** A step that is not for other photos is switched off, so that all keep their places. */
export function stepsFor({ layer, steps }: Slot, fit: TemplateFit): Step[] {
  return layer.steps.map((step) => {
    const scales = steps.get(step.id)?.change === 'scale';
    // A frame gives the size, and the photo is then resampled only once.
    if (!suitsOtherPhotos(step) || (scales && fit !== 'canvas')) return { ...step, enabled: false };
    if (!scales || !isOperationStep(step)) return step;
    const { width, height, fit: stretch } = step.values;
    if (stretch !== 'stretch' || typeof width !== 'number' || typeof height !== 'number')
      return step;
    // Image Size names both sides, and would squeeze a portrait into them.
    const side = Math.max(width, height);
    return { ...step, values: { ...step.values, width: side, height: side, fit: 'inside' } };
  });
}

function atOrigin(layer: ImageLayer): ImageLayer {
  return { ...layer, offset: { x: 0, y: 0 }, transform: undefined };
}

/** Marks have no places on the photo yet, and are left aside. */
export async function shapePhoto(
  planner: Planner,
  document: Document,
  slot: Slot,
  steps: readonly Step[],
  options: PlanOptions,
): Promise<Shaped> {
  const shaping = steps.slice(0, slot.shaping);
  const unmarked = shaping.filter((step) => isOperationStep(step) && !step.mask);
  const layer = { ...atOrigin(slot.layer), mask: undefined, steps: unmarked };
  const layers = new LayerPlanner(
    planner,
    updateLayer(document, layer.id, () => layer),
    options,
  );
  return {
    steps,
    picture: translate(await layers.layer(layer), 0, 0),
    mappingFrom: (index) => mappingThrough(shaping.slice(index), layers.steps) ?? IDENTITY,
  };
}

function scaledBy({ width, height }: Size, factor: number): Size {
  const side = (length: number): number => Math.max(1, Math.round(length * factor));
  return { width: side(width), height: side(height) };
}

function centred(inner: Size, outer: Size): Rect {
  const size = {
    width: Math.min(inner.width, outer.width),
    height: Math.min(inner.height, outer.height),
  };
  return { ...anchored(size, outer, 'center'), ...size };
}

/** The part of the picture that shows, from its own corner, and where in the frame. */
function fitting(picture: Size, frame: Size, fit: TemplateFit): { kept: Rect; shown: Rect } {
  const factor = (fit === 'fill' ? Math.max : Math.min)(
    frame.width / picture.width,
    frame.height / picture.height,
  );
  return fit === 'fill'
    ? { kept: centred(scaledBy(frame, 1 / factor), picture), shown: rectOf(frame) }
    : { kept: rectOf(picture), shown: centred(scaledBy(picture, factor), frame) };
}

/** A blur or a border is as wide in the frame as it was designed, however many pixels the photo has. */
export function withDistancesFor(
  slot: Slot,
  shaped: Shaped,
  frame: Frame,
  { fit, scale }: { fit: TemplateFit; scale: number },
): Step[] {
  const { kept, shown } = fitting(shaped.picture, frame.size, fit);
  const density = scale * scaleOf(slot.toDocument) * Math.sqrt(area(kept) / area(shown));
  return shaped.steps.map((step, index) => {
    const measure = slot.steps.get(step.id);
    if (!measure || !isOperationStep(step) || !['none', 'border'].includes(measure.change))
      return step;
    const factor = (density * measure.scale) / scaleOf(shaped.mappingFrom(index));
    return withScaledDistances(step, { width: factor, height: factor });
  });
}

/** The slot's layer with the photo in the frame, and with its marks where they were in the frame. */
export function framedLayer(
  slot: Slot,
  shaped: Shaped,
  frame: Frame,
  fit: TemplateFit,
): ImageLayer {
  const { picture } = shaped;
  const { kept, shown } = fitting(picture, frame.size, fit);
  const intoFrame = onto(translate(kept, picture.x, picture.y), shown);
  const toPhoto = chainExactly(frame.fromDesign, invert(intoFrame), invert(shaped.mappingFrom(0)));
  const placed = (toPicture: Matrix3 = IDENTITY): Pick<PlacedMask, 'placement' | 'drawnUnder'> => ({
    placement: chainExactly(toPicture, toPhoto),
    drawnUnder: undefined,
  });
  const moved = <Own extends PlacedMask>(id: string, mask: Own | undefined): Own | undefined =>
    mask && { ...mask, ...placed(slot.masks.get(id)), shape: maskForOtherPhotos(mask.shape) };

  const steps = shaped.steps.map((step): Step => {
    const limited = { ...step, mask: moved(step.id, step.mask) };
    return isPaintStep(step) ? { ...limited, ...placed(slot.sheets.get(step.id)) } : limited;
  });
  const crop = sameSize(kept, picture) ? [] : [createStep({ op: 'crop', values: { ...kept } })];
  const mask = moved(slot.layer.id, slot.layer.mask);
  const layer = {
    ...atOrigin(slot.layer),
    steps: steps.toSpliced(slot.shaping, 0, ...crop),
    mask: mask && {
      ...mask,
      stepsBefore: mask.stepsBefore + (mask.stepsBefore < slot.shaping ? 0 : crop.length),
    },
  };
  return transformLayer(layer, chain(intoFrame, frame.toDocument)) as ImageLayer;
}
