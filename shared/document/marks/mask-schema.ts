import { z } from 'zod';
import { assetReferenceSchema, fractionSchema, pointSchema, matrixSchema } from '../value-schemas';
import { coordinateSchema, MAX_POINTS, paintSchemasWith } from './paint-schema';
import { positionSchema, tilesSchema } from './paint-schema';
import { placedSchema } from './placed';
import { COMBINE_MODES, MAX_FEATHER, MAX_MASK_PARTS, type Mask } from './mask';

const rect = positionSchema.extend({
  width: coordinateSchema.min(0),
  height: coordinateSchema.min(0),
});
const mode = z.enum(COMBINE_MODES);

export const { paintSchema, spotSchema } = paintSchemasWith(
  z.lazy((): z.ZodType<Mask> => maskSchema),
);

const part = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.enum(['rectangle', 'ellipse']), mode, rect }),
  z.strictObject({
    kind: z.literal('polygon'),
    mode,
    points: z.array(positionSchema).max(MAX_POINTS),
  }),
  z.strictObject({
    kind: z.literal('image'),
    mode,
    source: assetReferenceSchema,
    offset: pointSchema,
    outside: fractionSchema.optional(),
  }),
  z.strictObject({ kind: z.literal('tiles'), mode, tiles: tilesSchema, offset: pointSchema }),
  z.strictObject({ kind: z.literal('paint'), paint: paintSchema, offset: pointSchema }),
  z.strictObject({
    kind: z.literal('placed'),
    mask: z.lazy(() => maskSchema),
    matrix: matrixSchema,
  }),
  z.strictObject({ kind: z.literal('invert') }),
  z.strictObject({ kind: z.literal('feather'), radius: z.number().min(0).max(MAX_FEATHER) }),
]);

export const maskSchema: z.ZodType<Mask> = z.strictObject({
  base: fractionSchema,
  parts: z.array(part).max(MAX_MASK_PARTS),
});

export const placedMaskSchema = placedSchema.extend({ shape: maskSchema });
