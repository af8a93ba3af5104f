import { once } from 'node:events';
import { basename, join, parse } from 'node:path';
import { app, screen, type BrowserWindow } from 'electron';
import { UserError } from '@shared/base/errors';
import type { StackSource } from '@shared/protocol/batch';
import { defaultsForRecipe } from '@shared/files/output/export-defaults';
import { hasPlainOutput, type Recipe } from '@shared/files/recipe/recipe';
import type { Log } from '../../storage/log';
import { ask } from '../dialogs';
import type { ListEntry } from '../menu/template';
import type { BatchServices } from './services';
import type { Page } from '../windows/pages';
import { askWhere } from './ask-where';
import { BatchMemory } from './batch-memory';
import { offerRecipe } from './granted-job';
import { RECIPE_FILTER, RecipeShelf } from './recipe-shelf';
import { withStackFiles } from './stack-files';

/** What comes from the editor with its stack. */
interface StackDetails {
  readonly sources: Readonly<Record<string, StackSource>>;
  /** The places of the operations that start switched off. */
  readonly off: number[];
  readonly leftOut: string[];
}

/** A window of its own, so that the editor stays usable beside it. */
export class BatchWindow {
  readonly memory: BatchMemory;
  readonly shelf: RecipeShelf;
  /** Set by the window's handlers. */
  isRunning = (): boolean => false;
  /** The editor's edits that the recipe does not make. */
  leftOut: string[] = [];
  readonly #stackFolder = join(app.getPath('userData'), 'batch-files');
  #page: Page | undefined;
  #lastStack = '';

