import { invert, type Matrix3 } from '../base/geometry/matrix';
import { applyAffine, chain, IDENTITY, isAffine, translation } from '../base/geometry/affine';
import { transformedBounds } from '../base/geometry/affine';
import { projectedBounds } from '../base/geometry/projecting';
import { cornersOf } from '../base/geometry/projection';
import { contains, enclose, intersect, translate, wholePoint } from '../base/geometry/rect';
import type { Point, Rect } from '../base/geometry/rect';
import {
  CENTRE,
  pointIn,
  stretchMatrix,
  toWholePixels,
  type Stretch,
} from '../base/geometry/stretch';
import type { DocumentPlan } from '../planning/layers/plan-document';
import { maskToDocument } from '../planning/point-mapping';
import { contentKindOf, handlesOf, hasMasks, isContent } from '../document/layer';
import type { GroupLayer, Layer } from '../document/layer';
import { layerMatrix, transformLayer } from '../document/layer-geometry';
import { findLayer } from '../document/layer-tree';
import { maskBounds } from '../document/marks/bounds';
import { declarationOf, turnOf } from '../document/step';

/** The box that a layer is handled by. */
export interface LayerBox {
  readonly layer: Layer;
  /** In the layer's own coordinates, or for a group in the document's. */
  readonly bounds: Rect;
  /** From the box's coordinates to the document's. */
  readonly matrix: Matrix3;
}

/** A layer's result before its transform, without the room that an effect such as a shadow adds. */
function withoutMargins({ steps }: Layer, result: Rect, plan: DocumentPlan): Rect {
  let own: Rect | undefined;
  for (const step of steps) {
    const planned = plan.steps.get(step.id);
    if (!planned) continue;
    const { mapping } = planned;
    const input = transformedBounds(turnOf(step), planned.input);
    const output = transformedBounds(turnOf(step), planned.output);
    const operation = declarationOf(step);
    if (own) own = intersect(isAffine(mapping) ? transformedBounds(mapping, own) : output, output);
    else if (operation?.bounds && !operation.mapping && !operation.joinsSlices) own = input;
  }
  return own ?? result;
}

/** One that is no more than its layers, so that it is handled as they would be together. */
function isPlainGroup(layer: Layer): layer is GroupLayer & { readonly mask: undefined } {
  return layer.kind === 'group' && layer.steps.length === 0 && !layer.mask;
}

/** The plan may be older than the layer. An adjustment has no box. */
export function boxOf(layer: Layer, plan: DocumentPlan): LayerBox | undefined {
  if (isPlainGroup(layer)) {
    const bounds = outlineOf(layer, plan);
    return bounds && { layer, bounds, matrix: IDENTITY };
  }
  if (layer.kind === 'group') {
    const result = plan.layers.get(layer.id);
    const bounds = result && translate(withoutMargins(layer, result, plan), 0, 0);
    return bounds && { layer, bounds, matrix: IDENTITY };
  }
  const matrix = layerMatrix(layer);
  const own = isContent(layer) && contentKindOf(layer).bounds?.(layer);
  if (own) return { layer, bounds: own, matrix };
  const result = plan.untransformed.get(layer.id);
  const placed = result && withoutMargins(layer, result, plan);
  const offset = findLayer(plan.document, layer.id)?.offset;
  return placed && offset && { layer, bounds: translate(placed, -offset.x, -offset.y), matrix };
}

/** What of a layer snaps, is snapped to and is aligned, in the document. What its mask hides does not count. */
export function outlineOf(layer: Layer, plan: DocumentPlan): Rect | undefined {
  const whole = wholeOutlineOf(layer, plan);
  const { mask } = layer;
  const matrix = whole && mask?.enabled && mask.density === 1 && maskToDocument(layer, plan);
  if (!matrix) return whole;
  const under = projectedBounds(invert(matrix), whole);
  const shown = under && maskBounds(mask.shape, under);
  return (shown && projectedBounds(matrix, shown, whole)) ?? whole;
}

