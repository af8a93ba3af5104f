import { z } from 'zod';
import { choicesSchema } from '@shared/protocol/preferences';
import { JsonFile } from './json-file';

const GPU_MODES = ['default', 'vulkan', 'offscreen', 'software'] as const;

const coordinate = z.int().min(-1e6).max(1e6);

/** Each setting falls back on its own, so that one bad value does not cost the others. */
const settingsSchema = z.object({
  /** For a later version that changes the meaning of a setting to go by. */
  version: z.literal(1).catch(1),
  ...choicesSchema.shape,
  scratchFolder: z.string().min(1).optional().catch(undefined),
  recentFiles: z.array(z.string()).catch([]),
  lastFolder: z.string().optional().catch(undefined),
  /** Where several files were last exported to. */
  lastExportFolder: z.string().optional().catch(undefined),
  /** The one that File > Open Folder is showing. */
  openFolder: z.string().optional().catch(undefined),
  window: z
    .object({
      x: coordinate.optional(),
      y: coordinate.optional(),
      width: coordinate.min(1),
      height: coordinate.min(1),
      maximized: z.boolean(),
    })
    .catch({ width: 1280, height: 800, maximized: false }),
  gpu: z
    .object({ mode: z.enum(GPU_MODES), version: z.string(), since: z.number() })
    .optional()
    .catch(undefined),
  /** Kept for the pages, which check what they read. */
  preferences: z.record(z.string(), z.json()).catch({}),
});

export type SettingValues = z.output<typeof settingsSchema>;

export class Settings extends JsonFile<SettingValues> {
  constructor(path: string, onError: (error: unknown) => void) {
    super(path, settingsSchema, onError);
  }
}
