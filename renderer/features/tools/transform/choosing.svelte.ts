import { contains, enclose, type Point, type Rect } from '@shared/base/geometry/rect';
import { findLayer } from '@shared/document/layer-tree';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { isDrag } from '../pointers';
import type { ToolDrag, ToolPointer } from '../tool';
import { moveDrag } from './layer-drags';
import { isOnSelected, layersUnder, layerToMove, objectAt, objectClicked } from './picking';

/** The box that is being dragged around layers, in the document. */
export const marquee = $state<{ box?: Rect | undefined }>({});

function spanning(...points: Point[]): Rect {
  return enclose(points.map((point) => ({ ...point, width: 0, height: 0 })));
}

/** Shift adds to the layers that were selected. */
function marqueeDrag(open: OpenDocument, start: ToolPointer, onclick: () => void): ToolDrag {
  const before = open.layerIds;
  return {
    cursor: 'default',
    move(pointer) {
      if (!marquee.box && !isDrag(start, pointer)) return;
      marquee.box = spanning(start.position, pointer.position);
      const caught = layersUnder(open, marquee.box).map(({ id }) => id);
      const kept = start.event.shiftKey || caught.length === 0 ? before : [];
      open.selectLayers([...kept, ...caught]);
    },
    end() {
      if (!marquee.box) onclick();
      marquee.box = undefined;
    },
    cancel() {
      marquee.box = undefined;
      open.selectLayers(before);
    },
  };
}

/** Drags the selected layers, and calls `onclick` if the pointer stays where it was. */
function moveOrClick(
  open: OpenDocument,
  start: ToolPointer,
  onclick: () => void,
  ondrag?: () => void,
): ToolDrag {
  let drag: ToolDrag | undefined;
  return {
    move(pointer) {
      if (!drag && isDrag(start, pointer)) {
        ondrag?.();
        drag = moveDrag(open, start);
      }
      drag?.move(pointer);
    },
    end: (pointer) => (drag ? drag.end?.(pointer) : onclick()),
    cancel: () => drag?.cancel?.(),
  };
}

/** Selects what a drag from here should move, unless that is selected already. */
export function pickToMove(open: OpenDocument, position: Point): void {
  const { id } = layerToMove(open, position);
  if (!open.layerIds.includes(id)) open.select(id);
}

/** What a press does if it is about which layers are selected. Undefined leaves it to the tool. */
export function choosingDrag(
  open: OpenDocument,
  start: ToolPointer,
  pick?: () => void,
): ToolDrag | undefined {
  const { position, event } = start;
  const { document, plan, layers } = open;
  if (document.canvas === 'layer' || !plan) return undefined;
  const hit = objectAt(open, position);
  const withControl = event.ctrlKey || event.metaKey;
  const outside = !contains(plan, { ...position, width: 1, height: 1 });
  const toggles = withControl || event.shiftKey;
  const onclick = (): void => {
    const clicked = objectClicked(open, position);
    if (!toggles) open.select((clicked ?? open.layer).id);
    else if (clicked) open.toggleSelected(clicked.id);
  };
  if (!hit && (withControl || (outside && !isOnSelected(open, position))))
    return marqueeDrag(open, start, onclick);
  if (layers.length < 2 && !(toggles && objectClicked(open, position))) return undefined;
  const onSelected = layers.length > 1 && hit && findLayer({ layers }, hit.id);
  return moveOrClick(open, start, onclick, onSelected ? undefined : pick);
}
