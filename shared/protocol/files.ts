import { z } from 'zod';
import { assetReferenceSchema } from '../document/value-schemas';
import { bytesSchema, decodedImageSchema, windowChecksSchema } from './images';

/** Stands for a path that the user chose. One path always has the same grant. */
export const grantSchema = z.uuid();

export const chosenFileSchema = z.object({
  grant: grantSchema,
  name: z.string(),
  /** For showing only: no request takes a path. */
  path: z.string(),
});

export type ChosenFile = z.output<typeof chosenFileSchema>;

export const importedFileSchema = decodedImageSchema.extend({
  reference: assetReferenceSchema,
  name: z.string(),
});

export type ImportedFile = z.output<typeof importedFileSchema>;

export const FILE_REQUESTS = {
  /** Shows the Open dialog. The list is empty if the user cancels. */
  'files.chooseImages': {
    input: z.object({ title: z.string().max(200), multiple: z.boolean() }),
    output: z.array(chosenFileSchema),
  },
  /** Copies a file into the asset store, so that later changes to it do not matter. */
  'files.import': {
    // A file that is only used in a document, as a layer or a source, is nothing to save over.
    input: z.object({
      grant: grantSchema,
      asDocument: z.boolean().optional(),
      windowChecks: windowChecksSchema,
    }),
    output: importedFileSchema,
  },
  'files.importSample': { input: z.void(), output: importedFileSchema },
  'files.addRecent': { input: z.object({ grant: grantSchema }), output: z.void() },
  /** Asks for a file that is not a picture, such as a LUT, and copies it into the asset store. */
  'files.chooseAsset': {
    input: z.object({ title: z.string().max(200), extensions: z.array(z.string().max(20)) }),
    output: z.object({ reference: assetReferenceSchema, name: z.string() }).optional(),
  },
  'files.readAsset': {
    input: z.object({ reference: assetReferenceSchema }),
    output: z.object({ name: z.string(), bytes: bytesSchema }),
  },
} as const;
