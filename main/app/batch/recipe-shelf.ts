import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { copyFile, readFile } from 'node:fs/promises';
import { dirname, join, parse, relative, sep } from 'node:path';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { parseRecipe } from '@shared/files/recipe/parse-recipe';
import { mapReferences, referencesOf, type Recipe } from '@shared/files/recipe/recipe';
import { readRecipeFile } from '../../jobs/recipe-file';
import { recipesFolder } from '../../system/runtime/locations';
import {
  makeFolderFor,
  writeAtomically,
  writeTextAtomically,
} from '../../system/disk/atomic-write';
import type { BatchMemory } from './batch-memory';

export const RECIPE_FILTER = { name: 'Recipes', extensions: ['json'] };
const MAX_LISTED = 20;

interface ShelvedRecipe {
  readonly title: string;
  readonly path: string;
  readonly shipped: boolean;
}

function shippedRecipes(): ShelvedRecipe[] {
  const names = readdirSync(recipesFolder).filter((name) => name.endsWith('.json'));
  return names.sort().map((name) => {
    const path = join(recipesFolder, name);
    return { title: parseRecipe(readFileSync(path), path).name ?? name, path, shipped: true };
  });
}

/** The recipes of the Batch menu: those that the user saved or opened, then Lozenge's own. */
export class RecipeShelf {
  #shipped: ShelvedRecipe[] | undefined;

  /** `ownFolder` holds files that came from the editor and exist nowhere else. */
  constructor(
    private readonly memory: BatchMemory,
    private readonly ownFolder: string,
  ) {}

  get entries(): ShelvedRecipe[] {
    const own = this.memory.values.recipeFiles.map((path) => ({
      title: parse(path).name,
      path,
      shipped: false,
    }));
    return [...own, ...(this.#shipped ??= shippedRecipes())];
  }

  async load(path: string): Promise<Recipe> {
    if (!existsSync(path)) this.#list(path, false);
    const recipe = await readRecipeFile(path);
    if (dirname(path) !== recipesFolder) this.#list(path, true);
    return { ...recipe, name: recipe.name ?? parse(path).name };
  }

  /** Paths become relative. Files that belong to Lozenge are copied beside it, so that it can travel. */
  async save(recipe: Recipe, path: string, title: string = parse(path).name): Promise<void> {
    const { dir, name } = parse(path);
    const copies = new Map<string, string>();
    for (const file of referencesOf(recipe)) {
      if (![this.ownFolder, recipesFolder].some((folder) => file.startsWith(folder + sep)))
        continue;
      const hash = createHash('sha256')
        .update(await readFile(file))
        .digest('hex');
      const { name: stem, ext } = parse(file);
      const copy = join(dir, `${name} files`, `${stem}-${hash.slice(0, 8)}${ext}`);
      await makeFolderFor(copy);
      await writeAtomically(copy, (temporary) => copyFile(file, temporary), { overwrite: true });
      copies.set(file, copy);
    }
    const portable = mapReferences(recipe, (file) =>
      relative(dir, copies.get(file) ?? file).replaceAll(sep, '/'),
    );
    await writeTextAtomically(path, `${formatRecipe({ ...portable, name: title })}\n`);
    this.#list(path, true);
  }

  #list(path: string, listed: boolean): void {
    const others = this.memory.values.recipeFiles.filter((other) => other !== path);
    this.memory.change({ recipeFiles: (listed ? [path, ...others] : others).slice(0, MAX_LISTED) });
  }
}
