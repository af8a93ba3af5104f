import { z } from 'zod';
import { LAYER_BLEND_MODES } from '../pixels/color/blend-modes';
import { placedMaskSchema } from './marks/mask-schema';
import { CONTENT_KINDS } from './kinds';
import type { Layer } from './layer';
import { allLayers } from './layer-tree';
import { stylingSchema } from './effects/styling';
import { MAX_MASK_FEATHER, type Transform } from './layer-base';
import { assetReferenceSchema, fractionSchema, idSchema } from './value-schemas';
import { nameSchema, pointSchema } from './value-schemas';
import { stepSchema } from './step';

export const MAX_LAYERS = 1000;
export const MAX_STEPS = 1000;

const position = z.strictObject({ x: z.number(), y: z.number() });
const factor = z.number().refine((value) => value !== 0, 'A layer cannot be scaled to nothing');

const transformSchema: z.ZodType<Transform> = z.strictObject({
  centre: position,
  scale: z.strictObject({ x: factor, y: factor }),
  skew: z.number(),
  angle: z.number(),
  shift: position,
});

const base = z.strictObject({
  id: idSchema,
  name: nameSchema,
  visible: z.boolean(),
  locked: z.boolean(),
  clipped: z.boolean(),
  blend: z.enum(LAYER_BLEND_MODES),
  opacity: fractionSchema,
  offset: pointSchema,
  steps: z.array(stepSchema).max(MAX_STEPS),
  mask: z
    .strictObject({
      ...placedMaskSchema.shape,
      enabled: z.boolean(),
      density: fractionSchema,
      feather: z.number().min(0).max(MAX_MASK_FEATHER).optional(),
      stepsBefore: z.int().min(0),
    })
    .optional(),
  transform: transformSchema.optional(),
  remnant: assetReferenceSchema.optional(),
  styling: stylingSchema.optional(),
});

// Each kind's fields are checked against its type where they are declared.
const layerSchema = z.discriminatedUnion('kind', [
  base.extend({ kind: z.literal('adjustment') }),
  base.extend({
    kind: z.literal('group'),
    passThrough: z.boolean(),
    layers: z.lazy((): z.ZodType => z.array(layerSchema)),
  }),
  ...Object.values(CONTENT_KINDS).map(({ fields }) => base.extend(fields)),
]) as z.ZodType<Layer>;

export const layersSchema: z.ZodType<readonly Layer[]> = z
  .array(layerSchema)
  .refine((layers) => allLayers(layers).length <= MAX_LAYERS, `More than ${MAX_LAYERS} layers`);
