import { z } from 'zod';
import { remember } from '../../platform/remember.svelte';
import { layout } from '../../editor/layout.svelte';
import type { Panel } from '../../editor/panel';
import { PANELS } from './panels';

function panelOf(dock: Panel['dock']): z.ZodType<string> {
  // A panel that is no tab costs only its own setting.
  return z
    .enum(PANELS.filter((panel) => panel.dock === dock).map(({ id }) => id))
    .catch(layout[dock]);
}

export function rememberLayout(): Promise<void> {
  const fields = {
    upper: panelOf('upper'),
    lower: panelOf('lower'),
    upperHeight: z.number(),
    upperFixed: z.boolean(),
    histogram: z.boolean(),
  };
  return remember('layout', z.object(fields), layout);
}
