import { z } from 'zod';
import { noticeSchema } from './envelope';
import { assetReferenceSchema, sizeSchema } from '../document/value-schemas';
import { documentSchema } from '../document/schema';
import { WRITABLE_FORMATS } from '../files/formats/formats';
import { MAX_OUTPUTS } from '../files/output/export-outputs';
import { OutputOptions } from '../files/output/options';
import { outputSizeSchema } from '../files/output/output-size';
import { chosenFileSchema, grantSchema } from './files';

export const renderingSchema = z.object({
  document: documentSchema,
  /** By default, the document's own. */
  size: z.union([outputSizeSchema, sizeSchema]).optional(),
  // The document says how many frames there are.
  options: OutputOptions.omit({ frames: true }),
});

/** A document, and how to make a file of it. */
export type Rendering = z.output<typeof renderingSchema>;

export const encodedSchema = z.object({
  bytes: z.int(),
  notices: z.array(noticeSchema),
  /** For a layered file: whether any part of a layer became pixels or was left out. */
  flattened: z.boolean().optional(),
});
export type Encoded = z.output<typeof encodedSchema>;

export const writeOutcomeSchema = z.union([encodedSchema, z.enum(['cancelled', 'elsewhere'])]);

/** Encodes without writing. The reference names the result, decoded again, until it is released. */
export const PREVIEW_REQUEST = {
  input: renderingSchema,
  output: encodedSchema.extend({ reference: assetReferenceSchema }),
  progress: z.number(),
} as const;

export const SAVING_REQUESTS = {
  /** Shows the Save dialog, with the first format suggested. Gives nothing if the user cancels. */
  'saving.chooseDestination': {
    input: z.object({
      title: z.string().max(200),
      name: z.string().max(4096),
      formats: z.array(z.enum(WRITABLE_FORMATS.map(({ name }) => name))).min(1),
      beside: grantSchema.optional(),
    }),
    output: chosenFileSchema.optional(),
  },
  /** Asks for a folder, and gives a file in it for each name. Gives none if the user cancels. */
  'saving.chooseExportFiles': {
    input: z.object({
      names: z.array(z.string().max(4096)).min(1).max(MAX_OUTPUTS),
      beside: grantSchema.optional(),
    }),
    output: z.array(chosenFileSchema),
  },
  /** Asks first if that would lose something. The user may cancel, or want it elsewhere. */
  'saving.write': {
    // `own` is for the file that the document came from or was saved to.
    input: renderingSchema.extend({
      grant: grantSchema,
      own: z.boolean().optional(),
      /** The file whose date `keepDates` keeps. */
      source: grantSchema.optional(),
    }),
    output: writeOutcomeSchema,
    progress: z.number(),
  },
  /** Whether the file is still as it was when it was opened or last written. */
  'saving.isUnchanged': { input: z.object({ grant: grantSchema }), output: z.boolean() },
  'saving.preview': PREVIEW_REQUEST,
} as const;
