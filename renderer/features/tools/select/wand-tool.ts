import Wand from '@lucide/svelte/icons/wand-sparkles';
import { selectShape } from '@shared/document/selection';
import { inTurn, isWorking } from '../../../editor/in-turn';
import type { Tool } from '../tool';
import { modeOf, nudgeSelection, selecting } from './selecting.svelte';
import WandOptions from './WandOptions.svelte';

export const wandTool: Tool = {
  command: 'tool.wand',
  icon: Wand,
  options: WandOptions,
  cursor: (open) => (isWorking(open) ? 'progress' : 'crosshair'),
  hint: () => 'Click a colour.',
  key: nudgeSelection,
  press(open, { position, event }) {
    const mode = modeOf(event);
    const find = selecting.wand.finder(open.layer.id, position);
    inTurn(open, async (plan, planner) => {
      const shape = await find(plan, planner);
      open.edit('Magic Wand', (document) => selectShape(document, shape, mode, plan));
    });
    return undefined;
  },
};
