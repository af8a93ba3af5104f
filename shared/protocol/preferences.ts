import { z } from 'zod';
import { exportSettingsSchema } from '../files/output/dialog-settings';

export const MIN_GPU_MEGABYTES = 64;

/** What the Preferences window sets. Left out, the adapter and the memory are automatic. */
export const choicesSchema = z.object({
  theme: z.enum(['system', 'light', 'dark']).catch('system'),
  adapter: z.enum(['low-power', 'software']).optional().catch(undefined),
  gpuMegabytes: z.int().min(MIN_GPU_MEGABYTES).optional().catch(undefined),
  /** What an export starts from: the choices for the last one, or `exportDefaults`. */
  exportStart: z.enum(['last', 'defaults']).catch('last'),
  exportDefaults: exportSettingsSchema.catch({}),
});
export type Choices = z.output<typeof choicesSchema>;

const descriptionSchema = z.object({
  choices: choicesSchema,
  scratch: z.object({
    chosen: z.string().optional(),
    /** The system's temporary folder. It also stands in for a chosen one that has a fault. */
    usual: z.string(),
    fault: z.enum(['missing', 'unwritable']).optional(),
  }),
  /** Those for which a flag or a variable was given. */
  overridden: z.array(z.enum(['adapter', 'gpuMegabytes', 'scratchFolder'])),
  needsRestart: z.boolean(),
});
export type PreferencesDescription = z.output<typeof descriptionSchema>;

const key = z.string().regex(/^[a-z][\w.]{0,63}$/);
const MAX_VALUE_LENGTH = 100_000;

export const PREFERENCE_REQUESTS = {
  /** Small values that a page wants back after a restart. */
  'preferences.read': { input: key, output: z.unknown() },
  'preferences.write': {
    input: z.object({
      key,
      value: z.json().refine((value) => JSON.stringify(value).length <= MAX_VALUE_LENGTH),
    }),
    output: z.void(),
  },
  'preferences.describe': { input: z.void(), output: descriptionSchema },
  'preferences.choose': { input: choicesSchema, output: z.void() },
  /** Asks in a native dialog, since a page may not name a path. */
  'preferences.chooseScratch': { input: z.void(), output: z.void() },
  'preferences.resetScratch': { input: z.void(), output: z.void() },
  /** The editor's page must have kept its documents before it asks. */
  'preferences.restart': { input: z.void(), output: z.void() },
} as const;

export const PREFERENCE_EVENTS = {
  'preferences.changed': z.void(),
  'preferences.restartWanted': z.void(),
} as const;