  constructor(
    private readonly services: () => BatchServices,
    private readonly log: Log,
  ) {
    const onError = (error: unknown): void => log.write('batch', error);
    this.memory = new BatchMemory(join(app.getPath('userData'), 'batch.json'), onError);
    this.shelf = new RecipeShelf(this.memory, this.#stackFolder);
  }

  menuEntries(): ListEntry[] {
    return this.shelf.entries.map(({ title, path, shipped }, index, all) => ({
      label: title,
      separated: shipped && !all[index - 1]?.shipped,
      run: () => this.openRecipe(path),
    }));
  }

  /** With an empty stack, or the same one as before, the window keeps the recipe that it has. */
  async openStack(stack: Recipe, { sources, off, leftOut }: StackDetails): Promise<void> {
    const { operations, read } = await withStackFiles(
      this.services(),
      this.#stackFolder,
      stack,
      sources,
    );
    const described = JSON.stringify([operations, off]);
    const repeated = this.#page !== undefined && described === this.#lastStack;
    if (this.isRunning()) return void this.#show();
    const current = this.memory.fullRecipe;
    if (read?.template) return this.#openTemplate(read.template, leftOut);
    if (operations.length === 0 || repeated) {
      const untouched =
        !this.#page &&
        !current.name &&
        !current.read &&
        current.operations.length === 0 &&
        hasPlainOutput(current);
      if (untouched) this.memory.replaceRecipe({ ...current, ...this.#freshRecipe([]) });
      this.#announceLeftOut(leftOut);
      return void this.#show();
    }
    const { recipe, carried } = this.#withOutputs(operations);
    if (await this.#offer(recipe, carried, off)) {
      this.#lastStack = described;
      this.#announceLeftOut(leftOut);
    }
  }

  /** For pictures that have edits of their own. The recipe stays only if it was set up for such. */
  async openPictures(paths: readonly string[]): Promise<void> {
    if (this.isRunning()) {
      throw new UserError('busy', 'A batch is running.', {
        nextStep: 'Wait for it, or cancel it.',
      });
    }
    const { fullRecipe: recipe, values } = this.memory;
    const isPlain = recipe.operations.length === 0 && Object.keys(recipe.read ?? {}).length === 0;
    const { outputs, data, sort } = recipe;
    const stays = isPlain || (values.exporting && recipe.read?.ownEdits !== false);
    if (!stays && !(await this.#offer({ operations: [], outputs, data, sort }, true))) return;
    const choices = { ...values.choices, include: [], exclude: [], watch: false };
    this.memory.change({ sources: [...paths], choices, exporting: true });
    const sources = paths.map((path) => this.services().grants.grant(path));
    this.#page?.responder.emit('batch.sourcesOffered', { sources, choices });
    this.#show();
  }

  /** Writes some of the editor's operations as a recipe, with their files beside it. */
  async saveStack(stack: Recipe, sources: StackDetails['sources'], path: string): Promise<void> {
    const recipe = await withStackFiles(this.services(), this.#stackFolder, stack, sources);
    await this.shelf.save(recipe, path, stack.name);
    this.announceRecipes();
  }

  async openRecipe(path: string): Promise<void> {
    await this.#offer(await this.shelf.load(path).finally(() => this.announceRecipes()));
  }

  async newRecipe(): Promise<void> {
    await this.#offer(this.#freshRecipe([]));
  }

  /** Gives the name that it was saved under, or nothing if the user cancels. */
  async saveRecipe(window: BrowserWindow, recipe: Recipe): Promise<string | undefined> {
    const { settings } = this.services();
    const name = `${recipe.name ?? 'Recipe'}.json`;
    const path = await askWhere(window, settings, 'Save the Recipe', name, [RECIPE_FILTER]);
    if (!path) return undefined;
    await this.shelf.save(recipe, path);
    this.memory.markSaved();
    this.announceRecipes();
    return parse(path).name;
  }

  announceRecipes(): void {
    this.services().menu.refresh();
    const titles = this.shelf.entries.map(({ title }) => title);
    this.#page?.responder.emit('batch.recipesChanged', titles);
  }

  /** A design that was only touched up keeps all that was set up around it. */
  async #openTemplate(template: string, leftOut: string[]): Promise<void> {
    const { fullRecipe: current, values } = this.memory;
    const isSameDesign = basename(current.read?.template ?? '') === basename(template);
    if (isSameDesign) {
      const { saved, draft } = values;
      this.#replaceRecipe({ ...current, read: { ...current.read, template } }, false, draft?.off);
      this.memory.change({ saved });
    } else {
      const { recipe, carried } = this.#withOutputs([]);
      if (!(await this.#offer({ ...recipe, read: { template } }, carried))) return;
    }
    this.#announceLeftOut(leftOut);
  }

  #withOutputs(operations: Recipe['operations']): { recipe: Recipe; carried: boolean } {
    const current = this.memory.fullRecipe;
    const { outputs, data, sort, read } = current;
    // Outputs with edits of their own belong to another recipe, and would change this result.
    const suit =
      !hasPlainOutput(current) && outputs.every((output) => output.operations.length === 0);
    // One design gives way to the next, or has been saved under a name.
    const carried = suit || (operations.length === 0 && read?.template !== undefined);
    // Their names and captions may need the spreadsheet.
    const recipe = carried ? { operations, outputs, data, sort } : this.#freshRecipe(operations);
    return { recipe, carried };
  }

  #freshRecipe(operations: Recipe['operations']): Recipe {
    const { exportStart, exportDefaults } = this.services().settings.values;
    const options = exportStart === 'defaults' ? defaultsForRecipe(exportDefaults) : {};
    return { operations, outputs: [{ operations: [], options }] };
  }

  #announceLeftOut(leftOut: string[]): void {
    this.leftOut = leftOut;
    this.#page?.responder.emit('batch.leftOut', leftOut);
  }

  /** The only way in which a recipe gives way to another. False if the user keeps the present one. */
  async #offer(recipe: Recipe, carriesOutputs = false, off: number[] = []): Promise<boolean> {
    if (this.memory.wouldLoseChanges(recipe) && !(await this.#mayDropRecipe())) return false;
    this.#replaceRecipe(recipe, carriesOutputs, off);
    return true;
  }

  #replaceRecipe(recipe: Recipe, carriesOutputs: boolean, off: number[] = []): void {
    this.#lastStack = '';
    // A page that is still loading misses the event, and finds the recipe in the memory.
    this.memory.replaceRecipe(recipe, { carriesOutputs, off });
    this.#announceLeftOut([]);
    this.#page?.responder.emit(
      'batch.recipeOffered',
      offerRecipe(this.services().grants, recipe, off),
    );
    this.#show();
  }

  async #mayDropRecipe(): Promise<boolean> {
    const window = this.#show();
    if (window.webContents.isLoading()) await once(window.webContents, 'did-stop-loading');
    const { recipe } = this.memory;
    const choice = await ask(window, {
      message: recipe.name
        ? `Save the changes to the recipe “${recipe.name}”?`
        : 'Save the recipe that is in the Batch window?',
      detail: 'Another recipe is about to take its place.',
      buttons: ['Save…', 'Don’t Save', 'Cancel'],
    });
    return choice === 0 ? (await this.saveRecipe(window, recipe)) !== undefined : choice === 1;
  }

  #show(): BrowserWindow {
    const { window } = (this.#page ??= this.#open());
    if (window.isMinimized()) window.restore();
    if (window.isVisible()) window.focus();
    return window;
  }

  #open(): Page {
    const { workAreaSize } = screen.getPrimaryDisplay();
    const page = this.services().pages.open('batch.html', {
      title: 'Batch – Lozenge',
      width: Math.min(1240, workAreaSize.width),
      height: Math.min(760, workAreaSize.height),
      minWidth: 980,
      minHeight: 500,
    });
    const { window } = page;
    window.removeMenu();
    window.on('close', (event) => {
      if (!this.isRunning()) return;
      event.preventDefault();
      void closeIfAgreed(window);
    });
    window.webContents.on('render-process-gone', (_event, details) => {
      this.log.write('batch', details);
      void offerToReopen(window);
    });
    window.once('closed', () => (this.#page = undefined));
    return page;
  }
}

async function closeIfAgreed(window: BrowserWindow): Promise<void> {
  const choice = await ask(window, {
    message: 'Stop the batch and close its window?',
    detail: 'The files that are done will stay.',
    buttons: ['Stop and Close', 'Keep Running'],
  });
  if (choice === 0) window.destroy();
}

/** The page's death has cancelled any run. */
async function offerToReopen(window: BrowserWindow): Promise<void> {
  const choice = await ask(window, {
    message: 'The Batch window stopped unexpectedly.',
    detail: 'Its settings are kept, and so are any files that were done. Reopen it to go on.',
    buttons: ['Reopen', 'Close'],
  });
  if (choice === 0) setImmediate(() => window.isDestroyed() || window.reload());
  else window.destroy();
}
