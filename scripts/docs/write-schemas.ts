import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { projectRoot } from '@main/system/runtime/locations';
import { recipeJsonSchema } from '@shared/files/recipe/json-schema';
import { declaredTypes } from './library-types';

/** By path: the files that programs read, made from the declarations. */
export async function schemaFiles(): Promise<[path: string, text: string][]> {
  const files = {
    'recipes/schema/recipe.schema.json': JSON.stringify(recipeJsonSchema()),
    'types/declared.d.ts': await declaredTypes(),
  };
  return Promise.all(
    Object.entries(files).map(async ([name, text]): Promise<[string, string]> => {
      const filepath = join(projectRoot, name);
      return [filepath, await format(text, { ...(await resolveConfig(filepath)), filepath })];
    }),
  );
}

export async function writeSchemas(): Promise<void> {
  for (const [path, text] of await schemaFiles()) await writeFile(path, text);
}
