import { existsSync } from 'node:fs';
import { flagOf } from '@shared/files/options/wording';
import { parseEditText } from '@shared/files/recipe/edit-text';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { joinRecipes, recipeOf, type Recipe } from '@shared/files/recipe/recipe';
import { recipeNamed, withGivenOptions } from '../jobs/given-recipe';
import { withShippedKernels } from '../jobs/shipped-files';
import type { EditFlag, EditFlags } from './edit-flags';

async function readEditFlag({ kind, text }: EditFlag): Promise<Recipe> {
  if (kind === 'op') return recipeOf([parseEditText(text)]);
  const isJson = text.trimStart().startsWith('{') && !existsSync(text);
  return isJson ? recipeFromText(text, '--recipe') : recipeNamed(text);
}

/** Throws a `UsageError` before any picture is touched. */
export async function recipeFromFlags(flags: EditFlags): Promise<Recipe> {
  let recipe = recipeOf([]);
  for (const flag of flags.edits ?? []) recipe = joinRecipes(recipe, await readEditFlag(flag));
  return withGivenOptions(withShippedKernels(recipe), flags, flagOf);
}
