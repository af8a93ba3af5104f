import { setTimeout } from 'node:timers/promises';
import { Notices, type Notice } from '@shared/base/notices';
import type { BatchJob } from '@shared/files/batch/job';
import { textsOfDocument } from '@shared/files/fields/fill-document';
import { buildReport } from '@shared/files/batch/report';
import type { BatchProgress, BatchReport, FileResult } from '@shared/files/batch/report';
import type { Recipe } from '@shared/files/recipe/recipe';
import { isAbort, nextStepOf, problemOf, type Problem } from '@shared/base/errors';
import { Arrivals } from './arrivals';
import { concurrently } from '@shared/base/async/concurrently';
import { Destination } from './destination';
import { withoutStrayDocuments } from './documents';
import { findFiles } from './find-files';
import { measureFiles, namedLikePicture, recogniseInputs } from './inputs';
import { JobFields } from './job-fields';
import { templateOf, withSteadyTemplate, type JobTemplate } from './job-template';
import { Namer, type PlannedFile } from './naming';
import { Pace } from './pace';
import { processFile, resultOf, type FileContext } from './process-file';
import { POOL_LANES, type ProcessPool } from './process-pool';
import { isWhole, shareOf } from './share';

const WATCH_MILLISECONDS = 500;
/** Watching a large folder takes at most about a tenth of the time. */
const REST_PER_LOOK = 10;

export interface RunHooks extends Pick<FileContext, 'beforeReplacing'> {
  /** A watched file that changes gets another result. */
  onResult?(result: FileResult): void;
  /** With the files of the whole job, once they have their names. */
  onPlanned?(files: readonly PlannedFile[]): void;
  onNotice?(notice: Notice): void;
  onProgress?(progress: BatchProgress): void;
}

/** One batch, from finding the files to the report. The command line and the editor both use it. */
export class BatchRun {
  readonly #job: BatchJob;
  readonly #pool: ProcessPool;
  readonly #hooks: RunHooks;
  readonly #cancel = new AbortController();
  readonly #pace = new Pace();
  readonly #arrivals = new Arrivals();
  /** This run's files in order, each with its result once it has one. */
  readonly #results = new Map<PlannedFile, FileResult | undefined>();
  readonly #notices = new Notices();
  #phase: BatchProgress['phase'] = 'finding';
  #paused = false;
  #finished = 0;
  #failed = 0;
  #passedOver = 0;
  #template: JobTemplate | undefined;
  #fields: JobFields | undefined;

  /** The run closes the pool when it ends. */
  constructor(job: BatchJob, pool: ProcessPool, hooks: RunHooks = {}) {
    this.#job = job;
    this.#pool = pool;
    this.#hooks = hooks;
  }

