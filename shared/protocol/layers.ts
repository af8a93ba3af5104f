import { z } from 'zod';
import { noticeSchema } from './envelope';
import { assetReferenceSchema } from '../document/value-schemas';
import { documentSchema } from '../document/schema';
import { grantSchema } from './files';

/** The notices say what was rasterised or left out. */
export const layeredFileSchema = z.object({
  document: documentSchema,
  notices: z.array(noticeSchema),
});

/** Renders a document to a new lossless asset, at its own depth and in its own profile. */
export const BAKE_REQUEST = {
  input: documentSchema,
  output: assetReferenceSchema,
  progress: z.number(),
} as const;

export const LAYER_REQUESTS = {
  'layers.bake': BAKE_REQUEST,
  /** Reads a Photoshop or OpenRaster file, whose layers go into the asset store. */
  'layers.open': { input: z.object({ grant: grantSchema }), output: layeredFileSchema },
} as const;
