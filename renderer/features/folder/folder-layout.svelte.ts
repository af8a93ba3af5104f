import { z } from 'zod';
import { remember } from '../../platform/remember.svelte';
import { ORDERS } from './arranging';

export const CELL_SIDES = { min: 120, max: 360 } as const;

/** How any folder is shown. */
class FolderLayout {
  order = $state<keyof typeof ORDERS>('time');
  reversed = $state(false);
  cellSide = $state(180);
  filmstrip = $state(true);
}

export const folderLayout = new FolderLayout();

export function rememberFolderLayout(): Promise<void> {
  const schema = z.object({
    order: z.enum(Object.keys(ORDERS)),
    reversed: z.boolean(),
    cellSide: z.number().min(CELL_SIDES.min).max(CELL_SIDES.max),
    filmstrip: z.boolean(),
  });
  return remember('folder', schema, folderLayout);
}
