import type { Workspace } from '../../editor/workspace.svelte';
import type { CommandHandlers } from '../../platform/commands.svelte';
import { cycleShape } from '../../features/tools/shape/shape-style';
import { shapeTool } from '../../features/tools/shape/shape-tool';
import { toolbox, TOOLS } from '../../features/tools/toolbox.svelte';
import { ANIMATION_COMMANDS } from '../../features/timeline/animation-commands';
import { CANVAS_COMMANDS, newDocument } from '../../features/canvas/canvas-commands';
import { forDocument } from '../../editor/for-document';
import { HISTORY_COMMANDS } from './history-commands';
import { EFFECT_COMMANDS } from '../../features/effects/effect-commands';
import { LAYER_COMMANDS } from '../../features/layers/layer-commands';
import { MASK_COMMANDS } from '../../features/layers/mask-commands';
import { OPERATION_COMMANDS } from '../../features/operations/operation-commands';
import { PAINT_COMMANDS } from '../../features/tools/paint-commands';
import { PATH_COMMANDS } from '../../features/tools/pen/path-commands';
import { SELECT_COMMANDS } from '../../features/tools/select-commands';
import { VIEW_COMMANDS } from '../../features/viewport/view-commands';

export function editorCommands(workspace: Workspace): CommandHandlers {
  const hasTabs = (): boolean => workspace.tabs.some((open) => open !== workspace.active);
  return {
    'file.new': { run: () => newDocument(workspace) },
    'view.nextDocument': { run: () => workspace.cycle(1), enabled: hasTabs },
    'view.previousDocument': { run: () => workspace.cycle(-1), enabled: hasTabs },
    ...forDocument(workspace, {
      ...HISTORY_COMMANDS,
      ...OPERATION_COMMANDS,
      ...ANIMATION_COMMANDS,
      ...LAYER_COMMANDS,
      ...EFFECT_COMMANDS,
      ...MASK_COMMANDS,
      ...CANVAS_COMMANDS,
      ...PAINT_COMMANDS,
      ...PATH_COMMANDS,
      ...SELECT_COMMANDS,
      ...VIEW_COMMANDS,
      'shape.next': {
        run(open) {
          if (toolbox.active === shapeTool) cycleShape(open);
          toolbox.active = shapeTool;
        },
      },
      ...Object.fromEntries(
        TOOLS.map((tool) => [tool.command, { run: () => toolbox.choose(tool) }]),
      ),
    }),
  };
}
