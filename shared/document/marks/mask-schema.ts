import { z } from 'zod';
import { isAffine, keepsGrid } from '../../base/geometry/affine';
import type { Matrix3 } from '../../base/geometry/matrix';
import { assetReferenceSchema, fractionSchema, pointSchema, matrixSchema } from '../value-schemas';
import { coordinateSchema, MAX_POINTS, paintSchemaWith } from './paint-schema';
import { positionSchema, tilesSchema } from './paint-schema';
import { COMBINE_MODES, MAX_FEATHER, MAX_MASK_PARTS, type Mask } from './mask';

const rect = positionSchema.extend({
  width: coordinateSchema.min(0),
  height: coordinateSchema.min(0),
});
const mode = z.enum(COMBINE_MODES);

function isGridTurn(matrix: Matrix3): boolean {
  return isAffine(matrix) && keepsGrid(matrix);
}

export const paintSchema = paintSchemaWith(z.lazy(() => maskSchema));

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
  z.strictObject({ kind: z.literal('invert') }),
  z.strictObject({
    kind: z.literal('turn'),
    matrix: matrixSchema.refine(isGridTurn, 'A mask can only be turned by quarters'),
  }),
  z.strictObject({ kind: z.literal('feather'), radius: z.number().min(0).max(MAX_FEATHER) }),
]);

export const maskSchema: z.ZodType<Mask> = z.strictObject({
  base: fractionSchema,
  parts: z.array(part).max(MAX_MASK_PARTS),
});

export const placedMaskSchema = z.strictObject({ shape: maskSchema, placement: matrixSchema });
