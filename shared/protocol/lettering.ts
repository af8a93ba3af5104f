import { z } from 'zod';
import { pointSchema, rectSchema } from '../document/value-schemas';
import { layoutSchema } from '../imaging/lettering/layout';
import { letteringSchema } from '../imaging/lettering/lettering';
import { bytesSchema, sourceDescriptionSchema } from './images';

/** The worker answers these, and main passes them through for the window. */
export const LETTERING_REQUESTS = {
  'lettering.families': { input: z.void(), output: z.array(z.string()).readonly() },
  'lettering.family': {
    input: letteringSchema.shape.font,
    output: z.object({ name: z.string(), weights: z.array(z.number()) }),
  },
  'lettering.layout': { input: letteringSchema, output: layoutSchema },
  'lettering.describe': {
    input: letteringSchema,
    output: z.object({ source: sourceDescriptionSchema, ...pointSchema.shape, frame: rectSchema }),
  },
  /** It names the text again, so that it does not matter if the worker has forgotten it. */
  'lettering.read': {
    input: z.object({
      lettering: letteringSchema,
      rect: rectSchema,
      frame: z.int().min(0),
      step: z.int().min(1),
    }),
    output: bytesSchema,
  },
} as const;
