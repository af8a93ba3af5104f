import { UsageError } from '@shared/base/errors';
import { READ_OPTIONS } from '@shared/files/formats/read-options';
import { readOptions } from '@shared/files/options/reading';
import { checkTemplate } from '@shared/files/output/name-template';
import { OUTPUT_OPTIONS } from '@shared/files/output/options';
import { DATA_OPTIONS } from '@shared/files/recipe/options';
import type { Recipe } from '@shared/files/recipe/recipe';
import { operationNamed } from '@shared/operations/registry';
import { readRecipeFile } from './recipe-file';
import { shippedFile } from './shipped-files';
import { readTargetProfile } from './write/target-profile';

/** A recipe file, or else one that comes with Lozenge. */
export function recipeNamed(name: string): Promise<Recipe> {
  return readRecipeFile(shippedFile('recipes', name) ?? name);
}

/**
 * The recipe with the options among `given` in place of its own. Throws a `UsageError`, which names
 * an option as `spell` does, before any picture is touched.
 */
export async function withGivenOptions(
  recipe: Recipe,
  given: { readonly name?: string | undefined },
  spell: (name: string) => string,
): Promise<Recipe> {
  const extended = [recipe, ...recipe.outputs]
    .flatMap(({ operations }) => operations)
    .filter(({ op }) => operationNamed(op).extension);
  if (extended.length > 0) await (await import('./declared-values')).checkDeclaredValues(extended);

  const options = readOptions(OUTPUT_OPTIONS, given, spell);
  const profiles = recipe.outputs.flatMap(
    (output) => options.profile ?? output.options.profile ?? [],
  );
  for (const path of new Set(profiles)) await readTargetProfile(path);
  if (given.name !== undefined) checkTemplate(given.name);
  const read = { ...recipe.read, ...readOptions(READ_OPTIONS, given, spell) };
  if (read.templateFit && read.template === undefined)
    throw new UsageError(`${spell('templateFit')} needs ${spell('template')}.`);
  return {
    operations: recipe.operations,
    ...{ data: recipe.data, sort: recipe.sort, ...readOptions(DATA_OPTIONS, given, spell) },
    read,
    outputs: recipe.outputs.map((output) => ({
      ...output,
      name: given.name ?? output.name,
      options: { ...output.options, ...options },
    })),
  };
}
