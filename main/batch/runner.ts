// The entry of the process that holds the Batch window's runs.
import type { BatchProgress, BatchReport, FileResult } from '@shared/files/batch/report';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { cellOf, type FieldValues } from '@shared/files/fields/values';
import { withDefaults } from '@shared/files/options/declaration';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { DESKTOP_REQUESTS, RUNNER_REQUESTS } from '@shared/protocol/runner';
import type { RunnerRequests, SentJob } from '@shared/protocol/runner';
import type { Handlers } from '@shared/protocol/responder';
import { readSheet } from '../jobs/fields/read-sheet';
import { connectToParent, exitSoon } from '../system/processes/connection';
import { IdlePool } from './idle-pool';
import { ProcessPool } from './process-pool';
import { BatchRun, type RunHooks } from './run';

const UPDATE_MILLISECONDS = 100;

/** For a thumbnail, a preview and a sample at once. */
const previews = new IdlePool(3);
/** By input, as last planned, so that a preview has the index and the row that a run would give it. */
const fieldsOf = new Map<string, FieldValues | undefined>();
let current: BatchRun | undefined;

function createRun(sent: SentJob, hooks?: RunHooks): BatchRun {
  const job = { ...withDefaults(BATCH_OPTIONS, sent), recipe: recipeFromText(sent.recipe) };
  const pool = new ProcessPool(job.jobs);
  if (!job.dryRun) pool.warmUp();
  return new BatchRun(job, pool, {
    ...hooks,
    onPlanned: (files) => files.forEach(({ input, fields }) => fieldsOf.set(input.path, fields)),
  });
}

function complete(run: BatchRun, signal: AbortSignal): Promise<BatchReport> {
  signal.addEventListener('abort', () => run.cancel(), { once: true });
  return run.run();
}

const handlers: Handlers<RunnerRequests> = {
  'run.list': (job, { signal }) => complete(createRun({ ...job, dryRun: true }), signal),

  async 'run.start'(job, call) {
    const results: FileResult[] = [];
    let latest: BatchProgress | undefined;
    const run = (current = createRun(job, {
      beforeReplacing: (original, real) => caller.request('original.trash', { original, real }),
      onResult: (result) => results.push(result),
      onProgress: (progress) => (latest = progress),
    }));
    // Ten thousand small files would otherwise flood the page with messages.
    const updates = setInterval(() => {
      if (latest) call.progress({ progress: latest, results: results.splice(0) });
      latest = undefined;
    }, UPDATE_MILLISECONDS);
    try {
      return { report: await complete(run, call.signal), cancelled: run.cancelled };
    } finally {
      clearInterval(updates);
      current = undefined;
    }
  },

  'files.merge'(job, { signal, progress: onProgress }) {
    const pool = new ProcessPool(1);
    return pool.run('files.merge', job, { signal, onProgress }).finally(() => pool.close());
  },

  'run.control': (action) => current?.[action](),
  async 'sheet.columns'(path) {
    const { columns, rows } = await readSheet(path);
    const exampleOf = (name: string): string =>
      cellOf(
        rows.find((row) => cellOf(row, name)?.text),
        name,
      )?.text ?? '';
    return columns.filter(Boolean).map((name) => ({ name, example: exampleOf(name) }));
  },
  'file.preview': (task, { signal }) =>
    previews.run('file.preview', { ...task, fields: fieldsOf.get(task.input) }, { signal }),
  'file.sample': (task, { signal }) =>
    previews.run('file.sample', { ...task, fields: fieldsOf.get(task.input) }, { signal }),
};

const { caller } = connectToParent(
  { asks: DESKTOP_REQUESTS, answers: RUNNER_REQUESTS, handlers, events: {} },
  () => {
    previews.close();
    exitSoon();
  },
);
