import { existsSync } from 'node:fs';
import { basename, parse } from 'node:path';
import { powerSaveBlocker, type BrowserWindow } from 'electron';
import { problemOf } from '@shared/base/errors';
import type { BatchJob } from '@shared/files/batch/job';
import { outputFormatOfPath } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { numberedPaths } from '@shared/files/output/numbered-frames';
import { PLAIN_OUTPUT } from '@shared/files/recipe/recipe';
import type { MergeChoices, Merged } from '@shared/protocol/batch';
import type { MergeJob } from '@shared/protocol/render';
import type { Call } from '@shared/protocol/responder';
import { mergeJobOf } from '../../jobs/merge-job-of';
import type { Settings } from '../../storage/settings';
import { ask } from '../dialogs';
import { askWhere } from './ask-where';
import type { RunnerHost } from './runner-host';

const TEXT_WOULD_GO = 'The original has text, or may have, and the new file has only pictures.';

/** Enter must not replace anything, so the first button leads back to the Save dialog. */
async function askToReplace(
  window: BrowserWindow,
  path: string,
  detail: string,
): Promise<'elsewhere' | 'replace' | 'cancel'> {
  const message = `Replace “${basename(path)}”?`;
  const answer = await ask(window, { message, detail, buttons: ['Save As…', 'Replace', 'Cancel'] });
  return (['elsewhere', 'replace'] as const)[answer] ?? 'cancel';
}

/** Undefined if the user cancels. The Save dialog asks only about the very name that was typed. */
async function chooseOutput(
  window: BrowserWindow,
  settings: Settings,
  paths: readonly string[],
  choices: MergeChoices,
): Promise<string | undefined> {
  const [[first = ''], { format, grid }] = [paths, choices];
  const { title, extensions } = FORMATS[format];
  const name = `${parse(first).name}${grid ? '-sheet' : '-merged'}.${extensions[0]}`;
  const filters = [{ name: title, extensions: [...extensions] }];
  const typed = await askWhere(window, settings, 'Merge', name, filters);
  if (!typed) return undefined;
  const path = outputFormatOfPath(typed) ? typed : `${typed}.${extensions[0]}`;
  const numbered = outputFormatOfPath(path)?.frames === 'pages' ? [] : numberedPaths(path, 1);
  const taken = [...(path === typed ? [] : [path]), ...numbered].find((one) => existsSync(one));
  const detail = 'A file with this name already exists, and the result may take its place.';
  const answer = taken ? await askToReplace(window, taken, detail) : 'replace';
  if (answer === 'elsewhere') return chooseOutput(window, settings, paths, choices);
  return answer === 'replace' ? path : undefined;
}

/** Asks where, and merges the window's files with the first output of its recipe. Undefined if the user cancels. */
export async function mergeFromWindow(
  window: BrowserWindow,
  services: { settings: Settings; runner: RunnerHost['caller'] },
  batch: BatchJob,
  choices: MergeChoices,
  call: Call<number>,
): Promise<Merged | undefined> {
  const [{ settings, runner }, { signal, progress: onProgress }] = [services, call];
  const { paths, recipe, recursive, include, exclude, pdfs } = batch;
  const output = await chooseOutput(window, settings, paths, choices);
  if (output === undefined) return undefined;
  const first = recipe.outputs[0] ?? PLAIN_OUTPUT;
  const outputs = [{ ...first, options: { ...first.options, ...choices.options } }];
  const given = {
    output,
    recursive,
    include,
    exclude,
    pdfs,
    grid: choices.grid,
    ifExists: 'overwrite',
  };
  // The order is that of the window's list.
  const job = mergeJobOf(paths, { ...recipe, outputs, sort: recipe.sort ?? 'name' }, given, String);
  const merge = async (task: MergeJob): Promise<Merged> => {
    onProgress(0);
    const made = await runner.request('files.merge', task, { signal, onProgress });
    return { ...made, names: made.paths.map((path) => basename(path)) };
  };
  const blocker = powerSaveBlocker.start('prevent-app-suspension');
  try {
    return await merge(job);
  } catch (error) {
    if (problemOf(error).code !== 'would-lose') throw error;
    const answer = await askToReplace(window, output, TEXT_WOULD_GO);
    if (answer === 'cancel') return undefined;
    if (answer === 'elsewhere')
      return await mergeFromWindow(window, services, batch, choices, call);
    return await merge({ ...job, options: { ...job.options, allowLoss: true } });
  } finally {
    powerSaveBlocker.stop(blocker);
  }
}
