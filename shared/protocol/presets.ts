import { z } from 'zod';
import { assetReferenceSchema, editSchema, nameSchema } from '../document/value-schemas';
import { problemSchema } from './envelope';
import { grantSchema } from './files';

/** Operations whose files are assets, with the names of those. */
const contentsSchema = z.object({
  operations: z.array(editSchema),
  assets: z.record(assetReferenceSchema, z.object({ name: nameSchema })),
});

const presetSchema = contentsSchema.extend({
  grant: grantSchema,
  name: z.string(),
  description: z.string().optional(),
  /** Whether it is the user's, and not one of Lozenge's. */
  own: z.boolean(),
  /** False if it has a custom kernel that the user has yet to agree to. */
  trusted: z.boolean(),
});
export type Preset = z.output<typeof presetSchema>;

export const PRESET_REQUESTS = {
  'presets.list': {
    input: z.void(),
    output: z.object({ presets: z.array(presetSchema), problems: z.array(problemSchema) }),
  },
  /** False if there is one of that name, and the user keeps it. */
  'presets.save': {
    input: contentsSchema.extend({ name: z.string().min(1).max(80) }),
    output: z.boolean(),
  },
  /** Asks about its custom kernels. */
  'presets.allow': { input: grantSchema, output: z.boolean() },
  /** To the trash. */
  'presets.remove': { input: grantSchema, output: z.void() },
  'presets.showFolder': { input: z.void(), output: z.void() },
} as const;
