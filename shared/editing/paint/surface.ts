import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import type { Document } from '../../document/document';
import { isContent, type Layer } from '../../document/layer';
import { freezeCanvas } from '../../document/layer-edits';
import { intoStack, layerMatrix } from '../../document/layer-geometry';
import { findLayer, isLocked, updateLayer } from '../../document/layer-tree';
import type { LayerMask } from '../../document/layer-base';
import { newId } from '../../base/list';
import { UserError } from '../../base/errors';
import { chain, IDENTITY, isAffine, keepsGrid, translation } from '../../base/geometry/affine';
import { chainExactly, projectedBounds, sameProjection } from '../../base/geometry/projecting';
import { clamp, contains, enclose, sameRect, translate, type Rect } from '../../base/geometry/rect';
import { maskBounds } from '../../document/marks/bounds';
import { EVERYTHING, projectMask, withPart, type Mask } from '../../document/marks/mask';
import { asMasked } from '../../document/mask-edits';
import type { DocumentPlan } from '../../planning/layers/plan-document';
import { mappingThrough, pictureToDocument, placementOf } from '../../planning/point-mapping';
import { copiesPixels, NO_PAINT } from '../../document/marks/paint';
import type { Ink, Paint, Spot, Stroke } from '../../document/marks/paint';
import {
  createPaintStep,
  createRetouchStep,
  isPaintStep,
  isRetouchStep,
  MAX_SPOTS,
} from '../../document/step';
import type { PaintStep, Step } from '../../document/step';
import { strokeBounds } from '../../planning/marks/path';

/** A sheet whose pixels are those of the picture as it is now, so that what is drawn on it is sharp. */
interface Sheet {
  /** From the sheet's coordinates to the document's. */
  readonly toDocument: Matrix3;
  /** From the sheet's coordinates to the layer's own, before any step. */
  readonly placement: Matrix3;
  /** The picture that is painted on, on the sheet. */
  readonly ground: Rect;
  /** The same with the paint that has gone beyond it. */
  readonly bounds: Rect;
  /** The placement of the layer's mask, which may have been drawn on another sheet. */
  readonly maskPlacement?: Matrix3;
}

/** What the painting tools work on: a layer's pixels or its mask, as it is placed at the moment. */
export interface Surface extends Sheet {
  readonly layerId: string;
  readonly onMask: boolean;
  readonly canvas: Rect;
}

const WHITE_MASK: LayerMask = {
  shape: EVERYTHING,
  placement: IDENTITY,
  enabled: true,
  density: 1,
  stepsBefore: 0,
};

function maskSheet(layer: Layer, plan: DocumentPlan): Sheet | undefined {
  const { mask = WHITE_MASK } = layer;
  const masked = asMasked(layer);
  const before = mappingThrough(masked.steps.slice(0, mask.stepsBefore), plan.steps);
  const picture = pictureToDocument(masked, plan);
  const maskPlacement = placementOf(layer.id, mask, plan);
  if (!before || !picture || !maskPlacement) return undefined;
  const toMasked = chain(intoStack(layer), before);
  const placement = keepsGrid(chainExactly(maskPlacement, toMasked))
    ? maskPlacement
    : chainExactly(invert(toMasked));
  const covered = plan.masks.get(layer.id)?.coverage ?? plan;
  const ground = projectedBounds(chainExactly(invert(chain(placement, toMasked))), covered);
  const toDocument = chainExactly(placement, picture);
  return ground && { toDocument, placement, ground, bounds: ground, maskPlacement };
}

/** The step that the next stroke may join, if there is one. */
function openStep({ steps }: Layer): Step | undefined {
  const last = steps.at(-1);
  return last?.enabled && !last.mask ? last : undefined;
}

function liesOn(
  step: PaintStep,
  { placement, ground }: Pick<Sheet, 'placement' | 'ground'>,
): boolean {
  return (
    step.ground !== undefined &&
    sameRect(step.ground, ground) &&
    sameProjection(step.placement ?? IDENTITY, placement)
  );
}

