import Shapes from '@lucide/svelte/icons/shapes';
import { layerDefaults } from '@shared/document/create';
import type { ShapeLayer } from '@shared/document/kinds/shape';
import { addLayer } from '@shared/document/layer-edits';
import { allLayers } from '@shared/document/layer-tree';
import { wholePoint, type Point, type Rect } from '@shared/base/geometry/rect';
import { plus } from '@shared/base/geometry/vector';
import { unusedName } from '@shared/base/strings/unused-name';
import { hasSides, isOpenShape, type ShapeStyle } from '@shared/imaging/shapes/shape';
import { regularAspect } from '@shared/imaging/shapes/shape-figure';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { labelOf } from '../../../ui/words';
import { isDrag } from '../pointers';
import type { Tool } from '../tool';
import { alongEighths } from '../overlay/handles';
import { nudgeLayer } from '../transform/layer-drags';
import { drawnLayerAt } from '../transform/picking';
import TransformOverlay from '../transform/TransformOverlay.svelte';
import { shapeStyle } from './shape-style';
import ShapeOptions from './ShapeOptions.svelte';

/** A square, a circle, a regular polygon, or a line at a multiple of 45°. */
function regular(style: ShapeStyle, extent: Point): Point {
  if (isOpenShape(style)) return alongEighths({ x: 0, y: 0 }, extent);
  const aspect = hasSides(style) ? regularAspect(style) : 1;
  const side = Math.max(Math.abs(extent.x) / aspect, Math.abs(extent.y));
  return { x: (extent.x < 0 ? -side : side) * aspect, y: extent.y < 0 ? -side : side };
}

/** A polygon or a star points upward, whichever way it was dragged out. */
function draggedOut(begun: ShapeLayer, extent: Point): ShapeLayer {
  if (!hasSides(begun)) return { ...begun, extent };
  const offset = plus(begun.offset, { x: Math.min(extent.x, 0), y: Math.min(extent.y, 0) });
  return { ...begun, offset, extent: { x: Math.abs(extent.x), y: Math.abs(extent.y) } };
}

function newShape(open: OpenDocument, origin: Point, extent: Point): ShapeLayer {
  const style = shapeStyle.forNewLayer(open);
  const name = unusedName(labelOf(style.shape), allLayers(open.document.layers));
  return {
    ...layerDefaults(name, wholePoint(origin)),
    ...style,
    kind: 'shape',
    extent: wholePoint(extent),
  };
}

/** For the keyboard: a shape across the middle third of the canvas. */
function addInMiddle(open: OpenDocument, canvas: Rect): void {
  const extent = { x: canvas.width / 3, y: canvas.height / 3 };
  const layer = newShape(open, { x: canvas.x + extent.x, y: canvas.y + extent.y }, extent);
  open.edit(`Add ${labelOf(layer.shape)}`, (document) =>
    addLayer(document, layer, canvas, open.layer.id),
  );
  open.select(layer.id);
}

export const shapeTool: Tool = {
  command: 'tool.shape',
  icon: Shapes,
  options: ShapeOptions,
  overlay: TransformOverlay,
  cursor: () => 'crosshair',
  hint: () => 'Drag to draw. Shift keeps it regular.',
  key(open, event) {
    if (event.key !== 'Enter') return open.layer.kind === 'shape' && nudgeLayer(open, event);
    if (open.plan && !event.repeat) addInMiddle(open, open.plan);
    return true;
  },

  press(open, start) {
    const { plan, layer: below } = open;
    if (!plan) return undefined;
    const begun = newShape(open, start.position, { x: 0, y: 0 });
    const origin = begun.offset;
    let dragged = false;
    return {
      move(pointer) {
        dragged ||= isDrag(start, pointer);
        if (!dragged) return;
        const { position, event } = pointer;
        const free = { x: position.x - origin.x, y: position.y - origin.y };
        const extent = wholePoint(event.shiftKey ? regular(begun, free) : free);
        const layer = draggedOut(begun, extent);
        open.preview(`Add ${labelOf(layer.shape)}`, (document) =>
          addLayer(document, layer, plan, below.id),
        );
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
