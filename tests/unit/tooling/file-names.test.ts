import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../../support/paths';

const FOLDERS = ['main', 'renderer', 'shared', 'shaders', 'scripts', 'tests', 'docs', 'types'];

test('no two files go by one name on a disk that ignores case', () => {
  const paths = FOLDERS.flatMap((folder) =>
    readdirSync(join(projectRoot, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  // An import leaves off `.ts`, so `./list.svelte` could mean list.svelte.ts or List.svelte.
  const spellings = new Set(paths.map((path) => path.replace(/\.ts$/, '')));
  const lowered = [...spellings].map((path) => path.toLowerCase());
  expect(lowered.length).toBeGreaterThan(1000);
  expect(lowered.filter((path, index) => lowered.indexOf(path) !== index)).toEqual([]);
});
