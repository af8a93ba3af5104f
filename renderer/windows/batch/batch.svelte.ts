import { untrack } from 'svelte';
import { usesField } from '@shared/files/fields/find';
import { inScope } from '@shared/files/batch/report';
import type { BatchProgress, BatchReport, FileResult, RunScope } from '@shared/files/batch/report';
import { isAbort } from '@shared/base/errors';
import {
  BATCH_OPTIONS,
  type BatchOptions,
  type SettledBatchOptions,
} from '@shared/files/batch/options';
import { withDefaults } from '@shared/files/options/declaration';
import { DATA_OPTIONS } from '@shared/files/recipe/options';
import { USUAL_CHOICES, type JobRequest } from '@shared/protocol/batch';
import type { ChosenFile } from '@shared/protocol/files';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';
import { forgetThumbnails } from './pictures';
import { RecipeDraft } from './recipe-draft.svelte';
import { withResults } from './rows';

/** A drag or a run of clicks settles before the disk is asked anything. */
const SETTLE_MILLISECONDS = 200;
const STARTING: BatchProgress = {
  phase: 'finding',
  total: 0,
  finished: 0,
  failed: 0,
  secondsLeft: null,
};

/** Everything that the Batch window shows and does. */
export class Batch {
  readonly recipe = new RecipeDraft();
  sources = $state.raw<readonly ChosenFile[]>([]);
  destination = $state.raw<ChosenFile>();
  choices = $state.raw<SettledBatchOptions>(USUAL_CHOICES);

  /** What a run would do, or what the last run did. */
  rows = $state.raw<readonly FileResult[]>([]);
  listing = $state.raw<BatchReport>();
  finding = $state(false);
  /** Present during a run. */
  progress = $state.raw<BatchProgress>();
  /** Of the last run, until the settings change. */
  report = $state.raw<BatchReport>();
  chosenInput = $state<string>();
  /** Counts the times that a picture's preview may have changed though the recipe has not. */
  looks = $state(0);
  /** What the indices and rows of the last listing depended on. */
  #listedFor: string | undefined;
  #stopListing = (): void => undefined;

