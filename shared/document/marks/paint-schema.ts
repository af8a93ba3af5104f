import { z } from 'zod';
import { fractionSchema, idSchema, matrixSchema, pointSchema, rectSchema } from '../value-schemas';
import { coordinateSchema, MAX_POINTS, positionSchema, tilesSchema } from './coordinates';
import type { Mask } from './mask';
import { GRADIENT_SHAPES, type Paint, type Spot } from './paint';

const color = z.tuple([z.number(), z.number(), z.number(), fractionSchema]);
const pathPoint = z.tuple([
  coordinateSchema,
  coordinateSchema,
  coordinateSchema.min(0),
  fractionSchema,
]);

const path = z.strictObject({
  points: z.array(pathPoint).min(1).max(MAX_POINTS),
  hardness: fractionSchema,
});

const copyInk = z.strictObject({ kind: z.enum(['clone', 'heal']), offset: pointSchema });

const ink = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('color'), color }),
  z.strictObject({ kind: z.literal('erase') }),
  copyInk,
  z.strictObject({
    kind: z.literal('gradient'),
    shape: z.enum(GRADIENT_SHAPES),
    from: positionSchema,
    to: positionSchema,
    colors: z.tuple([color, color]),
  }),
]);

/** Masks hold paint, and strokes hold masks, so the two schemas are tied together in one place. */
export function paintSchemasWith(mask: z.ZodType<Mask>): {
  paintSchema: z.ZodType<Paint>;
  spotSchema: z.ZodType<Spot>;
} {
  const stroke = z.strictObject({
    id: idSchema,
    ink,
    opacity: fractionSchema,
    path: path.optional(),
    limit: mask.optional(),
    area: rectSchema,
    toDocument: matrixSchema,
  });
  const paintSchema = z.strictObject({
    color: tilesSchema,
    erased: tilesSchema,
    strokes: z.array(stroke).max(10_000),
    extent: rectSchema.optional(),
  });
  const spotSchema = stroke.extend({
    ink: copyInk,
    path,
    placement: matrixSchema,
    ground: rectSchema,
    extent: rectSchema.optional(),
  });
  return { paintSchema, spotSchema };
}
