import { z } from 'zod';
import { maskSchema } from './marks/mask-schema';
import { MAX_FPS, MAX_FRAMES, MIN_FPS } from './create';
import type { Document } from './document';
import { FARTHEST_GUIDE, MAX_GUIDES } from './guides';
import { layersSchema } from './layer-schema';
import { assetReferenceSchema, colorSpaceSchema, idSchema, nameSchema } from './value-schemas';
import { rectSchema, sampleFormatSchema } from './value-schemas';

export const documentSchema: z.ZodType<Document> = z.strictObject({
  canvas: z.union([z.literal('layer'), rectSchema]),
  depth: sampleFormatSchema,
  space: colorSpaceSchema,
  layers: layersSchema,
  assets: z.record(assetReferenceSchema, z.strictObject({ name: nameSchema })),
  remnant: assetReferenceSchema.optional(),
  selection: maskSchema.optional(),
  photoLayer: idSchema.optional(),
  guides: z
    .array(
      z.strictObject({
        axis: z.enum(['x', 'y']),
        at: z.number().min(-FARTHEST_GUIDE).max(FARTHEST_GUIDE),
      }),
    )
    .max(MAX_GUIDES)
    .optional(),
  animation: z
    .strictObject({
      frames: z.int().min(1).max(MAX_FRAMES),
      fps: z.number().min(MIN_FPS).max(MAX_FPS),
    })
    .optional(),
});
