import { mapReferences, referencesOf, type Recipe } from '@shared/files/recipe/recipe';
import { fileError } from '../system/disk/file-errors';
import { digest, readContent, type Content } from './contents';
import { RunError } from './run-error';

/** Equal for recipes that make the same files, wherever the files that they read are kept. */
export interface RecipeDigests {
  readonly outputs: readonly string[];
  readonly whole: string;
}

export async function digestRecipe(given: Recipe): Promise<RecipeDigests> {
  const contents = new Map<string, Content>();
  for (const path of referencesOf(given)) {
    const content = await readContent(path).catch((error: unknown) => {
      throw RunError.from(fileError(error, 'open', path));
    });
    contents.set(path, content);
  }
  const recipe = mapReferences(given, (path) => contents.get(path) ?? path);
  // Records on disk have these two in places of their own.
  const { svgWidth, svgHeight, ...read } = recipe.read ?? {};
  const outputs = recipe.outputs.map(({ operations, options }) => {
    const edits = [...recipe.operations, ...operations];
    const sorted = edits.map(({ op, values }) => [op, Object.entries(values).sort()]);
    // Insisting on the files that were refused must not redo the others.
    // Whether edits are used shows in each picture's own digest.
    const settings = Object.entries({ ...read, ...options }).filter(
      ([name]) => name !== 'allowLoss' && name !== 'ownEdits',
    );
    return digest([svgWidth, svgHeight, sorted, settings.sort()]);
  });
  return { outputs, whole: digest(outputs) };
}
