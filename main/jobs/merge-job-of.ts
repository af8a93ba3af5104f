import { UsageError } from '@shared/base/errors';
import { MERGE_OPTIONS } from '@shared/files/batch/merge';
import { readOptions } from '@shared/files/options/reading';
import type { Recipe } from '@shared/files/recipe/recipe';
import type { MergeJob } from '@shared/protocol/render';
import { applyJobOf } from './apply-job';

/** One output of a recipe, for many pictures in one file. `spell` says what the user calls an option. */
export function mergeJobOf(
  paths: readonly string[],
  recipe: Recipe,
  given: { readonly output: string },
  spell: (name: string) => string,
): MergeJob {
  const { output } = given;
  if (paths.length === 0) throw new UsageError('Give at least one folder or file to merge.');
  // An unset shell variable must not come to mean the current folder.
  if (paths.includes('')) throw new UsageError('A folder or file name is empty.');
  const { input, read, data, operations, options, ifExists } = applyJobOf(
    output,
    recipe,
    given,
    spell,
  );
  return {
    ...{ input, read, data, operations, options, ifExists, paths, output, sort: recipe.sort },
    ...readOptions(MERGE_OPTIONS, given, spell),
  };
}
