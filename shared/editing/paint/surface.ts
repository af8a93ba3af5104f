import { invert, type Matrix3 } from '../../base/geometry/matrix';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import type { Document } from '../../document/document';
import { isContent, type Layer } from '../../document/layer';
import { freezeCanvas } from '../../document/layer-edits';
import { layerMatrix, maskMatrix } from '../../document/layer-geometry';
import { findLayer, isLocked, updateLayer } from '../../document/layer-tree';
import type { LayerMask } from '../../document/layer-base';
import { newId } from '../../base/list';
import { UserError } from '../../base/errors';
import {
  chain,
  IDENTITY,
  isAffine,
  transformedBounds,
  translation,
} from '../../base/geometry/affine';
import { clamp, contains, enclose, translate, type Rect } from '../../base/geometry/rect';
import { maskBounds } from '../../document/marks/bounds';
import { EVERYTHING, withPart, type Mask } from '../../document/marks/mask';
import type { DocumentPlan } from '../../planning/layers/plan-document';
import { mappingThrough } from '../../planning/point-mapping';
import { NO_PAINT, type Ink, type Paint, type Stroke } from '../../document/marks/paint';
import { createPaintStep, isPaintStep, type PaintStep } from '../../document/step';
import { strokeBounds } from '../../planning/marks/path';

/** What the painting tools work on: a layer's pixels or its mask, as it is placed at the moment. */
export interface Surface {
  readonly layerId: string;
  readonly onMask: boolean;
  /** From the coordinates of the sheet of paint to the document's. */
  readonly toDocument: Matrix3;
  readonly canvas: Rect;
  /** What the layer has pixels for, on the sheet. A mask has no bounds. */
  readonly bounds?: Rect | undefined;
}

const WHITE_MASK: LayerMask = {
  shape: EVERYTHING,
  placement: IDENTITY,
  enabled: true,
  density: 1,
  stepsBefore: 0,
};

/** The steps that come after a mask take it along. */
function throughLaterSteps(layer: Layer, mask: LayerMask, plan: DocumentPlan): Matrix3 {
  const later = layer.steps.slice(mask.stepsBefore).filter(({ enabled }) => enabled);
  const mapping = mappingThrough(later, plan.steps);
  if (mapping && isAffine(mapping)) return mapping;
  throw new UserError('cannot-apply', 'An operation reshapes this layer after its mask.', {
    nextStep: 'Switch it off while you paint on the mask.',
  });
}

function maskToDocument(layer: Layer, plan: DocumentPlan): Matrix3 {
  const { mask = WHITE_MASK, offset } = layer;
  if (!isContent(layer)) return maskMatrix(layer, mask);
  return chain(
    mask.placement,
    translation(offset.x, offset.y),
    throughLaterSteps(layer, mask, plan),
    translation(-offset.x, -offset.y),
    layerMatrix(layer),
  );
}

/** The step that the next stroke joins, if there is one. */
function openPaintStep({ steps }: Layer): PaintStep | undefined {
  const last = steps.at(-1);
  return last && isPaintStep(last) && last.enabled && !last.mask ? last : undefined;
}

/** The plan may still be of an unfinished stroke, so the paint's own extent comes from the layer. */
function pixelBounds(layer: Layer, plan: DocumentPlan): Rect | undefined {
  const step = openPaintStep(layer);
  const pixels = (step && plan.steps.get(step.id)?.input) ?? plan.untransformed.get(layer.id);
  if (!pixels) return undefined;
  const own = translate(pixels, -layer.offset.x, -layer.offset.y);
  return enclose([own, step?.paint.extent ?? own]);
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
  const canvas = translate(plan, 0, 0);
  if (onMask) return { layerId, onMask, canvas, toDocument: maskToDocument(layer, plan) };
  return {
    layerId,
    onMask,
    canvas,
    toDocument: layerMatrix(layer),
    bounds: pixelBounds(layer, plan),
  };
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
  { toDocument, canvas }: Surface,
  settings: Pick<Stroke, 'ink' | 'opacity' | 'path' | 'limit'>,
): Stroke | undefined {
  const selected = settings.limit ? maskBounds(settings.limit, canvas) : canvas;
  if (!selected) return undefined;
  return {
    id: newId(),
    ...settings,
    area: transformedBounds(invert(toDocument), selected),
    toDocument,
  };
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

/** Paint goes on top of the stack, so it keeps its colour and its place, but under a mask that is there. */
function paintedLayer(layer: Layer, stroke: Stroke, beyond: Rect | undefined): Layer {
  const { steps, mask } = layer;
  const reused = openPaintStep(layer);
  const before = reused?.paint ?? NO_PAINT;
  const paint: Paint = {
    ...before,
    strokes: [...before.strokes, stroke],
    ...(beyond && { extent: enclose([before.extent ?? beyond, beyond]) }),
  };
  if (reused) return { ...layer, steps: steps.with(-1, { ...reused, paint }) };
  // The stroke's id keeps the step the same one throughout a drag.
  const step = createPaintStep(stroke.id, paint);
  const maskIsLast = mask !== undefined && mask.stepsBefore >= steps.length;
  return {
    ...layer,
    steps: [...steps, step],
    ...(maskIsLast && { mask: { ...mask, stepsBefore: steps.length + 1 } }),
  };
}

/**
 * A layer grows to hold paint that goes beyond it. For a stroke that is `unfinished` it grows at
 * once as far as it may have to, because each change of size means drawing all of it again.
 */
export function addStroke(
  document: Document,
  { layerId, onMask, canvas, bounds }: Surface,
  stroke: Stroke,
  unfinished = false,
): Document {
  const touched = strokeBounds(stroke);
  if (!touched || !findLayer(document, layerId)) return document;
  if (onMask) {
    return updateLayer(document, layerId, (layer) => {
      const { mask = WHITE_MASK } = layer;
      return { ...layer, mask: { ...mask, shape: paintedMask(mask.shape, stroke) } };
    });
  }
  const grows = stroke.ink.kind !== 'erase' && !(bounds && contains(bounds, touched));
  const beyond = grows ? (unfinished ? stroke.area : touched) : undefined;
  return updateLayer(grows ? freezeCanvas(document, canvas) : document, layerId, (layer) =>
    paintedLayer(layer, stroke, beyond),
  );
}
