import { applyAffine, rotation } from '../base/geometry/affine';
import { withAspect } from '../base/geometry/aspect';
import { cornersOf } from '../base/geometry/projection';
import { clamp, fromEdges, sameRect, sizeOf, type Rect, type Size } from '../base/geometry/rect';
import { around, CENTRE, pointIn } from '../base/geometry/stretch';
import type { Edit } from '../operations/declaring/operation';
import type { DocumentPlan } from '../planning/layers/plan-document';
import type { Document } from '../document/document';
import { isContent } from '../document/layer';
import { setSteps } from '../document/layer-edits';
import { findLayer } from '../document/layer-tree';
import { transformLayers } from '../document/layer-geometry';
import { createStep } from '../document/step-edits';

/** The canvas is turned about its middle, and then `box` is kept. */
export interface Crop {
  readonly canvas: Rect;
  /** Degrees clockwise. */
  readonly angle: number;
  readonly box: Rect;
}

/** A turned picture's edge is see-through for as far as the cubic filter reaches. */
const SOFT_EDGE = 2;
const HALVINGS = 20;

/** Whether the box is not empty and holds nothing but picture. */
export function fitsPicture({ canvas, angle, box }: Crop): boolean {
  const middle = pointIn(canvas, CENTRE);
  const back = around(middle, rotation(-angle));
  const margin = angle === 0 ? 0 : SOFT_EDGE;
  return (
    Math.min(box.width, box.height) >= 1 &&
    cornersOf(box)
      .map((corner) => applyAffine(back, corner))
      .every(
        ({ x, y }) =>
          Math.abs(x - middle.x) <= canvas.width / 2 - margin &&
          Math.abs(y - middle.y) <= canvas.height / 2 - margin,
      )
  );
}

/** The box in whole pixels that is as far from the crop's towards `wanted` as still fits. */
export function approachBox(crop: Crop, wanted: Rect): Rect {
  const between = (share: number): Rect => {
    const mix = (name: keyof Rect): number =>
      Math.round(crop.box[name] + (wanted[name] - crop.box[name]) * share) + 0;
    return { x: mix('x'), y: mix('y'), width: mix('width'), height: mix('height') };
  };
  if (fitsPicture({ ...crop, box: between(1) })) return between(1);
  let reached = 0;
  for (let halving = 1; halving <= HALVINGS; halving++) {
    const share = reached + 2 ** -halving;
    if (fitsPicture({ ...crop, box: between(share) })) reached = share;
  }
  return between(reached);
}

/** Like `approachBox`, but an edge that is stopped does not hold the other axis back. */
export function slideBox(crop: Crop, wanted: Rect): Rect {
  const first = approachBox(crop, wanted);
  const across = approachBox(
    { ...crop, box: first },
    { ...first, x: wanted.x, width: wanted.width },
  );
  return approachBox({ ...crop, box: across }, { ...across, y: wanted.y, height: wanted.height });
}

/** The crop's box, drawn in towards the middle until no corner is empty. */
export function fittedBox(crop: Crop): Rect {
  const { x, y } = pointIn(crop.canvas, CENTRE);
  return approachBox({ ...crop, box: fromEdges(x - 0.5, y - 0.5, x + 0.5, y + 0.5) }, crop.box);
}

/** The box with one side typed in, as far as the canvas allows. It moves only to stay on the canvas. */
export function boxWithSide(
  { canvas, box }: Crop,
  side: keyof Size,
  length: number,
  aspect: string | undefined,
): Rect {
  const room = { ...sizeOf(aspect ? canvas : box), [side]: clamp(length, 1, canvas[side]) };
  const { width, height } = withAspect(room, aspect, 'within');
  return {
    x: clamp(box.x, canvas.x, canvas.x + canvas.width - width),
    y: clamp(box.y, canvas.y, canvas.y + canvas.height - height),
    width,
    height,
  };
}

/** The turn that makes a line level, or upright if that is nearer. */
export function straighteningAngle(across: number, down: number): number {
  const slope = (Math.atan2(down, across) * 180) / Math.PI;
  return 90 * Math.round(slope / 90) - slope;
}

/** The id of the document's only layer, if the canvas is exactly that. */
export function wholeLayer(plan: DocumentPlan): string | undefined {
  const [layer, other] = plan.document.layers;
  if (!layer || other || !isContent(layer) || layer.transform || layer.locked) return undefined;
  const bounds = plan.layers.get(layer.id);
  return bounds && sameRect(bounds, plan) ? layer.id : undefined;
}

/**
 * No pixel is lost. A whole layer gets steps, so that those added later see the cropped picture.
 * Otherwise the layers are turned, and the canvas shows less of them.
 */
export function cropDocument(
  document: Document,
  { canvas, angle, box }: Crop,
  wholeId: string | undefined,
): Document {
  const cuts = !sameRect(box, canvas);
  if (angle === 0 && !cuts) return document;
  const unselected = { ...document, selection: undefined };
  const whole = findLayer(document, wholeId);
  if (!whole) {
    const turn = around(pointIn(canvas, CENTRE), rotation(angle));
    const layers = angle === 0 ? document.layers : transformLayers(document.layers, turn);
    return { ...unselected, canvas: box, layers };
  }
  const edits: Edit[] = [];
  if (angle !== 0) edits.push({ op: 'rotate', values: { angle, canvas: 'keep' } });
  const place = { x: box.x - canvas.x, y: box.y - canvas.y };
  if (cuts) edits.push({ op: 'crop', values: { ...place, ...sizeOf(box) } });
  return setSteps(unselected, whole.id, [...whole.steps, ...edits.map(createStep)]);
}
