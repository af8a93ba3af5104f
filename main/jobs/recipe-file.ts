import { createReadStream, existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { messageOf, UsageError } from '@shared/base/errors';
import { parseRecipe } from '@shared/files/recipe/parse-recipe';
import { mapReferences, RECIPE_LIMITS, type Recipe } from '@shared/files/recipe/recipe';
import { recipesFolder } from '../system/runtime/locations';
import { fileError } from '../system/disk/file-errors';

/** Reads a recipe, and makes the paths in it absolute. Throws a `UsageError`. */
export async function readRecipeFile(path: string): Promise<Recipe> {
  // One byte past the limit is enough to refuse the file.
  const bytes = await buffer(createReadStream(path, { end: RECIPE_LIMITS.bytes })).catch(
    (error: unknown) => {
      throw new UsageError(messageOf(fileError(error, 'open', path)));
    },
  );
  // A recipe written on Windows should work elsewhere.
  return mapReferences(parseRecipe(bytes, path), (reference) =>
    resolve(dirname(path), reference.replaceAll('\\', '/')),
  );
}

/** The path of a recipe that comes with Lozenge, given a name such as `web-sizes`. */
export function shippedRecipe(name: string): string | undefined {
  const path = join(recipesFolder, `${name}.json`);
  return /^[a-z-]+$/.test(name) && existsSync(path) ? path : undefined;
}
