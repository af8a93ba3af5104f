import Lasso from '@lucide/svelte/icons/lasso';
import type { Point } from '@shared/base/geometry/rect';
import { MAX_POINTS } from '@shared/document/marks/coordinates';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { isDeleteKey } from '../../../platform/keys';
import { isDrag, pointersOf } from '../pointers';
import type { Tool } from '../tool';
import ModeOptions from './ModeOptions.svelte';
import { MODE_HINT, modeOf, nudgeSelection, select, selecting } from './selecting.svelte';
import ShapeOutline from './ShapeOutline.svelte';

/** In CSS pixels. */
const CLOSING_DISTANCE = 7;
const SPACING = 1.5;

function isNear({ view }: OpenDocument, a: Point | undefined, b: Point, distance: number): boolean {
  return a !== undefined && Math.hypot(a.x - b.x, a.y - b.y) * view.scale < distance;
}

function close(open: OpenDocument): void {
  const { lasso } = selecting;
  selecting.lasso = undefined;
  if (lasso && lasso.points.length > 2) {
    select(open, 'Lasso', { kind: 'polygon', points: lasso.points }, lasso.mode);
  }
}

export const lassoTool: Tool = {
  command: 'tool.lasso',
  icon: Lasso,
  options: ModeOptions,
  overlay: ShapeOutline,
  cursor: () => 'crosshair',
  hint: () =>
    selecting.lasso
      ? 'Click the first point, double-click or press Enter to finish. Backspace takes a point back.'
      : `Drag around something, or click from corner to corner. ${MODE_HINT}`,

  press(open, start) {
    const begun = selecting.lasso;
    const { mode, points: earlier } = begun ?? { mode: modeOf(start.event), points: [] };
    // The second press of a double click lands on the last point.
    const closes =
      isNear(open, earlier[0], start.position, CLOSING_DISTANCE) ||
      isNear(open, earlier.at(-1), start.position, SPACING);
    if (closes && earlier.length > 2) {
      close(open);
      return undefined;
    }
    const points = [...earlier, start.position];
    selecting.lasso = { mode, points };
    let dragged = false;
    return {
      move(pointer) {
        dragged ||= isDrag(start, pointer);
        if (!dragged) return;
        for (const { position } of pointersOf(open, pointer)) {
          if (points.length < MAX_POINTS && !isNear(open, points.at(-1), position, SPACING))
            points.push(position);
        }
        selecting.lasso = { mode, points };
      },
      end({ position }) {
        if (dragged && (!begun || isNear(open, points[0], position, CLOSING_DISTANCE))) close(open);
      },
      cancel: () => (selecting.lasso = undefined),
    };
  },

  key(open, event) {
    const { lasso } = selecting;
    if (!lasso) return nudgeSelection(open, event);
    if (event.key === 'Enter') close(open);
    else if (event.key === 'Escape') selecting.lasso = undefined;
    else if (!isDeleteKey(event)) return false;
    else
      selecting.lasso =
        lasso.points.length > 1 ? { ...lasso, points: lasso.points.slice(0, -1) } : undefined;
    return true;
  },
};
