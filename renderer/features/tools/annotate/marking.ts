import type { Point, Rect } from '@shared/base/geometry/rect';
import { CENTRE, pointIn } from '@shared/base/geometry/stretch';
import type { Layer } from '@shared/document/layer';
import { addLayer } from '@shared/document/layer-edits';
import type { Change, OpenDocument } from '../../../editor/open-document.svelte';
import { isDrag } from '../pointers';
import type { Tool, ToolDrag, ToolPointer } from '../tool';
import { moveDrag, nudgeLayer } from '../transform/layer-drags';
import { drawnLayerAt } from '../transform/picking';
import TransformOverlay from '../transform/TransformOverlay.svelte';

interface Marking {
  readonly kind: Layer['kind'];
  /** What the history calls a new one. */
  readonly action: string;
  /** Whether a click places one, and a drag from one that is there moves it. */
  readonly stamps?: boolean;
  /** The new layer, for each place that a drag gets to. Undefined while there is nothing to show. */
  begin(open: OpenDocument, start: ToolPointer): (pointer: ToolPointer) => Layer | undefined;
  /** For the keyboard. */
  inMiddle(open: OpenDocument, middle: Point, canvas: Rect): Layer;
}

/** On top of everything, whichever layer is selected: a mark is about all that can be seen. */
function adding(layer: Layer, canvas: Rect): Change {
  return (document) => addLayer(document, layer, canvas);
}

function drawing(open: OpenDocument, start: ToolPointer, canvas: Rect, marking: Marking): ToolDrag {
  const { layerIds } = open;
  const layerAt = marking.begin(open, start);
  let begun = false;
  const show = (pointer: ToolPointer): void => {
    const layer = layerAt(pointer);
    if (!layer) return;
    begun = true;
    open.preview(marking.action, adding(layer, canvas));
    open.select(layer.id);
  };
  if (marking.stamps) show(start);
  return {
    move(pointer) {
      if (begun || isDrag(start, pointer)) show(pointer);
    },
    end() {
      const clicked = drawnLayerAt(open, start.position);
      if (begun) open.commit();
      else if (clicked?.kind === marking.kind) open.select(clicked.id);
    },
    cancel() {
      open.cancel();
      open.selectLayers(layerIds);
    },
  };
}

/** What the tools for screenshots have in common. Each mark is a layer of its own. */
export function markingTool(marking: Marking): Pick<Tool, 'overlay' | 'cursor' | 'press' | 'key'> {
  const grabbed = (open: OpenDocument, pointer: ToolPointer | undefined): Layer | undefined => {
    const layer = marking.stamps && pointer ? drawnLayerAt(open, pointer.position) : undefined;
    return layer?.kind === marking.kind ? layer : undefined;
  };
  return {
    overlay: TransformOverlay,
    cursor: (open, pointer) => (grabbed(open, pointer) ? 'move' : 'crosshair'),

    press(open, start) {
      const layer = grabbed(open, start);
      if (!layer) return open.plan && drawing(open, start, open.plan, marking);
      open.select(layer.id);
      return moveDrag(open, start);
    },

    key(open, event) {
      const { plan } = open;
      if (event.key !== 'Enter') return open.layer.kind === marking.kind && nudgeLayer(open, event);
      if (!plan || event.repeat) return true;
      const layer = marking.inMiddle(open, pointIn(plan, CENTRE), plan);
      open.edit(marking.action, adding(layer, plan));
      open.select(layer.id);
      return true;
    },
  };
}
