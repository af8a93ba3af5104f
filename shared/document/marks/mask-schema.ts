import { z } from 'zod';
import { fractionSchema, pointSchema, matrixSchema } from '../value-schemas';
import { paintSchemasWith } from './paint-schema';
import { PART_KINDS, isShape } from './parts';
import { placedSchema } from './placed';
import { COMBINE_MODES, MAX_MASK_PARTS, type Mask, type MaskPart } from './mask';

const mode = z.enum(COMBINE_MODES);

export const { paintSchema, spotSchema } = paintSchemasWith(
  z.lazy((): z.ZodType<Mask> => maskSchema),
);

const part = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('paint'), paint: paintSchema, offset: pointSchema }),
  z.strictObject({
    kind: z.literal('placed'),
    mask: z.lazy(() => maskSchema),
    matrix: matrixSchema,
  }),
  ...Object.entries(PART_KINDS).map(([kind, { fields }]) =>
    z.strictObject({ kind: z.literal(kind), ...(isShape({ kind }) && { mode }), ...fields }),
  ),
]) as z.ZodType<MaskPart>;

export const maskSchema: z.ZodType<Mask> = z.strictObject({
  base: fractionSchema,
  parts: z.array(part).max(MAX_MASK_PARTS),
});

export const placedMaskSchema = placedSchema.extend({ shape: maskSchema });
