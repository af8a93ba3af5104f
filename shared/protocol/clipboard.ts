import { z } from 'zod';
import { assetReferenceSchema } from '../document/value-schemas';
import { documentSchema } from '../document/schema';
import { importedFileSchema } from './files';

export const copySchema = z.object({ document: documentSchema, frame: z.int().min(0) });

export const CLIPBOARD_REQUESTS = {
  /** Renders one frame to the clipboard. Pasted, it will have the reference that is returned. */
  'clipboard.copy': { input: copySchema, output: assetReferenceSchema, progress: z.number() },
  /** Undefined if the clipboard holds no picture. */
  'clipboard.paste': { input: z.void(), output: importedFileSchema.optional() },
} as const;
