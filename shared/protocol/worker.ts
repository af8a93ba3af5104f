// What main may ask of the worker. Paths appear only here, where no page can put them.
import { z } from 'zod';
import { assetReferenceSchema } from '../document/value-schemas';
import { packedHistorySchema } from '../files/project/packed-history';
import { CLIPBOARD_REQUESTS, copySchema } from './clipboard';
import { FOLDER_WORK } from './folder';
import { bytesSchema, decodedImageSchema, IMAGE_REQUESTS, windowChecksSchema } from './images';
import { kernelSchema, openedProjectSchema } from './projects';
import { BAKE_REQUEST, layeredFileSchema } from './layers';
import { LETTERING_REQUESTS } from './lettering';
import { encodedSchema, PREVIEW_REQUEST, renderingSchema } from './saving';
import { rawLayoutSchema } from './volumes';

/** `own` says that the document was opened from this file, or last saved to it. */
const writingSchema = renderingSchema.extend({ path: z.string(), own: z.boolean().optional() });

export const WORKER_REQUESTS = {
  ...FOLDER_WORK,
  ...IMAGE_REQUESTS,
  'layers.bake': BAKE_REQUEST,
  'layers.read': { input: z.object({ path: z.string() }), output: layeredFileSchema },
  ...LETTERING_REQUESTS,
  /** Copies a picture into the asset store, and decodes it. */
  'images.import': {
    input: z.object({ path: z.string(), windowChecks: windowChecksSchema }),
    output: decodedImageSchema.extend({ reference: assetReferenceSchema }),
  },
  /** `name` is what an error calls the asset. */
  'images.decode': {
    input: z.object({ reference: assetReferenceSchema, name: z.string() }),
    output: decodedImageSchema,
  },
  'clipboard.render': {
    ...CLIPBOARD_REQUESTS['clipboard.copy'],
    input: copySchema.extend({ toSrgb: z.boolean() }),
  },
  'images.drawSample': { input: z.void(), output: bytesSchema },
  /** Unpacks the project's assets into the store. */
  'projects.read': {
    input: z.object({ path: z.string() }),
    output: openedProjectSchema.extend({ kernels: z.array(kernelSchema) }),
    progress: z.number(),
  },
  'projects.write': {
    input: z.object({ path: z.string(), history: packedHistorySchema, withPreview: z.boolean() }),
    output: encodedSchema.extend({ kernels: z.array(kernelSchema) }),
    progress: z.number(),
  },
  'saving.write': {
    input: writingSchema,
    output: encodedSchema,
    progress: z.number(),
  },
  /** Sentences about what that would lose of the file that is there. */
  'saving.losses': { input: writingSchema, output: z.array(z.string()), progress: z.number() },
  'saving.preview': PREVIEW_REQUEST,
  /** Writes the slices at `path` to `target`, as the pages of a TIFF file. */
  'volumes.gather': {
    input: z.object({ path: z.string(), raw: rawLayoutSchema, target: z.string() }),
    output: z.void(),
    progress: z.number(),
  },
} as const;

export type WorkerRequests = typeof WORKER_REQUESTS;