function wholeOutlineOf(layer: Layer, plan: DocumentPlan): Rect | undefined {
  if (
    layer.kind === 'group' &&
    !layer.steps.some((step) => step.enabled && declarationOf(step)?.mapping)
  ) {
    const parts = layer.layers.flatMap((part) => (part.visible && outlineOf(part, plan)) || []);
    return parts.length > 0 ? enclose(parts) : undefined;
  }
  const box = boxOf(layer, plan);
  const own = (isContent(layer) && contentKindOf(layer).outline?.(layer)) || box?.bounds;
  const corners = box && own && cornersOf(own).map((corner) => applyAffine(box.matrix, corner));
  return (
    corners && enclose(corners.map((corner) => ({ ...wholePoint(corner), width: 0, height: 0 })))
  );
}

export function toBox({ matrix }: LayerBox, position: Point): Point {
  return applyAffine(invert(matrix), position);
}

/** By whole pixels, so that nothing is resampled. */
export function moveLayerBy(layer: Layer, distance: Point): Layer {
  const { x, y } = wholePoint(distance);
  return transformLayer(layer, translation(x, y));
}

/** Moves a layer so that its origin is where `point`, of its own coordinates, was. */
export function withOriginAt(layer: Layer, point: Point): Layer {
  const matrix = layerMatrix(layer);
  const [from, to] = [applyAffine(matrix, { x: 0, y: 0 }), applyAffine(matrix, point)];
  return moveLayerBy(layer, { x: to.x - from.x, y: to.y - from.y });
}

/** A kind that takes a new size as its own stays sharp, unless a mask has to keep up. */
function redrawn(layer: Layer, factor: Point): Layer | undefined {
  if (hasMasks(layer)) return undefined;
  return isContent(layer) ? contentKindOf(layer).resized?.(layer, factor) : undefined;
}

/** Whether a position in the document is on the layer, or within `reach` of a part that is thin. */
export function touches(box: LayerBox, position: Point, reach: number): boolean {
  const { layer, bounds } = box;
  const at = toBox(box, position);
  const own = isContent(layer) ? contentKindOf(layer).touches?.(layer, at, reach) : undefined;
  return own ?? contains(bounds, { x: Math.floor(at.x), y: Math.floor(at.y), width: 1, height: 1 });
}

/** Each of several layers is redrawn if it would be on its own. `stretch` is in the document. */
function stretchPart(layer: Layer, stretch: Stretch): Layer {
  if (isPlainGroup(layer))
    return { ...layer, layers: layer.layers.map((part) => stretchPart(part, stretch)) };
  const { x, y } = stretch.factor;
  const matrix = stretchMatrix(stretch);
  const fits = !layer.transform && (x === y || handlesOf(layer).stretchesFreely);
  const drawn = fits && redrawn(layer, stretch.factor);
  return drawn
    ? { ...drawn, offset: wholePoint(applyAffine(matrix, layer.offset)) }
    : transformLayer(layer, matrix);
}

/** `stretch` is in the box's coordinates. The layer keeps its original, however often this is done. */
export function stretchLayer({ layer, bounds, matrix }: LayerBox, stretch: Stretch): Layer {
  if (isPlainGroup(layer)) {
    const whole = toWholePixels(bounds, stretch);
    const { x, y } = stretch.factor;
    const even = x === y ? { ...whole, factor: { x: whole.factor.x, y: whole.factor.x } } : whole;
    return stretchPart(layer, even);
  }
  const drawn = redrawn(layer, stretch.factor);
  if (drawn) return withOriginAt(drawn, applyAffine(stretchMatrix(stretch), { x: 0, y: 0 }));
  const [[xx, xy], [yx, yy]] = matrix;
  const shown = {
    ...bounds,
    width: bounds.width * Math.hypot(xx, yx),
    height: bounds.height * Math.hypot(xy, yy),
  };
  const whole = stretchMatrix(toWholePixels(shown, stretch));
  return transformLayer(layer, chain(invert(matrix), whole, matrix));
}

/** At its own size and upright, with its middle where it is now. */
export function untransformLayer({ layer, bounds, matrix }: LayerBox): Layer {
  const middle = pointIn(bounds, CENTRE);
  const { x, y } = applyAffine(matrix, middle);
  return {
    ...layer,
    transform: undefined,
    offset: wholePoint({ x: x - middle.x, y: y - middle.y }),
  };
}
