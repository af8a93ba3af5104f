import { z } from 'zod';
import { assetReferenceSchema } from '../value-schemas';

export const MAX_POINTS = 100_000;
export const MAX_COORDINATE = 2 ** 24;

export const coordinateSchema = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE);
export const positionSchema = z.strictObject({ x: coordinateSchema, y: coordinateSchema });
export const boxSchema = positionSchema.extend({
  width: coordinateSchema.min(0),
  height: coordinateSchema.min(0),
});
export const tilesSchema = z.record(
  z.string().regex(/^-?\d{1,5},-?\d{1,5}$/),
  assetReferenceSchema,
);
