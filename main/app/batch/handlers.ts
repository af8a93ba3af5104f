import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app, clipboard, shell } from 'electron';
import type { BrowserWindow, OpenDialogOptions } from 'electron';
import { batchCommand } from '@shared/files/batch/command';
import type { BatchJob } from '@shared/files/batch/job';
import { formatReport } from '@shared/files/batch/report';
import { cannot, FileError, UserError } from '@shared/base/errors';
import { READABLE_EXTENSIONS } from '@shared/files/formats/formats';
import type { BATCH_REQUESTS, JobRequest } from '@shared/protocol/batch';
import type { SampleTask } from '@shared/protocol/render';
import type { Handlers } from '@shared/protocol/responder';
import { makingOf } from '@shared/files/recipe/fill-recipe';
import { PLAIN_OUTPUT } from '@shared/files/recipe/recipe';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { isFolder } from '../../system/disk/paths';
import { writeTextAtomically } from '../../system/disk/atomic-write';
import { fileError } from '../../system/disk/file-errors';
import { choosePaths, fileFilter } from '../dialogs';
import type { BatchWindow } from './batch-window';
import type { BatchServices } from './services';
import { askWhere } from './ask-where';
import { acceptJob, acceptRecipe, offerRecipe } from './granted-job';
import { mergeFromWindow } from './merging';
import { RECIPE_FILTER } from './recipe-shelf';
import { WindowRuns } from './window-runs';

const THUMBNAIL_SIDE = 96;
const REPORT_FILTERS = [
  { name: 'Spreadsheet (CSV)', extensions: ['csv'] },
  { name: 'JSON', extensions: ['json'] },
];

const CHOOSERS = {
  folders: { title: 'Choose the Source Folders', properties: ['openDirectory', 'multiSelections'] },
  files: {
    title: 'Choose the Pictures',
    filters: [
      fileFilter('Pictures', READABLE_EXTENSIONS),
      { name: 'All Files', extensions: ['*'] },
    ],
    properties: ['openFile', 'multiSelections'],
  },
  destination: {
    title: 'Choose the Destination',
    properties: ['openDirectory', 'createDirectory'],
  },
} satisfies Record<string, OpenDialogOptions>;

