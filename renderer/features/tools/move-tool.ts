import MousePointer from '@lucide/svelte/icons/mouse-pointer-2';
import type { Point } from '@shared/base/geometry/rect';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { arrowOf } from '../../platform/keys';
import { handTool } from './hand-tool';
import { insetsOf, type PlacedInset } from './steps/placed-insets';
import { orEditText } from './text/text-tool';
import type { Tool, ToolDrag, ToolPointer } from './tool';
import AlignOptions from './transform/AlignOptions.svelte';
import { choosingDrag, pickToMove } from './transform/choosing.svelte';
import { distanceDragged, moveDrag, nudgeLayer } from './transform/layer-drags';
import TransformOverlay from './transform/TransformOverlay.svelte';

function selectedInset(open: OpenDocument): PlacedInset | undefined {
  return insetsOf(open).find(({ stepId }) => stepId === open.step?.id);
}

/** The selected inset comes first, even from under another. */
function insetAt(open: OpenDocument, position: Point): PlacedInset | undefined {
  const hits = insetsOf(open).filter((inset) => inset.contains(position));
  return hits.find(({ stepId }) => stepId === open.step?.id) ?? hits.at(-1);
}

/** A layer that the canvas follows has nowhere to go. */
function layerCanMove({ document }: OpenDocument): boolean {
  return document.canvas !== 'layer';
}

function insetDrag(open: OpenDocument, inset: PlacedInset, start: ToolPointer): ToolDrag {
  open.select(open.layer.id, inset.stepId);
  open.playback.pause();
  return {
    move: ({ position, event }) =>
      open.preview(
        'Move Inset',
        inset.movedBy(distanceDragged(start.position, position, event), start.position),
      ),
    end: () => open.commit(),
    cancel: () => open.cancel(),
  };
}

export const moveTool: Tool = {
  command: 'tool.move',
  icon: MousePointer,
  options: AlignOptions,
  overlay: TransformOverlay,

  cursor: (open, pointer) =>
    pointer && (layerCanMove(open) || insetAt(open, pointer.position)) ? 'move' : 'default',

  hint(open) {
    if (selectedInset(open))
      return 'Drag the inset, or nudge it with the arrow keys. Shift keeps to one axis.';
    if (layerCanMove(open))
      return 'Drag a layer or an inset. Shift-click or Ctrl-drag to select several.';
    return insetsOf(open).length > 0
      ? 'Drag an inset to move it.'
      : 'Drag to pan, and scroll to zoom.';
  },

  press(open, start) {
    const pick = (): void => pickToMove(open, start.position);
    const choosing = choosingDrag(open, start, pick);
    if (choosing) return choosing;
    pick();
    const inset = insetAt(open, start.position);
    if (inset) return insetDrag(open, inset, start);
    return layerCanMove(open)
      ? orEditText(open, start, moveDrag(open, start))
      : handTool.press(open, start);
  },

  key(open, event) {
    const [arrow, inset] = [arrowOf(event), selectedInset(open)];
    if (arrow && inset) open.edit('Move Inset', inset.nudgedBy(arrow));
    else if (layerCanMove(open)) nudgeLayer(open, event);
    else handTool.key?.(open, event);
    return arrow !== undefined;
  },
};
