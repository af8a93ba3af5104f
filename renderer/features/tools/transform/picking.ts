import { drawnAs, isContent, type Layer } from '@shared/document/layer';
import { allLayers, ancestorsOf, findLayer, isLocked } from '@shared/document/layer-tree';
import { boxOf, outlineOf, touches } from '@shared/editing/transforming';
import { contains, grow, intersect, type Point, type Rect } from '@shared/base/geometry/rect';
import type { OpenDocument } from '../../../editor/open-document.svelte';

/** In screen pixels. */
const REACH = 5;

/** The drawn layer, such as text or a shape, that shows at a position. Those in the selected group move with it instead. */
export function drawnLayerAt(open: OpenDocument, position: Point): Layer | undefined {
  const { document, plan, view } = open;
  return allLayers(document.layers).findLast((layer) => {
    if (!drawnAs(layer) || !layer.visible || isLocked(document, layer)) return false;
    const box = plan && boxOf(layer, plan);
    const groups = ancestorsOf(document, layer.id);
    return (
      box !== undefined &&
      groups.every((group) => group.visible && group !== open.layer) &&
      touches(box, position, REACH / view.scale)
    );
  });
}

/** From the bottom up, what the pointer can select. A layer that fills the canvas is only a backdrop. */
function objectsOf({ document, plan }: OpenDocument): { layer: Layer; outline: Rect }[] {
  return allLayers(document.layers).flatMap((layer) => {
    const free = [layer, ...ancestorsOf(document, layer.id)].every(
      ({ visible, locked }) => visible && !locked,
    );
    const outline = plan && free && isContent(layer) && outlineOf(layer, plan);
    return outline && !contains(outline, plan) ? [{ layer, outline }] : [];
  });
}

export function isObject(open: OpenDocument, { id }: Layer): boolean {
  return objectsOf(open).some(({ layer }) => layer.id === id);
}

function isAt({ plan, view }: OpenDocument, layer: Layer, position: Point): boolean {
  const box = plan && boxOf(layer, plan);
  return box !== undefined && touches(box, position, REACH / view.scale);
}

export function objectAt(open: OpenDocument, position: Point): Layer | undefined {
  const reach = REACH / open.view.scale;
  return objectsOf(open).findLast(
    ({ layer, outline }) =>
      isAt(open, layer, position) &&
      (!layer.mask || contains(grow(outline, reach), { ...position, width: 1, height: 1 })),
  )?.layer;
}

/** A click within a hollow shape can only mean that shape, unless it is on something else. */
export function objectClicked(open: OpenDocument, position: Point): Layer | undefined {
  const point = { ...position, width: 1, height: 1 };
  return (
    objectAt(open, position) ??
    objectsOf(open).findLast(({ outline }) => contains(outline, point))?.layer
  );
}

export function isOnSelected(open: OpenDocument, position: Point): boolean {
  return open.layers.some((layer) => isAt(open, layer, position));
}

/** Those that a box touches, except any that it lies wholly within, such as a panel behind buttons. */
export function layersUnder(open: OpenDocument, box: Rect): Layer[] {
  return objectsOf(open)
    .filter(({ outline }) => intersect(grow(outline, 0.5), box) && !contains(outline, box))
    .map(({ layer }) => layer);
}

/** A picture on the backdrop, such as a logo. Its box may be mostly empty, so a selected layer under it comes first. */
function pictureAt(open: OpenDocument, position: Point): Layer | undefined {
  const hit = objectAt(open, position);
  const selected = { layers: [open.layer] };
  const onSelected = objectsOf(open).some(
    ({ layer }) => findLayer(selected, layer.id) && isAt(open, layer, position),
  );
  return hit?.kind === 'image' && !onSelected ? hit : undefined;
}

/** What a press picks. The selected picture keeps what lies under it from being picked. */
export function layerToMove(open: OpenDocument, position: Point): Layer {
  const { document, layer, plan } = open;
  const drawn = pictureAt(open, position) ?? drawnLayerAt(open, position) ?? layer;
  const layers = allLayers(document.layers);
  const box = layer.kind === 'image' && layer.visible && plan && boxOf(layer, plan);
  const covers = box && layers.indexOf(layer) > layers.indexOf(drawn);
  return covers && touches(box, position, 0) ? layer : drawn;
}