  /** Never rejects: whatever stopped the run is in the report. */
  async run(): Promise<BatchReport> {
    const start = performance.now();
    let destination: Destination | undefined;
    let error: Problem | undefined;
    try {
      this.#report();
      const { recipe, dryRun } = this.#job;
      const opened = (destination = await Destination.open(this.#job, this.#cancel.signal));
      this.#template = await templateOf(recipe);
      if (dryRun) await this.#rounds(opened, recipe);
      else await withSteadyTemplate(recipe, (steady) => this.#rounds(opened, steady));
    } catch (cause) {
      if (!isAbort(cause)) error = problemOf(cause);
    }
    await this.#pool.close();
    const files = [...this.#results].map(([file, result]) => result ?? resultOf(file, 'cancelled'));
    const succeeded = files.every(({ status }) => status === 'done' || status === 'skipped');
    await destination?.close(succeeded && !error && !this.cancelled && isWhole(this.#job));
    const seconds = Math.round(performance.now() - start) / 1000;
    const notices = [...this.#notices];
    const ending = error
      ? { error: error.message, code: error.code, nextStep: nextStepOf(error) }
      : { error: null };
    const unmatched = this.#fields?.unmatched && { unmatched: this.#fields.unmatched };
    return buildReport(files, {
      passedOver: this.#passedOver,
      seconds,
      ...ending,
      notices,
      ...unmatched,
    });
  }

  get cancelled(): boolean {
    return this.#cancel.signal.aborted;
  }

  pause(): void {
    this.#paused = true;
    this.#pool.pause();
    this.#pace.pause();
    this.#report();
  }

  resume(): void {
    this.#paused = false;
    this.#pace.resume();
    this.#pool.resume();
    this.#report();
  }

  cancel(): void {
    this.#cancel.abort();
    void this.#pool.close();
  }

  /** One round, or for a watch, one for each look at the folder. */
  async #rounds(destination: Destination, recipe: Recipe): Promise<void> {
    const { watch, dryRun } = this.#job;
    const drawn = this.#template && textsOfDocument(this.#template.document);
    const fields = (this.#fields = new JobFields(destination, drawn));
    await fields.readSheet();
    const namer = new Namer(recipe, destination.book, this.#pool, fields);
    // What a killed run left may be the room that this one needs.
    if (!dryRun) await destination.staging.clear();
    for (;;) {
      const start = performance.now();
      const files = await this.#plan(destination, namer, fields);
      const rest = Math.max(WATCH_MILLISECONDS, (performance.now() - start) * REST_PER_LOOK);
      if (files.length > 0) await this.#process(destination, recipe, files);
      if (!watch) return;
      if (files.length > 0) await destination.staging.clear();
      this.#phase = 'watching';
      this.#report();
      await setTimeout(files.length > 0 ? 0 : rest, undefined, { signal: this.#cancel.signal });
    }
  }

  /** Names every file of the whole job, and returns those that are this run's to process. */
  async #plan(destination: Destination, namer: Namer, fields: JobFields): Promise<PlannedFile[]> {
    const { watch, only } = this.#job;
    const { signal } = this.#cancel;
    const { files, hidden, selection } = await findFiles(this.#job, destination.real, signal);
    const measured = await measureFiles(files, signal, this.#job.recipe.read);
    const present = await destination.withoutOutputs(
      measured.filter(({ real }) => real !== this.#template?.real),
    );
    if (watch) {
      this.#sayOnce(await fields.refreshSheet(signal));
      this.#arrivals.renew(fields.match(present.filter(({ path }) => namedLikePicture(path))));
    }
    const found = await recogniseInputs(watch ? this.#arrivals.settled(present) : present, signal);
    const { inputs, notice: strays } = withoutStrayDocuments(found, this.#job);
    this.#sayOnce(strays);
    if (!watch) {
      this.#passedOver = hidden + files.length - inputs.length;
      fields.match(inputs);
      if (inputs.length > 0) for (const notice of fields.notices()) this.#sayOnce(notice);
    }
    // In a watch, a file that is still being written is a source too.
    destination.sources.protect(watch ? present : found);
    namer.keepOnly(present);
    const planned = await namer.plan(inputs);
    this.#hooks.onPlanned?.(planned);
    const share = watch ? planned : shareOf(this.#job, planned, selection);
    // An output may give up its name only if it will be made again, which a retry would not do.
    destination.sources.setInputs(only ? share : planned);
    return share;
  }

  async #process(
    destination: Destination,
    recipe: Recipe,
    files: readonly PlannedFile[],
  ): Promise<void> {
    if (this.#job.watch) this.#forget(new Set(files.map(({ input }) => input.identity)));
    for (const file of files) this.#results.set(file, undefined);
    this.#phase = 'running';
    this.#report();
    const context: FileContext = {
      job: { ...this.#job, recipe },
      destination,
      beforeReplacing: this.#hooks.beforeReplacing,
      sayOnce: (notice) => this.#sayOnce(notice),
      render: (task) => {
        this.#pace.begin();
        return this.#pool.run('file.render', task).finally(() => this.#pace.finish());
      },
    };
    await concurrently(files, POOL_LANES, async (file) => {
      this.#cancel.signal.throwIfAborted();
      const result = await processFile(context, file).catch((error: unknown) => {
        void this.#pool.close(error);
        throw error;
      });
      this.#results.set(file, result);
      this.#finished++;
      if (result.status === 'failed') this.#failed++;
      this.#hooks.onResult?.(result);
      this.#report();
    });
  }

  /** Drops the results of watched files that have changed since, unless they tell of outputs that stay. */
  #forget(identities: ReadonlySet<string>): void {
    const replacing = ['update', 'overwrite'].includes(this.#job.ifExists);
    for (const [file, result] of this.#results) {
      if (!identities.has(file.input.identity) || (result?.status === 'done' && !replacing))
        continue;
      this.#results.delete(file);
      this.#finished--;
      if (result?.status === 'failed') this.#failed--;
    }
  }

  #sayOnce(notice: Notice | undefined): void {
    if (!notice || this.#notices.has(notice)) return;
    this.#hooks.onNotice?.(notice);
    this.#notices.include(notice);
  }

  #report(): void {
    const total = this.#results.size;
    this.#hooks.onProgress?.({
      phase: this.#paused ? 'paused' : this.#phase,
      total,
      finished: this.#finished,
      failed: this.#failed,
      secondsLeft: this.#pace.secondsFor(total - this.#finished),
    });
  }
}
