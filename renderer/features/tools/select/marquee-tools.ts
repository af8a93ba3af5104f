import CircleDashed from '@lucide/svelte/icons/circle-dashed';
import SquareDashed from '@lucide/svelte/icons/square-dashed';
import type { Point, Rect } from '@shared/base/geometry/rect';
import { isDrag } from '../pointers';
import type { Tool } from '../tool';
import ModeOptions from './ModeOptions.svelte';
import {
  MODE_HINT,
  modeOf,
  nudgeSelection,
  select,
  selecting,
  selectNone,
} from './selecting.svelte';
import ShapeOutline from './ShapeOutline.svelte';

/** On whole pixels, so that a rectangle's edge is sharp. */
export function between(from: Point, to: Point, square: boolean): Rect {
  const [x, y] = [Math.round(from.x), Math.round(from.y)];
  const [dx, dy] = [Math.round(to.x) - x, Math.round(to.y) - y];
  const longer = Math.max(Math.abs(dx), Math.abs(dy));
  const [width, height] = square ? [longer, longer] : [Math.abs(dx), Math.abs(dy)];
  return { x: dx < 0 ? x - width : x + 0, y: dy < 0 ? y - height : y + 0, width, height };
}

function marquee(
  kind: 'rectangle' | 'ellipse',
  label: string,
  even: string,
): Omit<Tool, 'command' | 'icon'> {
  return {
    options: ModeOptions,
    overlay: ShapeOutline,
    cursor: () => 'crosshair',
    hint: () => `Drag to select. ${MODE_HINT} Shift during the drag makes a ${even}.`,
    key: nudgeSelection,
    press(open, start) {
      const mode = modeOf(start.event);
      // A Shift that chose to add does not also square the shape, until it is pressed again.
      let shiftIsFree = !start.event.shiftKey || !open.document.selection;
      return {
        move(pointer) {
          const { position, event } = pointer;
          shiftIsFree ||= !event.shiftKey;
          if (!selecting.marquee && !isDrag(start, pointer)) return;
          selecting.marquee = {
            kind,
            rect: between(start.position, position, shiftIsFree && event.shiftKey),
          };
        },
        end() {
          const shape = selecting.marquee;
          selecting.marquee = undefined;
          if (shape) select(open, label, shape, mode);
          else if (mode === 'replace') selectNone(open);
        },
        cancel: () => (selecting.marquee = undefined),
      };
    },
  };
}

export const rectangleTool: Tool = {
  command: 'tool.selectRectangle',
  icon: SquareDashed,
  ...marquee('rectangle', 'Rectangle Select', 'square'),
};

export const ellipseTool: Tool = {
  command: 'tool.selectEllipse',
  icon: CircleDashed,
  ...marquee('ellipse', 'Ellipse Select', 'circle'),
};
