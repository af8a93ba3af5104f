import { z } from 'zod';
import { remember } from '../../../platform/remember.svelte';
import { BRUSHES, MAX_BRUSH_SIZE } from './settings.svelte';

const percentage = z.number().min(0).max(100);

const brushSchema = z.object({
  size: z.number().min(1).max(MAX_BRUSH_SIZE),
  hardness: percentage,
  opacity: percentage,
  pressure: z.enum(['size', 'opacity', 'both', 'none']),
});

export async function rememberBrushes(): Promise<void> {
  for (const [tool, brush] of Object.entries(BRUSHES)) await remember(tool, brushSchema, brush);
}
