import { mkdirSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { recipeFromFlags } from '@main/cli/recipe-from-flags';
import { readRecipeFile } from '@main/jobs/recipe-file';
import { shippedFile } from '@main/jobs/shipped-files';
import { recipeIn } from '@main/library/arguments';
import { describe, expect, test } from 'vitest';
import { projectRoot, temporaryFolder } from '../support/paths';
import { quickPlace } from '../support/quick-batch';

const flags = (...texts) => ({
  edits: texts.map((text) => ({ kind: text.includes(':') ? 'op' : 'recipe', text })),
});
const stacksOf = ({ operations, outputs }) =>
  outputs.map((output) => [...operations, ...output.operations].map(({ op }) => op).join(' '));

test('edits apply in the order written, whatever operations the outputs have', async () => {
  const given = flags('flip:axis=both', 'web-sizes', 'pad:margin=20', 'watermark');
  expect(stacksOf(await recipeFromFlags(given))).toEqual(Array(3).fill('flip resize pad inset'));
  const called = await recipeIn({ recipe: 'web-sizes', operations: [{ op: 'pad', margin: 20 }] });
  expect(stacksOf(called)).toEqual(Array(3).fill('resize pad'));
});

describe('what comes with Lozenge', () => {
  const RIPPLE = join(projectRoot, 'kernels', 'ripple.wgsl');
  const fileIn = ({ operations }) => operations[0].values.file;

  function savedRecipe(folder, file) {
    const path = join(folder, 'recipe.json');
    writeFileSync(path, JSON.stringify({ version: 1, operations: [{ op: 'kernel', file }] }));
    return readRecipeFile(path);
  }

  test.each(['ripple', 'ripple.wgsl', 'kernels/ripple.wgsl'])('is found as %s', async (file) => {
    expect(fileIn(await savedRecipe(temporaryFolder(), file))).toBe(RIPPLE);
    expect(fileIn(await recipeIn({ operations: [{ op: 'kernel', file }] }))).toBe(RIPPLE);
    expect(fileIn(await recipeFromFlags(flags(`kernel:file=${file}`)))).toMatch(
      /kernels.ripple\.wgsl$/,
    );
  });

  test('gives way to a file of the user’s, and not to a folder', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'ripple.wgsl'), '');
    mkdirSync(join(folder, 'web-sizes'));
    expect(fileIn(await savedRecipe(folder, 'ripple.wgsl'))).toBe(join(folder, 'ripple.wgsl'));
    expect(shippedFile('recipes', 'web-sizes', folder)).toBe(
      join(projectRoot, 'recipes', 'web-sizes.json'),
    );
    expect(shippedFile('kernels', 'mine/edges.wgsl', folder)).toBeUndefined();
  });
});

describe('a name in a list', () => {
  const PICTURES = {
    'in/a.png': 'a',
    'in/b.png': 'b',
    'in/x/b.png': 'xb',
    'in/x/c.png': 'c',
    'in/y/c.png': 'yc',
    'in/y/d.png': 'd',
  };

  test.each([
    ['b.png', 'b.png'],
    ['./x/c.png', 'x/c.png'],
    ['x\\c.png', 'x/c.png'],
    ['d.png', 'y/d.png'],
  ])('%s is found in the source folder', async (line, name) => {
    const { run, texts } = quickPlace(PICTURES);
    expect(await run({ listed: [line] })).toMatchObject({ done: 1, failed: 0 });
    expect(Object.keys(texts())).toEqual([name]);
  });

  test('may be a path from the current folder, and fails alone if it is nowhere', async () => {
    const { at, run } = quickPlace(PICTURES);
    const listed = [relative('.', at('in/a.png')), 'lost.png'];
    expect(await run({ listed })).toMatchObject({ done: 1, failed: 1 });
  });

  test('is refused if it could be either of two files', async () => {
    const { run, texts } = quickPlace(PICTURES);
    expect((await run({ listed: ['a.png', 'c.png'] })).error).toMatch(
      /"c.png", which could be .*x.c.png or .*y.c.png/,
    );
    expect(texts()).toEqual({});
  });
});
