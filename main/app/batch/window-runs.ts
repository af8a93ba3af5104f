import { relative } from 'node:path';
import { powerSaveBlocker, shell, type BrowserWindow } from 'electron';
import { Notices } from '@shared/base/notices';
import type { BatchJob } from '@shared/files/batch/job';
import {
  buildReport,
  inScope,
  type BatchProgress,
  type BatchReport,
  type FileResult,
  type RunScope,
} from '@shared/files/batch/report';
import { FileError, messageOf, UserError } from '@shared/base/errors';
import type { Call } from '@shared/protocol/responder';
import type { RunnerRequests, SentJob } from '@shared/protocol/runner';
import type { InputOf, OutputOf, ProgressOf } from '@shared/protocol/tables';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import type { Recipe } from '@shared/files/recipe/recipe';
import { counted } from '@shared/base/strings/quantities';
import { ask } from '../dialogs';
import { RunnerHost, type RunnerOptions } from './runner-host';

type Update = ProgressOf<RunnerRequests['run.start']>;
type RunCall = Call<Update>;

function forRunner(job: BatchJob): SentJob {
  return { ...job, recipe: formatRecipe(job.recipe, 0) };
}

function showOnTaskbar(window: BrowserWindow, progress: BatchProgress | undefined): void {
  if (window.isDestroyed()) return;
  if (!progress || progress.phase === 'watching') return window.setProgressBar(-1);
  const mode = progress.phase === 'paused' ? 'paused' : 'normal';
  window.setProgressBar(progress.total && progress.finished / progress.total, { mode });
}

async function moveToTrash(
  original: string,
  real: string,
  agreed: ReadonlySet<string>,
): Promise<void> {
  if (!agreed.has(original)) {
    throw new FileError(
      'not-replaced',
      original,
      (name) => `${name} was not replaced, because it arrived after you were asked.`,
    );
  }
  await shell.trashItem(real).catch((error: unknown) => {
    const cause = messageOf(error);
    throw new FileError(
      'not-replaced',
      original,
      (name) => `${name} was not replaced, because it cannot go to the trash (${cause}).`,
    );
  });
}

function allowingLoss(recipe: Recipe): Recipe {
  const outputs = recipe.outputs.map((output) => ({
    ...output,
    options: { ...output.options, allowLoss: true },
  }));
  return { ...recipe, outputs };
}

/** The desktop's side of one Batch window's runs: questions, the taskbar and the trash. */
export class WindowRuns {
  isRunning = false;
  /** Of the last run, with any retries folded in. */
  report: BatchReport | undefined;
  /** The inputs that the page has been told of, and so may see pictures of. */
  readonly shown = new Set<string>();
  readonly #runner: RunnerHost;
  /** The originals that the user has agreed to replace in this run. */
  #agreed: ReadonlySet<string> = new Set();

  constructor(
    private readonly window: BrowserWindow,
    options: RunnerOptions,
  ) {
    this.#runner = new RunnerHost(options, {
      'original.trash': ({ original, real }) => moveToTrash(original, real, this.#agreed),
    });
    window.once('closed', () => this.#stopIfUnwanted());
  }

  async list(job: BatchJob, signal: AbortSignal): Promise<BatchReport> {
    const sent = forRunner({ ...job, watch: false });
    return this.#forPage(job, await this.#runner.caller.request('run.list', sent, { signal }));
  }

  /** For what is asked of the runner beside its runs. */
  get runner(): RunnerHost['caller'] {
    return this.#runner.caller;
  }

  async control(action: InputOf<RunnerRequests['run.control']>): Promise<void> {
    if (this.isRunning) await this.#runner.caller.request('run.control', action);
  }

  async run(given: BatchJob, scope: RunScope, call: RunCall): Promise<BatchReport | undefined> {
    if (this.isRunning)
      throw new UserError('busy', 'A batch is already running.', {
        nextStep: 'Wait for it, or cancel it.',
      });
    const earlier = scope === 'all' ? undefined : (this.report?.files ?? []);
    const only = earlier?.filter((file) => inScope(scope, file)).map(({ input }) => input);
    const recipe = scope === 'refused' ? allowingLoss(given.recipe) : given.recipe;
    const job = { ...given, recipe, only, watch: given.watch && !only };
    this.isRunning = true;
    try {
      const agreed = await this.#askAboutOriginals(job, call.signal);
      if (!agreed) return undefined;
      this.#agreed = agreed;
      const report = await this.#attended(job, call);
      const retried = new Map(report.files.map((file) => [file.input, file]));
      const merged = earlier?.map((file) => retried.get(file.input) ?? file);
      const { passedOver, seconds, error, code, nextStep } = report;
      const notices = [...new Notices([...(this.report?.notices ?? []), ...report.notices])];
      this.report = merged
        ? buildReport(merged, { passedOver, seconds, error, code, nextStep, notices })
        : report;
      return this.#forPage(job, this.report);
    } finally {
      this.isRunning = false;
      this.#stopIfUnwanted();
    }
  }

  /** The originals that may be replaced, or nothing if the user backs out. */
  async #askAboutOriginals(job: BatchJob, signal: AbortSignal): Promise<Set<string> | undefined> {
    if (job.ifExists !== 'overwrite' || job.watch) return new Set();
    const { report, cancelled } = await this.#complete({ ...job, dryRun: true }, signal);
    if (cancelled) return undefined;
    const originals = report.files
      .filter((file) => file.replacesOriginal)
      .map(({ input }) => input);
    if (originals.length === 0) return new Set();
    const choice = await ask(this.window, {
      message: `Replace ${counted(originals.length, 'original')}?`,
      detail: [
        'Each original goes to the trash, and its edited copy takes its place.',
        ...(job.recipe.outputs.some(({ options }) => options.allowLoss)
          ? ['That is so even where the copy lacks something that the original has.']
          : []),
      ].join(' '),
      buttons: ['Replace', 'Cancel'],
    });
    return choice === 0 ? new Set(originals) : undefined;
  }

  async #attended(job: BatchJob, call: RunCall): Promise<BatchReport> {
    const show = ({ progress, results }: Update): void => {
      showOnTaskbar(this.window, progress);
      call.progress({
        progress,
        results: results.map((result) => this.#resultForPage(job, result)),
      });
    };
    const blocker = powerSaveBlocker.start('prevent-app-suspension');
    try {
      return (await this.#complete(job, call.signal, show)).report;
    } finally {
      powerSaveBlocker.stop(blocker);
      showOnTaskbar(this.window, undefined);
    }
  }

  /** A run that is given up is still awaited: it may be between trashing an original and replacing it. */
  async #complete(
    job: BatchJob,
    signal: AbortSignal,
    onProgress?: (update: Update) => void,
  ): Promise<OutputOf<RunnerRequests['run.start']>> {
    signal.throwIfAborted();
    // If the runner dies meanwhile, the run's own request reports it.
    const cancel = (): void => void this.control('cancel').catch(() => undefined);
    signal.addEventListener('abort', cancel);
    try {
      return await this.#runner.caller.request('run.start', forRunner(job), { onProgress });
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }

  #stopIfUnwanted(): void {
    if (this.window.isDestroyed() && !this.isRunning) this.#runner.stop();
  }

  #forPage(job: BatchJob, report: BatchReport): BatchReport {
    return { ...report, files: report.files.map((file) => this.#resultForPage(job, file)) };
  }

  #resultForPage({ destination }: BatchJob, result: FileResult): FileResult {
    this.shown.add(result.input);
    return { ...result, outputs: result.outputs.map((path) => relative(destination, path)) };
  }
}
