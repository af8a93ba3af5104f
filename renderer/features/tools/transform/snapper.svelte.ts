import { allLayers, ancestorsOf } from '@shared/document/layer-tree';
import type { Point, Rect } from '@shared/base/geometry/rect';
import { snap, type Snap } from '@shared/base/geometry/snapping';
import { outlineOf } from '@shared/editing/transforming';
import type { OpenDocument } from '../../../editor/open-document.svelte';

/** In screen pixels. */
const REACH = 6;

class Snapper {
  enabled = $state(true);
  /** What the drag under way has snapped to. */
  lines = $state.raw<Snap['lines']>();

  /** How much further to move the selected layer's `rect`. Holding Ctrl leaves it free. */
  shift(open: OpenDocument, rect: Rect, event: PointerEvent): Point {
    const free = !this.enabled || event.ctrlKey || event.metaKey;
    const { shift, lines } = snap(rect, free ? [] : targetsOf(open), REACH / open.view.scale);
    this.lines = lines;
    return shift;
  }

  point(open: OpenDocument, { x, y }: Point, event: PointerEvent): Point {
    const shift = this.shift(open, { x, y, width: 0, height: 0 }, event);
    return { x: x + shift.x, y: y + shift.y };
  }

  release(): void {
    this.lines = undefined;
  }
}

/** The canvas, and the layers that stay still while the selected ones move. */
function targetsOf({ plan, document, layers }: OpenDocument): Rect[] {
  const moving = new Set([...allLayers(layers), ...layers.flatMap(({ id }) => ancestorsOf(document, id))]);
  const others = allLayers(document.layers).filter((other) => other.visible && !moving.has(other));
  return plan ? [plan, ...others.flatMap((other) => outlineOf(other, plan) ?? [])] : [];
}

export const snapper = new Snapper();
