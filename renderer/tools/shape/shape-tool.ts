import Shapes from '@lucide/svelte/icons/shapes';
import { layerDefaults } from '@shared/document/create';
import type { ShapeLayer } from '@shared/document/kinds/shape';
import { addLayer } from '@shared/document/layer-edits';
import { allLayers } from '@shared/document/layer-tree';
import { wholePoint } from '@shared/document/transforming';
import type { Point } from '@shared/geometry/rect';
import { isOpenShape, type ShapeStyle } from '@shared/shapes/shape';
import { unusedName } from '../../editor/layer-actions';
import { labelOf } from '../../ui/words';
import { isDrag } from '../pointers';
import type { Tool } from '../tool';
import { alongEighths } from '../overlay/handles';
import { nudgeLayer } from '../transform/layer-drags';
import { drawnLayerAt } from '../transform/picking';
import TransformOverlay from '../transform/TransformOverlay.svelte';
import { shapeStyle } from './shape-style';
import ShapeOptions from './ShapeOptions.svelte';

/** A square, a circle, or a line at a multiple of 45°. */
function regular(style: ShapeStyle, extent: Point): Point {
  if (isOpenShape(style)) return alongEighths({ x: 0, y: 0 }, extent);
  const side = Math.max(Math.abs(extent.x), Math.abs(extent.y));
  return { x: extent.x < 0 ? -side : side, y: extent.y < 0 ? -side : side };
}

export const shapeTool: Tool = {
  command: 'tool.shape',
  icon: Shapes,
  options: ShapeOptions,
  overlay: TransformOverlay,
  cursor: () => 'crosshair',
  hint: () => 'Drag to draw. Shift keeps it regular.',
  key: (open, event) => open.layer.kind === 'shape' && nudgeLayer(open, event),

  press(open, start) {
    const { plan, layer: below } = open;
    if (!plan) return undefined;
    const style = shapeStyle.forNewLayer(open);
    const title = labelOf(style.shape);
    const origin = wholePoint(start.position);
    const base = layerDefaults(unusedName(title, allLayers(open.document.layers)), origin);
    let dragged = false;
    return {
      move(pointer) {
        dragged ||= isDrag(start, pointer);
        if (!dragged) return;
        const { position, event } = pointer;
        const free = { x: position.x - origin.x, y: position.y - origin.y };
        const extent = wholePoint(event.shiftKey ? regular(style, free) : free);
        const layer: ShapeLayer = { ...base, ...style, kind: 'shape', extent };
        open.preview(`Add ${title}`, (document) => addLayer(document, layer, plan, below.id));
        open.select(layer.id);
      },
      end() {
        if (dragged) return open.commit();
        const clicked = drawnLayerAt(open, start.position);
        if (clicked?.kind !== 'shape') return;
        open.select(clicked.id);
        shapeStyle.choose({ shape: clicked.shape });
      },
      cancel() {
        open.cancel();
        open.select(below.id);
      },
    };
  },
};
