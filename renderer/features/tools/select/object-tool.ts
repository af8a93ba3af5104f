import ScanSearch from '@lucide/svelte/icons/scan-search';
import { UserError } from '@shared/base/errors';
import { MAX_HINT_POINTS } from '@shared/document/marks/parts/object';
import { correctObject, openObject, selectObject } from '@shared/editing/masks/select-object';
import { inTurn, isWorking } from '../../../editor/in-turn';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { storingFor } from '../../masks/part-actions';
import { isDrag } from '../pointers';
import type { Tool, ToolDrag, ToolPointer } from '../tool';
import { between } from './marquee-tools';
import ObjectOptions from './ObjectOptions.svelte';
import ObjectOverlay from './ObjectOverlay.svelte';
import { MODE_HINT, modeOf, nudgeSelection, selecting, selectNone } from './selecting.svelte';

const LABEL = 'Object Select';
/** In CSS pixels. */
const STROKE_RADIUS = 4;

function dragBox(open: OpenDocument, start: ToolPointer): ToolDrag {
  const mode = modeOf(start.event);
  return {
    move(pointer) {
      if (!selecting.marquee && !isDrag(start, pointer)) return;
      selecting.marquee = {
        kind: 'rectangle',
        rect: between(start.position, pointer.position, false),
      };
    },
    end() {
      const box = selecting.marquee;
      if (!box) return void (mode === 'replace' && selectNone(open));
      inTurn(
        open,
        async (plan, planner) => {
          const hints = { rect: box.rect, strokes: [] };
          open.edit(LABEL, await selectObject(storingFor(open, planner), plan, hints, mode));
        },
        // It stays while the object is looked for.
        () => selecting.marquee === box && (selecting.marquee = undefined),
      );
    },
    cancel: () => (selecting.marquee = undefined),
  };
}

function dragStroke(open: OpenDocument, start: ToolPointer): ToolDrag {
  const mode = modeOf(start.event);
  const radius = STROKE_RADIUS / open.view.scale;
  let stroke = (selecting.hint = { points: [start.position], radius, keeps: mode !== 'subtract' });
  return {
    move({ position }) {
      const { points } = stroke;
      const last = points.at(-1) ?? position;
      const hasMoved = Math.hypot(position.x - last.x, position.y - last.y) > radius;
      if (hasMoved && points.length < MAX_HINT_POINTS) {
        stroke = selecting.hint = { ...stroke, points: [...points, position] };
      }
    },
    end: () =>
      inTurn(
        open,
        async (plan, planner) => {
          const [storing, begun] = [storingFor(open, planner), openObject(open.document)];
          if (!begun && !stroke.keeps && !open.document.selection) {
            throw new UserError(
              'cannot-apply',
              'First draw a box around the object, or a stroke on it.',
            );
          }
          const change = begun
            ? correctObject(storing, plan, begun, stroke)
            : selectObject(storing, plan, { strokes: [{ ...stroke, keeps: true }] }, mode);
          open.edit(LABEL, await change);
        },
        () => selecting.hint === stroke && (selecting.hint = undefined),
      ),
    cancel: () => (selecting.hint = undefined),
  };
}

export const objectTool: Tool = {
  command: 'tool.selectObject',
  icon: ScanSearch,
  options: ObjectOptions,
  overlay: ObjectOverlay,
  cursor: (open) => (isWorking(open) ? 'progress' : 'crosshair'),
  hint(open) {
    if (selecting.objectBy === 'strokes')
      return 'Draw on the object. With Alt, draw on what is not part of it.';
    return openObject(open.document)
      ? 'To correct it, choose Strokes.'
      : `Drag a box around an object. ${MODE_HINT}`;
  },
  key: nudgeSelection,
  press(open, start) {
    selecting.marquee = undefined;
    return (selecting.objectBy === 'box' ? dragBox : dragStroke)(open, start);
  },
};
