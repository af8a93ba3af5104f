import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { projectRoot } from '../main/system/runtime/locations';
import { runScript } from './run-script';
import { withSource } from './with-source';

await runScript(() =>
  withSource<{ recipeJsonSchema(): object }>(
    '../shared/files/recipe/json-schema.ts',
    async (source) => {
      const filepath = join(projectRoot, 'recipes', 'schema', 'recipe.schema.json');
      const options = { ...(await resolveConfig(filepath)), filepath };
      await writeFile(filepath, await format(JSON.stringify(source.recipeJsonSchema()), options));
    },
  ),
);
