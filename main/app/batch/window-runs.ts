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
import { cannot, FileError, messageOf, UserError } from '@shared/base/errors';
import type { Call } from '@shared/protocol/responder';
import type { Recipe } from '@shared/files/recipe/recipe';
import { counted } from '@shared/base/strings/quantities';
import { ProcessPool } from '../../batch/process-pool';
import { BatchRun, type RunHooks } from '../../batch/run';
import { ask } from '../dialogs';

const UPDATE_MILLISECONDS = 100;

type RunCall = Call<{ progress: BatchProgress; results: FileResult[] }>;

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

/** The runs of one Batch window, and what the desktop shows and does during them. */
export class WindowRuns {
  current: BatchRun | undefined;
  /** Of the last run, with any retries folded in. */
  report: BatchReport | undefined;
  /** The inputs that the page has been told of, and so may see pictures of. */
  readonly shown = new Set<string>();

  constructor(
    private readonly window: BrowserWindow,
    private readonly adapter: string | undefined,
  ) {}

  async list(job: BatchJob, signal: AbortSignal): Promise<BatchReport> {
    const report = await this.#complete(
      this.#create({ ...job, watch: false, dryRun: true }),
      signal,
    );
    return this.#forPage(job, report);
  }

  async run(given: BatchJob, scope: RunScope, call: RunCall): Promise<BatchReport | undefined> {
    if (this.current)
      throw new UserError('busy', 'A batch is already running.', {
        nextStep: 'Wait for it, or cancel it.',
      });
    const earlier = scope === 'all' ? undefined : (this.report?.files ?? []);
    const only = earlier?.filter((file) => inScope(scope, file)).map(({ input }) => input);
    const recipe = scope === 'refused' ? allowingLoss(given.recipe) : given.recipe;
    const job = { ...given, recipe, only, watch: given.watch && !only };
    try {
      const agreed = await this.#askAboutOriginals(job, call.signal);
      if (!agreed) return undefined;
      const report = await this.#attended(job, agreed, call);
      const retried = new Map(report.files.map((file) => [file.input, file]));
      const merged = earlier?.map((file) => retried.get(file.input) ?? file);
      const { passedOver, seconds, error, code, nextStep } = report;
      const notices = [...new Notices([...(this.report?.notices ?? []), ...report.notices])];
      this.report = merged
        ? buildReport(merged, { passedOver, seconds, error, code, nextStep, notices })
        : report;
      return this.#forPage(job, this.report);
    } finally {
      this.current = undefined;
    }
  }

  /** The originals that may be replaced, or nothing if the user backs out. */
  async #askAboutOriginals(job: BatchJob, signal: AbortSignal): Promise<Set<string> | undefined> {
    if (job.ifExists !== 'overwrite' || job.watch) return new Set();
    this.current = this.#create({ ...job, dryRun: true });
    const { files } = await this.#complete(this.current, signal);
    if (this.current.cancelled) return undefined;
    const originals = files.filter((file) => file.replacesOriginal).map(({ input }) => input);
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

  async #attended(job: BatchJob, agreed: ReadonlySet<string>, call: RunCall): Promise<BatchReport> {
    const results: FileResult[] = [];
    let latest: BatchProgress | undefined;
    this.current = this.#create(job, {
      beforeReplacing: (original, real) => moveToTrash(original, real, agreed),
      onResult: (result) => results.push(this.#resultForPage(job, result)),
      onProgress: (progress) => (latest = progress),
    });
    // Ten thousand small files would otherwise flood the page with messages.
    const updates = setInterval(() => {
      if (!latest) return;
      showOnTaskbar(this.window, latest);
      call.progress({ progress: latest, results: results.splice(0) });
      latest = undefined;
    }, UPDATE_MILLISECONDS);
    const blocker = powerSaveBlocker.start('prevent-app-suspension');
    try {
      return await this.#complete(this.current, call.signal);
    } finally {
      clearInterval(updates);
      powerSaveBlocker.stop(blocker);
      showOnTaskbar(this.window, undefined);
    }
  }

  #create(job: BatchJob, hooks?: RunHooks): BatchRun {
    const pool = new ProcessPool(undefined, this.adapter);
    if (!job.dryRun) pool.warmUp();
    return new BatchRun(job, pool, hooks);
  }

  #complete(run: BatchRun, signal: AbortSignal): Promise<BatchReport> {
    if (signal.aborted) run.cancel();
    signal.addEventListener('abort', () => run.cancel(), { once: true });
    return run.run();
  }

  #forPage(job: BatchJob, report: BatchReport): BatchReport {
    return { ...report, files: report.files.map((file) => this.#resultForPage(job, file)) };
  }

  #resultForPage({ destination }: BatchJob, result: FileResult): FileResult {
    this.shown.add(result.input);
    return { ...result, outputs: result.outputs.map((path) => relative(destination, path)) };
  }
}
