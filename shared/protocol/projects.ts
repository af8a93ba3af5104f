import { z } from 'zod';
import { noticeSchema } from './envelope';
import { packedHistorySchema } from '../files/project/packed-history';
import { grantSchema } from './files';
import { writeOutcomeSchema } from './saving';

export const kernelSchema = z.object({
  reference: z.string(),
  name: z.string(),
  enabled: z.boolean(),
});

export const openedProjectSchema = z.object({
  history: packedHistorySchema,
  notices: z.array(noticeSchema),
});

export const PROJECT_REQUESTS = {
  /** Asks about any kernels from elsewhere, and gives nothing if the user then cancels. */
  'projects.open': {
    input: z.object({ grant: grantSchema }),
    output: openedProjectSchema.extend({ refusedKernels: z.array(z.string()) }).optional(),
    progress: z.number(),
  },
  /** Asks first, as `saving.write` does. */
  'projects.save': {
    input: z.object({
      grant: grantSchema,
      own: z.boolean().optional(),
      history: packedHistorySchema,
    }),
    output: writeOutcomeSchema,
    progress: z.number(),
  },
} as const;
