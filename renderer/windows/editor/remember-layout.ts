import { z } from 'zod';
import { remember } from '../../platform/remember.svelte';
import { layout } from '../../editor/layout.svelte';
import type { Panel } from '../../editor/panel';
import { PANELS } from './panels';

function panelOf(dock: Panel['dock']): z.ZodType<string> {
  return z.enum(PANELS.filter((panel) => panel.dock === dock).map(({ id }) => id));
}

export function rememberLayout(): Promise<void> {
  const fields = { upper: panelOf('upper'), lower: panelOf('lower'), upperHeight: z.number() };
  return remember('layout', z.object(fields), layout);
}