  readonly running = $derived(this.progress !== undefined);
  readonly selected = $derived(
    this.rows.find(({ input }) => input === this.chosenInput) ?? this.rows[0],
  );
  readonly #request: JobRequest = $derived({
    sources: this.sources.map(({ grant }) => grant),
    destination: this.destination?.grant,
    choices: this.choices,
    recipe: this.recipe.text,
  });
  /** Changes only when the list could. */
  readonly #listKey = $derived.by(() => {
    const names = this.recipe.outputs
      .map(({ name, options }) => `${name}.${options.format}`)
      .join();
    const editsMatter = usesField(names, 'width', 'height') || this.choices.ifExists !== 'rename';
    const { text, details } = this.recipe;
    const hasFields = details.data !== undefined || details.read?.template !== undefined;
    const recipe = editsMatter || hasFields ? text : [names, details.sort];
    return JSON.stringify({ ...this.#request, recipe });
  });

  get request(): JobRequest {
    return this.#request;
  }

  async connect(): Promise<void> {
    host.on('batch.recipeOffered', (offered) => {
      this.recipe.replace(offered);
      // A template may have been saved again under the same name.
      if (this.recipe.details.read?.template && !this.running) this.lookAgain();
    });
    host.on('batch.sourcesOffered', (offered) => {
      // The same pictures may have other edits by now.
      Object.assign(this, { ...offered, rows: [] });
      this.lookAgain();
    });
    host.on('batch.leftOut', (names) => (this.recipe.leftOut = names));
    host.on('batch.recipesChanged', (titles) => (this.recipe.listed = titles));
    const { sources, destination, choices, recipe, leftOut, recipes } = await host.request(
      'batch.restore',
      undefined,
    );
    Object.assign(this, { sources, destination, choices });
    this.recipe.replace(recipe);
    this.recipe.history.forget();
    this.recipe.leftOut = leftOut;
    this.recipe.listed = recipes;
    $effect.root(() => {
      $effect(() => {
        const settings = { ...this.#request, draft: this.recipe.draft };
        host.request('batch.remember', settings).catch(toasts.report);
      });
      $effect(() => {
        void this.#listKey;
        untrack(() => this.running || this.refresh());
      });
    });
  }

  addSources(files: readonly ChosenFile[]): void {
    const fresh = files.filter(({ grant }) => !this.#request.sources.includes(grant));
    if (fresh.length > 0 && !this.running) this.sources = [...this.sources, ...fresh];
  }

  /** A spreadsheet that comes alone is the data. Among pictures it may only have lain beside them. */
  takeDropped(files: readonly ChosenFile[]): void {
    const [file, other] = files;
    const isSheet = DATA_OPTIONS.data.extensions.some((end) =>
      file?.name.toLowerCase().endsWith(`.${end}`),
    );
    if (!file || other || !isSheet) this.addSources(files);
    else if (!this.running) this.recipe.setDetails({ data: this.recipe.referTo(file) });
  }

  async chooseSources(kind: 'folders' | 'files'): Promise<void> {
    this.addSources(await host.request('batch.choose', kind));
  }

  removeSources(removed: readonly ChosenFile[]): void {
    this.sources = this.sources.filter((source) => !removed.includes(source));
  }

  async chooseDestination(): Promise<void> {
    const [folder] = await host.request('batch.choose', 'destination');
    this.destination = folder ?? this.destination;
  }

  choose(changes: BatchOptions): void {
    this.choices = withDefaults(BATCH_OPTIONS, { ...this.choices, ...changes });
  }

  /** For when the pictures, the template or the spreadsheet may have changed. */
  lookAgain(): void {
    this.#listedFor = '';
    forgetThumbnails();
    this.refresh();
  }

  /** Looks at the sources again. */
  refresh(): void {
    this.#stopListing();
    this.report = undefined;
    if (this.sources.length === 0) {
      Object.assign(this, { rows: [], listing: undefined });
      return;
    }
    const controller = new AbortController();
    const timer = setTimeout(() => void this.#list(controller.signal), SETTLE_MILLISECONDS);
    this.finding = true;
    this.#stopListing = () => {
      clearTimeout(timer);
      controller.abort();
      this.finding = false;
    };
  }

  async run(scope: RunScope = 'all'): Promise<void> {
    this.#stopListing();
    const before = this.rows;
    this.rows = before.map((row) =>
      inScope(scope, row) ? { ...row, status: 'planned', message: '' } : row,
    );
    this.progress = STARTING;
    let report: BatchReport | undefined;
    try {
      report = await host.request(
        'batch.run',
        { job: this.#request, scope },
        {
          onProgress: ({ progress, results }) => {
            this.progress = progress;
            this.rows = withResults(this.rows, results);
          },
        },
      );
    } finally {
      this.progress = undefined;
      this.report = report ?? this.report;
      this.rows = report?.files.length ? withResults([], report.files) : before;
    }
  }

  async copyCommand(): Promise<void> {
    await host.request('batch.copyCommand', this.#request);
    toasts.inform('The command is on the clipboard.');
  }

  async #plainRows(signal: AbortSignal): Promise<readonly FileResult[]> {
    const request = { ...this.#request, destination: undefined, recipe: this.recipe.uneditedText };
    const { files } = await host.request('batch.list', request, { signal });
    return files.map((file) => ({ ...file, outputs: [] }));
  }

  async #list(signal: AbortSignal): Promise<void> {
    try {
      this.listing = await host.request('batch.list', this.#request, { signal });
      // A job that cannot start has no files, and the pictures are still there to be seen.
      const { files, code } = this.listing;
      this.rows = files.length > 0 || code === 'no-input' ? files : await this.#plainRows(signal);
      const { data, sort } = this.recipe.details;
      const listedFor = JSON.stringify([data, sort, files.map(({ input }) => input)]);
      if ((this.#listedFor ?? listedFor) !== listedFor) this.looks++;
      this.#listedFor = listedFor;
      this.recipe.columns = data ? await host.request('batch.columns', data).catch(() => []) : [];
    } catch (error) {
      if (isAbort(error)) return;
      toasts.report(error);
    }
    if (!signal.aborted) this.finding = false;
  }
}
