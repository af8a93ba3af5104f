import { mergeJob } from '@main/batch/merge-job';
import { mergeJobOf } from '@main/jobs/merge-job-of';
import { recipeIn } from '@main/library/arguments';
import { renderHandlers } from '@main/batch/render-handlers';
import { BatchRun } from '@main/batch/run';
import { applyJob } from '@main/jobs/apply';
import { Converter } from '@main/jobs/converter';
import { messagesOf } from '@shared/base/notices';
import { BATCH_OPTIONS } from '@shared/files/batch/options';
import { withDefaults } from '@shared/files/options/declaration';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { gpu } from './gpu';

// Real jobs on the real shaders, in the test's own process.

export const opening = Converter.open({}, Promise.resolve(gpu));

export async function applied(
  input,
  output,
  { read = {}, operations = [], ifExists, ...options } = {},
) {
  const result = await applyJob({ input, output, read, operations, options, ifExists }, opening);
  return { ...result, path: output, notices: messagesOf(result.notices) };
}

/** With options as the library takes them. */
export async function merged(paths, output, { signal, onProgress, ...options } = {}) {
  const job = mergeJobOf(paths, await recipeIn(options), { ...options, output }, String);
  const result = await mergeJob(job, opening, { signal, onProgress });
  return { ...result, path: output, notices: messagesOf(result.notices) };
}

/** `recipe` is as in a recipe file. */
export function batched(paths, destination, recipe, settings = {}) {
  const handlers = renderHandlers(opening);
  const call = { signal: new AbortController().signal, progress: () => undefined };
  const pool = { run: (name, task) => handlers[name](task, call), close: async () => undefined };
  const job = {
    ...withDefaults(BATCH_OPTIONS, settings),
    ...{ paths, destination, recipe: recipeFromText(JSON.stringify({ version: 1, ...recipe })) },
  };
  return new BatchRun(job, pool).run();
}
