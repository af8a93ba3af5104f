import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { UsageError } from '@shared/base/errors';
import { suggestion } from '@shared/base/strings/nearest-name';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { joinRecipes, mapReferences, RECIPE_VERSION } from '@shared/files/recipe/recipe';
import { recipeOf, type Recipe } from '@shared/files/recipe/recipe';
import { readEdit } from '@shared/files/recipe/read-edit';
import type { Edits, Path, Source } from '../../types';
import { recipeNamed, withGivenOptions } from '../jobs/given-recipe';
import { withShippedKernels } from '../jobs/shipped-files';

export const asItIs = (name: string): string => name;

/** Absolute, since the work is done in a process that does not follow `process.chdir`. */
export function pathOf(given: Path, name: string): string {
  const path: unknown = given instanceof URL ? fileURLToPath(given) : given;
  if (typeof path === 'string' && path !== '') return resolve(path);
  throw new UsageError(`${name} must be a path.`);
}

export function sourceOf(given: Source): { input: string; bytes?: Uint8Array } {
  const bytes = given instanceof ArrayBuffer ? new Uint8Array(given) : given;
  if (bytes instanceof Uint8Array) return { input: 'the picture', bytes };
  return { input: pathOf(bytes, 'The input, unless it is bytes,') };
}

/** A misspelt option must not be passed over in silence. */
export function checkNames(options: unknown, known: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw new UsageError('The options must be an object.');
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown === undefined) return;
  throw new UsageError(`There is no option "${unknown}".${suggestion(unknown, known)}`);
}

function recipeOfOperations(operations: unknown): Recipe {
  if (!Array.isArray(operations)) throw new UsageError('operations must be a list.');
  return recipeOf(
    operations.map((operation: unknown) => {
      const { op, ...values }: Record<string, unknown> = { ...(operation as object) };
      if (typeof op !== 'string')
        throw new UsageError("An operation needs its name, as in { op: 'flip' }.");
      const given = Object.entries(values).filter(([, value]) => value !== undefined);
      return readEdit(op, Object.fromEntries(given));
    }),
  );
}

async function recipeGiven(recipe: Edits['recipe']): Promise<Recipe> {
  if (recipe === undefined) return recipeOf([]);
  if (typeof recipe === 'string') return recipeNamed(recipe);
  if (recipe instanceof URL) return recipeNamed(fileURLToPath(recipe));
  return recipeFromText(JSON.stringify({ version: RECIPE_VERSION, ...recipe }), 'recipe');
}

export async function recipeIn(options: Edits & { name?: string | undefined }): Promise<Recipe> {
  const { recipe, operations = [] } = options;
  const joined = joinRecipes(await recipeGiven(recipe), recipeOfOperations(operations));
  const given =
    options.data instanceof URL ? { ...options, data: pathOf(options.data, 'data') } : options;
  const checked = await withGivenOptions(withShippedKernels(joined), given, asItIs);
  return mapReferences(checked, (path) => resolve(path));
}
