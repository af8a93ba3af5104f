import type { Layer } from '@shared/document/layer';
import { allLayers, ancestorsOf } from '@shared/document/layer-tree';
import type { Point, Rect } from '@shared/base/geometry/rect';
import { snap, type Snap } from '@shared/base/geometry/snapping';
import { outlineOf } from '@shared/editing/transforming';
import { layout } from '../../../editor/layout.svelte';
import type { OpenDocument } from '../../../editor/open-document.svelte';

/** In screen pixels. */
const REACH = 6;

class Snapper {
  enabled = $state(true);
  /** What the drag under way has snapped to. */
  snapped = $state.raw<Snap>();

  /** How much further to move the selected layer's `rect`. Holding Ctrl leaves it free. */
  shift(open: OpenDocument, rect: Rect, event: PointerEvent): Point {
    this.snapped = undefined;
    if (!this.#snaps(event) || !open.plan) return { x: 0, y: 0 };
    const still = outlinesOf(open, open.layers);
    this.snapped = snap(rect, [open.plan, ...still], REACH / open.view.scale, {
      guides: layout.guides ? open.document.guides : undefined,
      // A handle has no gaps.
      neighbours: rect.width + rect.height > 0 ? still : [],
    });
    return this.snapped.shift;
  }

  /** Where a guide goes that is dragged to `at`: onto an edge or a middle, or else a whole pixel. */
  guide(open: OpenDocument, axis: 'x' | 'y', at: number, event: PointerEvent): number {
    const targets = this.#snaps(event) && open.plan ? [open.plan, ...outlinesOf(open, [])] : [];
    const { lines } = snap({ x: at, y: at, width: 0, height: 0 }, targets, REACH / open.view.scale);
    return lines[axis] ?? Math.round(at) + 0;
  }

  point(open: OpenDocument, { x, y }: Point, event: PointerEvent): Point {
    const shift = this.shift(open, { x, y, width: 0, height: 0 }, event);
    return { x: x + shift.x, y: y + shift.y };
  }

  release(): void {
    this.snapped = undefined;
  }

  #snaps({ ctrlKey, metaKey }: PointerEvent): boolean {
    return this.enabled && !ctrlKey && !metaKey;
  }
}

/** Of the layers that stay still while `layers` move. */
function outlinesOf({ plan, document }: OpenDocument, layers: readonly Layer[]): Rect[] {
  const moving = new Set([
    ...allLayers(layers),
    ...layers.flatMap(({ id }) => ancestorsOf(document, id)),
  ]);
  const others = allLayers(document.layers).filter((other) => other.visible && !moving.has(other));
  return plan ? others.flatMap((other) => outlineOf(other, plan) ?? []) : [];
}

export const snapper = new Snapper();