export function batchHandlers(
  services: BatchServices & { readonly batch: BatchWindow },
  window: BrowserWindow,
): Handlers<typeof BATCH_REQUESTS> {
  const { batch, grants, settings, processing, log } = services;
  const runs = new WindowRuns(window, { env: processing.env, log });

  const jobOf = (request: JobRequest): BatchJob => {
    if (!request.destination) throw new UserError('bad-usage', 'Choose a destination first.');
    return acceptJob(grants, request, grants.pathOf(request.destination));
  };
  const listed = (input: string): string => {
    if (!runs.shown.has(input)) throw new Error('This file is not in the list.');
    return input;
  };
  const firstOutputOf = (input: string, text: string): Omit<SampleTask, 'shown'> => {
    const recipe = acceptRecipe(grants, text);
    const { read = {}, data, outputs } = recipe;
    return { input: listed(input), read, data, ...makingOf(recipe, outputs[0] ?? PLAIN_OUTPUT) };
  };

  return {
    'batch.open': ({ recipe, ...stack }) => batch.openStack(recipeFromText(recipe), stack),

    'batch.restore'() {
      const { sources, destination, choices, draft } = batch.memory.values;
      batch.isRunning = () => runs.isRunning;
      return {
        sources: sources.map((path) => grants.grant(path)),
        destination: destination === undefined ? undefined : grants.grant(destination),
        choices,
        recipe: offerRecipe(grants, batch.memory.fullRecipe, draft?.off),
        leftOut: batch.leftOut,
        recipes: batch.shelf.entries.map(({ title }) => title),
      };
    },

    'batch.remember'({ sources, destination, choices, recipe, draft }) {
      const withPaths = (text: string): string => formatRecipe(acceptRecipe(grants, text), 0);
      batch.memory.change({
        sources: sources.map((grant) => grants.pathOf(grant)),
        destination: destination && grants.pathOf(destination),
        choices,
        recipe: withPaths(recipe),
        draft: draft.off.length > 0 ? { ...draft, text: withPaths(draft.text) } : undefined,
      });
    },

    'batch.choose': async (kind) =>
      (await choosePaths(window, settings, CHOOSERS[kind])).map((path) => grants.grant(path)),

    async 'batch.chooseReference'({ title, extensions = READABLE_EXTENSIONS }) {
      const filters = [fileFilter('Suitable Files', extensions)];
      const [path] = await choosePaths(window, settings, {
        title,
        filters,
        properties: ['openFile'],
      });
      return path === undefined ? undefined : grants.grant(path);
    },

    async 'batch.readKernel'(grant) {
      // A recipe can name any file, and the page is to see only code.
      const path = grants.pathOf(grant);
      if (!/\.wgsl$/i.test(path))
        throw new FileError('bad-usage', path, (name) => `${name} is not a .wgsl file.`);
      const bytes = await readFile(path).catch((error: unknown) => {
        throw fileError(error, 'open', path);
      });
      return new Uint8Array(bytes);
    },

    'batch.list'(request, { signal }) {
      // Names can be shown before there is a destination. A dry run never creates this one.
      const nowhere = join(app.getPath('userData'), 'no destination');
      return runs.list(
        request.destination ? jobOf(request) : acceptJob(grants, request, nowhere),
        signal,
      );
    },

    async 'batch.thumbnail'(input) {
      const task = { read: {}, operations: [], side: THUMBNAIL_SIDE };
      return (await runs.runner.request('file.preview', { ...task, input: listed(input) })).png;
    },

    'batch.preview': ({ input, recipe, side }) =>
      runs.runner.request('file.preview', { ...firstOutputOf(input, recipe), side }),
    'batch.sample': ({ input, recipe, shown }, { signal }) =>
      runs.runner.request('file.sample', { ...firstOutputOf(input, recipe), shown }, { signal }),
    'batch.columns': (grant) => runs.runner.request('sheet.columns', grants.pathOf(grant)),

    'batch.run': ({ job, scope }, call) => runs.run(jobOf(job), scope, call),
    'batch.merge': ({ job, choices }, call) =>
      mergeFromWindow(
        window,
        { settings, runner: runs.runner },
        acceptJob(grants, job, ''),
        choices,
        call,
      ),
    'batch.control': (action) => runs.control(action),

    async 'batch.saveReport'() {
      const { report } = runs;
      if (!report) return;
      const path = await askWhere(
        window,
        settings,
        'Save the Report',
        'Report.csv',
        REPORT_FILTERS,
      );
      if (path) await writeTextAtomically(path, formatReport(report, path));
    },

    async 'batch.showDestination'(grant) {
      const path = grants.pathOf(grant);
      // Opening a file would run it.
      const problem = (await isFolder(path)) ? await shell.openPath(path) : 'it does not exist';
      if (problem) throw cannot('show', path, 'unavailable', problem);
    },

    'batch.copyCommand': (request) =>
      clipboard.writeText(
        batchCommand(jobOf(request), process.platform === 'win32' ? 'powershell' : 'posix'),
      ),

    'batch.saveRecipe': (text) => batch.saveRecipe(window, acceptRecipe(grants, text)),
    'batch.newRecipe': () => batch.newRecipe(),

    async 'batch.loadRecipe'(index) {
      const options: OpenDialogOptions = { title: 'Open a Recipe', filters: [RECIPE_FILTER] };
      const path =
        index === undefined
          ? (await choosePaths(window, settings, options))[0]
          : batch.shelf.entries[index]?.path;
      if (path !== undefined) await batch.openRecipe(path);
    },
  };
}
