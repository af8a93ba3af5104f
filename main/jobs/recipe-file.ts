import { createReadStream } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { messageOf, UsageError } from '@shared/base/errors';
import { parseRecipe } from '@shared/files/recipe/parse-recipe';
import { mapReferences, RECIPE_LIMITS, type Recipe } from '@shared/files/recipe/recipe';
import { fileError } from '../system/disk/file-errors';
import { withShippedKernels } from './shipped-files';

/** Reads a recipe, and makes the paths in it absolute. Throws a `UsageError`. */
export async function readRecipeFile(path: string): Promise<Recipe> {
  // One byte past the limit is enough to refuse the file.
  const bytes = await buffer(createReadStream(path, { end: RECIPE_LIMITS.bytes })).catch(
    (error: unknown) => {
      throw new UsageError(messageOf(fileError(error, 'open', path)));
    },
  );
  const recipe = withShippedKernels(parseRecipe(bytes, path), dirname(path));
  // A recipe written on Windows should work elsewhere.
  return mapReferences(recipe, (reference) =>
    resolve(dirname(path), reference.replaceAll('\\', '/')),
  );
}
