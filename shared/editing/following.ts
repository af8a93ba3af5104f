import { UserError } from '../base/errors';
import { applyAffine, chain, isAffine, rotation } from '../base/geometry/affine';
import { invert, type Matrix3 } from '../base/geometry/matrix';
import { chainExactly, landing } from '../base/geometry/projecting';
import { contains, intersect, sameRect, translate, wholePoint } from '../base/geometry/rect';
import type { Rect } from '../base/geometry/rect';
import { around, CENTRE, pointIn } from '../base/geometry/stretch';
import { sameData } from '../base/same-data';
import type { Document } from '../document/document';
import { carriedGuides } from '../document/guides';
import type { ContentLayer } from '../document/kinds';
import { withCorners } from '../document/kinds/redaction';
import { isContent, type Layer } from '../document/layer';
import { setSteps } from '../document/layer-edits';
import { layerMatrix, outOfStack } from '../document/layer-geometry';
import { allLayers, ancestorsOf, clippingRuns, findLayer } from '../document/layer-tree';
import { mapLayers, siblingsOf } from '../document/layer-tree';
import { projectMask, type PlacedMask } from '../document/marks/mask';
import { movesPoints } from '../document/step-geometry';
import { LayerPlanner, type DocumentPlanOptions } from '../planning/layers/layer-planner';
import type { Planner } from '../planning/planner';
import { carryLayers } from './carrying';
import { changedAlike, footingOf, isCopy, isStill, photoOf } from './photo';
import { shapeOf, shapingSteps } from './photo';
import { REFITS, type PlannedStack } from './refitting';

interface Measured extends PlannedStack {
  readonly layer: ContentLayer;
  readonly bounds: Rect;
  /** From the layer's content to the document. */
  readonly mapping: Matrix3;
}

interface Lie {
  readonly mirrored: boolean;
  readonly quarters: number;
  readonly tilt: number;
}

/** The layer whose stack has other geometry after an edit, as it was and as it is. */
function reshapedLayer(
  before: Document,
  after: Document,
): [ContentLayer, ContentLayer] | undefined {
  const earlier = new Map(allLayers(before.layers).map((layer) => [layer.id, layer]));
  for (const now of allLayers(after.layers)) {
    const was = earlier.get(now.id);
    if (!was || was.steps === now.steps || !isContent(was) || !isContent(now)) continue;
    if (sameData(footingOf(was), footingOf(now)) && !sameData(shapeOf(was), shapeOf(now)))
      return [was, now];
  }
  return undefined;
}

/** Whether `followGeometry` has anything to look at. */
export function changesGeometry(before: Document, after: Document): boolean {
  return reshapedLayer(before, after) !== undefined;
}

/** Whether the layer only changes the photo's pixels, so that its masks are marks on the photo. */
function adjusts(document: Document, layer: Layer, photo: Layer): boolean {
  const addsNothing = (part: Layer): boolean =>
    allLayers([part]).every((inner) => !isContent(inner) || inner.id === photo.id);
  const run = clippingRuns(siblingsOf(document, layer.id)).find(({ clipped }) =>
    clipped.includes(layer),
  );
  const reaches = (group: Layer): boolean =>
    group.kind === 'group' && (group.passThrough || findLayer(group, photo.id) !== undefined);
  return (
    addsNothing(layer) &&
    (!run || addsNothing(run.base)) &&
    ancestorsOf(document, layer.id).every(reaches)
  );
}

/** No layer's transform holds a perspective, but a mask's placement does. */
function withProjectedMasks(layer: Layer, matrix: Matrix3): Layer {
  const own = layerMatrix(layer);
  const project = <Holder extends { readonly mask?: PlacedMask | undefined }>(
    holder: Holder,
  ): Holder => {
    if (!holder.mask) return holder;
    const placement = chainExactly(holder.mask.placement, own, matrix, invert(own));
    return { ...holder, mask: { ...holder.mask, placement } };
  };
  return project({ ...layer, steps: layer.steps.map(project) });
}

/** A redaction must stay on what it covers, whatever becomes of that. */
function withProjectedCorners(layer: Layer, matrix: Matrix3): Layer {
  if (layer.kind !== 'redaction') return layer;
  const own = chainExactly(layerMatrix(layer), matrix, invert(layerMatrix(layer)));
  return withCorners(layer, (corner) => landing(own, corner)) ?? layer;
}

/** A canvas that shows a part of the photo goes on showing that part. */
function followingCanvas(canvas: Rect, was: Measured, now: Measured, moved: Matrix3): Rect {
  if (sameRect(canvas, was.bounds) || !isAffine(moved)) return now.bounds;
  const [[xx, xy], [yx, yy]] = moved;
  const [across, down] = [canvas.width * Math.hypot(xx, yx), canvas.height * Math.hypot(xy, yy)];
  const size = wholePoint(
    Math.abs(xx) < Math.abs(yx) ? { x: down, y: across } : { x: across, y: down },
  );
  const middle = applyAffine(moved, pointIn(canvas, CENTRE));
  const corner = wholePoint({ x: middle.x - size.x / 2, y: middle.y - size.y / 2 });
  return intersect({ ...corner, width: size.x, height: size.y }, now.bounds) ?? now.bounds;
}

