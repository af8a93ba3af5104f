import { z } from 'zod';
import { sizeSchema } from '../document/value-schemas';
import { MAX_SLICES, RAW_SAMPLES } from '../imaging/volumes/raw-layout';
import { chosenFileSchema, grantSchema, importedFileSchema } from './files';

/** Without it, the path is a folder of slices. */
export const rawLayoutSchema = sizeSchema
  .extend({ slices: z.int().min(1).max(MAX_SLICES), sample: z.enum(RAW_SAMPLES) })
  .optional();

export const VOLUME_REQUESTS = {
  'volumes.choose': { input: z.enum(['folder', 'raw']), output: chosenFileSchema.optional() },
  /** Gathers the slices into one picture of many pages in the asset store. */
  'volumes.import': {
    input: z.object({ grant: grantSchema, raw: rawLayoutSchema }),
    output: importedFileSchema,
    progress: z.number(),
  },
} as const;
