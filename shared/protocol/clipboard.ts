import { z } from 'zod';
import { assetReferenceSchema, documentSchema } from '../document/schema';
import { importedFileSchema } from './files';

export const CLIPBOARD_REQUESTS = {
  /** Renders a document to the clipboard. Pasted, it will have the reference that is returned. */
  'clipboard.copy': { input: documentSchema, output: assetReferenceSchema, progress: z.number() },
  /** Undefined if the clipboard holds no picture. */
  'clipboard.paste': { input: z.void(), output: importedFileSchema.optional() },
} as const;