function pixelSheet(layer: Layer, plan: DocumentPlan): Sheet | undefined {
  const mapping = mappingThrough(layer.steps, plan.steps);
  const pixels = plan.untransformed.get(layer.id);
  if (!mapping || !pixels) return undefined;
  const own = (rect: Rect): Rect => translate(rect, -layer.offset.x, -layer.offset.y);
  const toStack = intoStack(layer);
  const placement = chainExactly(toStack, invert(mapping), invert(toStack));
  const sheet = { toDocument: layerMatrix(layer), placement };
  const step = openStep(layer);
  if (step && isPaintStep(step)) {
    // The plan may still be of an unfinished stroke, so the paint's own extent comes from the layer.
    const ground = own(plan.steps.get(step.id)?.input ?? pixels);
    const bounds = enclose([ground, step.paint.extent ?? ground]);
    if (liesOn(step, { placement, ground })) return { ...sheet, ground, bounds };
  }
  return { ...sheet, ground: own(pixels), bounds: own(pixels) };
}

/** Throws a `UserError` that says why, if it cannot be painted on. An adjustment has only a mask. */
export function surfaceOf(
  document: Document,
  plan: DocumentPlan,
  layer: Layer,
  wantsMask: boolean,
): Surface {
  const { id: layerId, name, kind, mask } = layer;
  const onMask = kind === 'adjustment' || (mask !== undefined && (wantsMask || kind === 'group'));
  if (isLocked(document, layer))
    throw new UserError('cannot-apply', `The layer “${name}” is locked.`);
  if (!layer.visible)
    throw new UserError('cannot-apply', `The layer “${name}” is hidden.`, {
      nextStep: 'Show it to change it.',
    });
  if (onMask && mask?.enabled === false)
    throw new UserError('cannot-apply', `The mask of “${name}” is switched off.`);
  if (!onMask && !isContent(layer)) {
    throw new UserError('cannot-apply', `“${name}” is a group.`, {
      nextStep: 'Choose one of its layers, or give it a mask.',
    });
  }
  const sheet = onMask ? maskSheet(layer, plan) : pixelSheet(layer, plan);
  if (!sheet) throw new UserError('cannot-apply', `The layer “${name}” has not been drawn yet.`);
  return { layerId, onMask, canvas: translate(plan, 0, 0), ...sheet };
}

/** The values that an sRGB colour has on the surface. A mask takes its luma. */
export function colorOn({ onMask }: Surface, { space }: Document, color: Rgba): Rgba {
  if (!onMask) return colorInSpace(color, space);
  const [red, green, blue, alpha] = color;
  const luma = clamp(green + 0.2126 * (red - green) + 0.0722 * (blue - green), 0, 1);
  return [luma, luma, luma, alpha];
}

/** To erase a mask is to hide what it shows. */
export function eraserOn({ onMask }: Surface): Ink {
  return onMask ? { kind: 'color', color: [0, 0, 0, 1] } : { kind: 'erase' };
}

/** Undefined if `limit` leaves nothing of the canvas. */
export function createStroke(
  { toDocument, canvas, bounds }: Surface,
  settings: Pick<Stroke, 'ink' | 'opacity' | 'path' | 'limit'>,
): Stroke | undefined {
  const selected = settings.limit ? maskBounds(settings.limit, canvas) : canvas;
  if (!selected) return undefined;
  const flat = isAffine(toDocument);
  // Under a perspective the canvas can reach the sheet's horizon, and the sheet the document's.
  const area = projectedBounds(invert(toDocument), selected, flat ? undefined : bounds);
  const limit =
    !flat && settings.limit
      ? { limit: withPart(settings.limit, { kind: 'rectangle', mode: 'intersect', rect: canvas }) }
      : {};
  return area && { id: newId(), ...settings, ...limit, area, toDocument };
}

