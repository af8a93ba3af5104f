import { drawnAs, type Layer } from '@shared/document/layer';
import { allLayers, ancestorsOf, isLocked } from '@shared/document/layer-tree';
import { boxOf, touches } from '@shared/editing/transforming';
import type { Point } from '@shared/base/geometry/rect';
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

/** Like `drawnLayerAt`, but the selected picture keeps what lies under it from being picked. */
export function layerToMove(open: OpenDocument, position: Point): Layer {
  const { document, layer, plan } = open;
  const drawn = drawnLayerAt(open, position) ?? layer;
  const layers = allLayers(document.layers);
  const box = layer.kind === 'image' && layer.visible && plan && boxOf(layer, plan);
  const covers = box && layers.indexOf(layer) > layers.indexOf(drawn);
  return covers && touches(box, position, 0) ? layer : drawn;
}
