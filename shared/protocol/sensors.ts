import { z } from 'zod';
import { rectSchema, sizeSchema } from '../document/value-schemas';
import type { LensProfile } from '../pixels/lens-profile';
import { RAW_LOOKS, type Sensor } from '../pixels/sensor';

const numbers = z.array(z.number());
const perColor = z.tuple([z.number(), z.number(), z.number(), z.number()]);

export const sensorSchema: z.ZodType<Sensor> = z.object({
  area: rectSchema,
  crop: rectSchema,
  flip: z.int(),
  aspect: z.number(),
  stored: sizeSchema,
  pattern: sizeSchema.extend({ colors: numbers, blacks: numbers }).optional(),
  colorCount: z.int(),
  white: z.number(),
  asShot: perColor,
  daylight: perColor,
  toRgb: z.tuple([perColor, perColor, perColor]),
  baseline: z.number(),
  shading: sizeSchema.extend({ gains: numbers }).optional(),
  look: z.enum(RAW_LOOKS),
});

export const lensProfileSchema: z.ZodType<LensProfile> = z.object({
  landing: z.tuple([numbers, numbers, numbers]),
  gain: numbers,
  falloff: numbers,
});