function paintedMask(mask: Mask, stroke: Stroke): Mask {
  const last = mask.parts.at(-1);
  const part = last?.kind === 'paint' ? last : undefined;
  const paint = part?.paint ?? NO_PAINT;
  const offset = part?.offset ?? { x: 0, y: 0 };
  const onSheet = {
    ...stroke,
    area: translate(stroke.area, -offset.x, -offset.y),
    toDocument: chain(translation(offset.x, offset.y), stroke.toDocument),
  };
  const before = part ? { ...mask, parts: mask.parts.slice(0, -1) } : mask;
  return withPart(before, {
    kind: 'paint',
    offset,
    paint: { ...paint, strokes: [...paint.strokes, onSheet] },
  });
}

/** A mask that was drawn on another sheet keeps its own, and the paint goes over it. */
function onSheetOf(mask: LayerMask, { placement, maskPlacement = placement }: Surface): LayerMask {
  const { drawnUnder, ...placed } = mask;
  const present = drawnUnder ? maskPlacement : mask.placement;
  if (sameProjection(present, placement)) return mask;
  const shape = projectMask(mask.shape, chainExactly(present, invert(placement)));
  return { ...placed, shape, placement };
}

/** It goes on top of the stack, so it keeps its colour and its place, but under a mask that is there. */
function withNewStep(layer: Layer, step: Step): Layer {
  const { steps, mask } = layer;
  const maskIsLast = mask !== undefined && mask.stepsBefore >= steps.length;
  return {
    ...layer,
    steps: [...steps, step],
    ...(maskIsLast && { mask: { ...mask, stepsBefore: steps.length + 1 } }),
  };
}

function paintedLayer(layer: Layer, surface: Surface, stroke: Stroke, beyond?: Rect): Layer {
  const open = openStep(layer);
  const reused = open && isPaintStep(open) && liesOn(open, surface) ? open : undefined;
  const before = reused?.paint ?? NO_PAINT;
  const paint: Paint = {
    ...before,
    strokes: [...before.strokes, stroke],
    ...(beyond && { extent: enclose([before.extent ?? beyond, beyond]) }),
  };
  if (reused) return { ...layer, steps: layer.steps.with(-1, { ...reused, paint }) };
  const { placement, ground } = surface;
  // The stroke's id keeps the step the same one throughout a drag.
  return withNewStep(layer, createPaintStep(stroke.id, { paint, placement, ground }));
}

function retouchedLayer(layer: Layer, spot: Spot): Layer {
  const open = openStep(layer);
  return open && isRetouchStep(open) && open.op === spot.ink.kind && open.spots.length < MAX_SPOTS
    ? { ...layer, steps: layer.steps.with(-1, { ...open, spots: [...open.spots, spot] }) }
    : withNewStep(layer, createRetouchStep(spot.id, spot));
}

/**
 * A layer grows to hold paint that goes beyond it. For a stroke that is `unfinished` it grows at
 * once as far as it may have to, because each change of size means drawing all of it again.
 */
export function addStroke(
  document: Document,
  surface: Surface,
  stroke: Stroke,
  unfinished = false,
): Document {
  const { layerId, onMask, canvas, bounds, placement } = surface;
  const { ink, path } = stroke;
  const touched = strokeBounds(stroke);
  if (!touched || !findLayer(document, layerId)) return document;
  if (onMask) {
    return updateLayer(document, layerId, (layer) => {
      const mask = onSheetOf(layer.mask ?? WHITE_MASK, surface);
      return { ...layer, mask: { ...mask, shape: paintedMask(mask.shape, stroke) } };
    });
  }
  const grows = ink.kind !== 'erase' && !contains(bounds, touched);
  const beyond = grows ? (unfinished ? stroke.area : touched) : undefined;
  return updateLayer(grows ? freezeCanvas(document, canvas) : document, layerId, (layer) =>
    copiesPixels(ink) && path
      ? retouchedLayer(layer, {
          ...stroke,
          ink,
          path,
          placement,
          ground: bounds,
          ...(beyond && { extent: beyond }),
        })
      : paintedLayer(layer, surface, stroke, beyond),
  );
}
