import { join } from 'node:path';
import { app, screen, type BrowserWindow } from 'electron';
import type { StackSource } from '@shared/protocol/batch';
import { formatRecipe } from '@shared/recipe/format-recipe';
import { recipeFromText } from '@shared/recipe/parse-recipe';
import { recipeOf, type Recipe } from '@shared/recipe/recipe';
import type { Log } from '../../storage/log';
import { ask } from '../dialogs';
import type { ListEntry } from '../menu/template';
import type { Services } from '../services';
import type { Page } from '../windows/pages';
import { BatchMemory } from './batch-memory';
import { offerRecipe } from './granted-job';
import { RecipeShelf } from './recipe-shelf';
import { withStackFiles } from './stack-files';

/** A window of its own, so that the editor stays usable beside it. */
export class BatchWindow {
  readonly memory: BatchMemory;
  readonly shelf: RecipeShelf;
  /** Set by the window's handlers. */
  isRunning = (): boolean => false;
  readonly #stackFolder = join(app.getPath('userData'), 'batch-files');
  #page: Page | undefined;
  #lastStack = '';

  constructor(
    private readonly services: () => Services,
    private readonly log: Log,
  ) {
    const onError = (error: unknown): void => log.write('batch', error);
    this.memory = new BatchMemory(join(app.getPath('userData'), 'batch.json'), onError);
    this.shelf = new RecipeShelf(this.memory, this.#stackFolder);
  }

  get recipe(): Recipe {
    try {
      return recipeFromText(this.memory.values.recipe);
    } catch {
      // It was remembered by another version.
      return recipeOf([]);
    }
  }

  menuEntries(): ListEntry[] {
    return this.shelf.entries.map(({ title, path, shipped }, index, all) => ({
      label: title,
      separated: shipped && !all[index - 1]?.shipped,
      run: () => this.openRecipe(path),
    }));
  }

  /** With an empty stack, or the same one as before, the window keeps the recipe that it has. */
  async openStack(stack: Recipe, sources: Readonly<Record<string, StackSource>>): Promise<void> {
    const { operations } = await withStackFiles(this.services(), this.#stackFolder, stack, sources);
    const described = JSON.stringify(operations);
    const repeated = this.#page !== undefined && described === this.#lastStack;
    if (operations.length > 0 && !repeated && !this.isRunning()) {
      this.#lastStack = described;
      // Outputs with edits of their own belong to another recipe, and would change this result.
      const { outputs } = this.recipe;
      const plain = outputs.every((output) => output.operations.length === 0);
      this.#offer(plain ? { operations, outputs } : recipeOf(operations));
    }
    this.#show();
  }

  async openRecipe(path: string): Promise<void> {
    const recipe = await this.shelf.load(path).finally(() => this.announceRecipes());
    this.#offer(recipe);
    this.#show();
  }

  announceRecipes(): void {
    this.services().menu.refresh();
    const titles = this.shelf.entries.map(({ title }) => title);
    this.#page?.responder.emit('batch.recipesChanged', titles);
  }

  /** A page that is still loading misses the event, and finds the recipe in the memory. */
  #offer(recipe: Recipe): void {
    this.memory.change({ recipe: formatRecipe(recipe, 0) });
    this.#page?.responder.emit('batch.recipeOffered', offerRecipe(this.services().grants, recipe));
  }

  #show(): void {
    const { window } = (this.#page ??= this.#open());
    if (window.isMinimized()) window.restore();
    if (window.isVisible()) window.focus();
  }

  #open(): Page {
    const { workAreaSize } = screen.getPrimaryDisplay();
    const page = this.services().pages.open('batch/index.html', {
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
