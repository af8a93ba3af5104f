import { existsSync } from 'node:fs';
import { checkTemplate } from '@shared/files/output/name-template';
import { READ_OPTIONS } from '@shared/files/formats/read-options';
import { readOptions } from '@shared/files/options/reading';
import { flagOf } from '@shared/files/options/wording';
import { OUTPUT_OPTIONS } from '@shared/files/output/options';
import { operationNamed } from '@shared/operations/registry';
import { parseEditText } from '@shared/files/recipe/edit-text';
import { recipeFromText } from '@shared/files/recipe/parse-recipe';
import { joinRecipes, recipeOf, type Recipe } from '@shared/files/recipe/recipe';
import { readRecipeFile, shippedRecipe } from '../batch/recipe-file';
import type { EditFlag, EditFlags } from './edit-flags';

async function readEditFlag({ kind, text }: EditFlag): Promise<Recipe> {
  if (kind === 'op') return recipeOf([parseEditText(text)]);
  if (existsSync(text)) return readRecipeFile(text);
  if (text.trimStart().startsWith('{')) return recipeFromText(text, '--recipe');
  return readRecipeFile(shippedRecipe(text) ?? text);
}

/** Throws a `UsageError` before any picture is touched. */
export async function recipeFromFlags(flags: EditFlags): Promise<Recipe> {
  let recipe = recipeOf([]);
  for (const flag of flags.edits ?? []) recipe = joinRecipes(recipe, await readEditFlag(flag));
  const extended = [recipe, ...recipe.outputs]
    .flatMap(({ operations }) => operations)
    .filter(({ op }) => operationNamed(op).extension);
  if (extended.length > 0) {
    await (await import('../jobs/declared-values')).checkDeclaredValues(extended);
  }

  const options = readOptions(OUTPUT_OPTIONS, flags, flagOf);
  if (flags.name !== undefined) checkTemplate(flags.name);
  return {
    operations: recipe.operations,
    read: { ...recipe.read, ...readOptions(READ_OPTIONS, flags, flagOf) },
    outputs: recipe.outputs.map((output) => ({
      ...output,
      name: flags.name ?? output.name,
      options: { ...output.options, ...options },
    })),
  };
}
