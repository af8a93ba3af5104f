import Pipette from '@lucide/svelte/icons/pipette';
import type { Point } from '@shared/base/geometry/rect';
import { pickColor } from '@shared/editing/paint/picked-color';
import type { OpenDocument } from '../../../editor/open-document.svelte';
import { colors } from '../color/colors.svelte';
import { inTurn } from '../../../editor/in-turn';
import type { Tool, ToolDrag, ToolPointer } from '../tool';

/** Picks for as long as the button is held. Points that are passed while a read waits are skipped. */
export function pickingDrag(
  open: OpenDocument,
  start: ToolPointer,
  role: 'foreground' | 'background' = 'foreground',
): ToolDrag {
  const before = colors[role];
  let wanted: Point | undefined;
  let cancelled = false;
  const move = ({ position }: ToolPointer): void => {
    const waiting = wanted !== undefined;
    wanted = position;
    if (waiting) return;
    inTurn(open, async (plan, { engine }) => {
      const point = wanted ?? position;
      wanted = undefined;
      const color = await pickColor(engine, plan, point);
      if (color && !cancelled) colors[role] = color;
    });
  };
  move(start);
  return {
    cursor: 'crosshair',
    move,
    cancel() {
      cancelled = true;
      colors[role] = before;
    },
  };
}

export const eyedropperTool: Tool = {
  command: 'tool.eyedropper',
  icon: Pipette,
  cursor: () => 'crosshair',
  hint: () => 'Click to pick the foreground colour, or Alt-click for the background colour.',
  press: (open, pointer) =>
    pickingDrag(open, pointer, pointer.event.altKey ? 'background' : 'foreground'),
};
