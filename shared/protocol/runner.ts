// What passes between main and the runner, which holds the Batch window's runs.
import { z } from 'zod';
import { BATCH_OPTIONS } from '../files/batch/options';
import { shapeOf } from '../files/options/schemas';
import { BATCH_REQUESTS, reportSchema } from './batch';
import { RENDER_REQUESTS } from './render';

const paths = z.array(z.string()).readonly();

const jobSchema = z.object({
  ...shapeOf(BATCH_OPTIONS),
  paths,
  destination: z.string(),
  /** As in a recipe file. */
  recipe: z.string(),
  only: paths.optional(),
});
export type SentJob = z.output<typeof jobSchema>;

export const RUNNER_REQUESTS = {
  /** A dry run, which may go on beside others. */
  'run.list': { input: jobSchema, output: reportSchema },
  /** The one run that `run.control` acts on. */
  'run.start': {
    input: jobSchema,
    output: z.object({ report: reportSchema, cancelled: z.boolean() }),
    progress: BATCH_REQUESTS['batch.run'].progress,
  },
  'run.control': BATCH_REQUESTS['batch.control'],
  'files.merge': RENDER_REQUESTS['files.merge'],
  'sheet.columns': { input: z.string(), output: BATCH_REQUESTS['batch.columns'].output },
  'file.preview': RENDER_REQUESTS['file.preview'],
  'file.sample': RENDER_REQUESTS['file.sample'],
} as const;

export type RunnerRequests = typeof RUNNER_REQUESTS;

/** What the runner asks of main. */
export const DESKTOP_REQUESTS = {
  /** `real` is where the original's bytes are. If it fails, the original is not replaced. */
  'original.trash': {
    input: z.object({ original: z.string(), real: z.string() }),
    output: z.void(),
  },
} as const;