/** Which way a layer lies: its nearest quarter turn, and the degrees beyond that. */
function lieOf({ mapping: [[xx, xy], [yx, yy]] }: Measured): Lie {
  const angle = (Math.atan2(yx, xx) * 180) / Math.PI;
  const quarters = Math.sign(angle) * Math.ceil(Math.abs(angle) / 90 - 0.5 - 1e-9);
  return { mirrored: xx * yy < xy * yx, quarters: (quarters + 4) % 4, tilt: angle - 90 * quarters };
}

function followPhoto(document: Document, canvas: Rect, was: Measured, now: Measured): Document {
  const photo = now.layer;
  const moved = chainExactly(invert(was.mapping), now.mapping);
  const others = allLayers(document.layers).filter(({ id }) => id !== photo.id);
  const covers = contains(was.bounds, canvas);
  // One picture among several on a larger canvas is no ground for the rest.
  if (!covers && others.some(({ kind }) => kind === 'image')) return document;

  // To mirror a layer, turn it on its side or bend it is an edit of that layer alone.
  const [from, to] = [lieOf(was), lieOf(now)];
  const tilts = covers && isAffine(moved) && from.mirrored === to.mirrored;
  const allGo = tilts && from.quarters === to.quarters;
  const copies = allGo ? others.filter((layer) => isCopy(layer, was.layer)) : [];
  const going = others.filter((layer) =>
    allGo ? !copies.includes(layer) : layer.kind === 'redaction' || adjusts(document, layer, photo),
  );
  const goes = ({ id }: Layer): boolean => going.some((layer) => layer.id === id);
  const carried = isAffine(moved)
    ? carryLayers(document.layers, moved, goes)
    : mapLayers(document.layers, (layer) =>
        goes(layer) ? withProjectedMasks(withProjectedCorners(layer, moved), moved) : layer,
      );
  // What stays behind is still tilted with the photo, so that it is level again when that is.
  const tilt = around(pointIn(canvas, CENTRE), rotation(to.tilt - from.tilt));
  const stays = (layer: Layer): boolean => layer.id !== photo.id && !goes(layer);
  const layers = tilts && !allGo ? carryLayers(carried, tilt, stays) : carried;
  const follows = covers && document.canvas !== 'layer';
  const { selection } = document;
  return copies.reduce<Document>(
    (sofar, copy) => setSteps(sofar, copy.id, changedAlike(copy, was.layer, photo)),
    {
      ...document,
      layers,
      canvas: follows ? followingCanvas(canvas, was, now, moved) : document.canvas,
      selection: selection && allGo ? projectMask(selection, moved) : selection,
      guides: allGo ? carriedGuides(document, moved, canvas) : document.guides,
    },
  );
}

/**
 * Completes an edit of a layer's geometry. Its later steps are refitted. If it is the photo, the
 * canvas, the selection and the layers above go with the part of it that they were on.
 */
export async function followGeometry(
  planner: Planner,
  before: Document,
  after: Document,
  options: DocumentPlanOptions = {},
): Promise<Document> {
  const measure = async (document: Document, layer: ContentLayer): Promise<Measured> => {
    const layerPlanner = new LayerPlanner(planner, document, options);
    const bounds = translate(await layerPlanner.layer(layer), 0, 0);
    const { steps } = layerPlanner;
    const stack = layer.steps.filter(movesPoints).flatMap(({ id }) => {
      const planned = steps.get(id);
      return planned ? [planned.mapping] : [];
    });
    return { layer, steps, bounds, mapping: chain(...stack, outOfStack(layer)) };
  };

  const reshaped = reshapedLayer(before, after);
  // Animated geometry differs from frame to frame, so there is no one change to follow.
  if (!reshaped || !reshaped.flatMap(shapingSteps).every(isStill)) return after;
  const was = await measure(before, reshaped[0]).catch((error: unknown) => {
    // The edit may be the one that mends a broken stack.
    if (error instanceof UserError) return undefined;
    throw error;
  });
  if (!was) return after;
  let document = after;
  let now = await measure(document, reshaped[1]);
  for (const refit of REFITS) {
    const steps = refit(was, now);
    if (!steps) continue;
    document = setSteps(document, now.layer.id, steps);
    now = await measure(document, { ...now.layer, steps });
  }
  if ([before, document].some((one) => photoOf(one)?.id !== now.layer.id)) return document;
  return followPhoto(document, before.canvas === 'layer' ? was.bounds : before.canvas, was, now);
}
