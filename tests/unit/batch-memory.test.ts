import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BatchMemory } from '@main/app/batch/batch-memory';
import { formatRecipe } from '@shared/files/recipe/format-recipe';
import { recipeOf } from '@shared/files/recipe/recipe';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../support/paths';

const stack = (...names) => recipeOf(names.map((op) => ({ op, values: {} })));
const open = (path) => new BatchMemory(path, (error) => expect.unreachable(error));

function memoryWith(stored) {
  const path = join(temporaryFolder(), 'batch.json');
  writeFileSync(path, JSON.stringify(stored));
  return { path, memory: open(path) };
}

test.each([
  ['skip', 'auto'],
  ['update', 'update'],
])('settings of version 1 open whole, and their %s is %s', async (before, after) => {
  const choices = { recursive: true, include: ['*.jpg'], exclude: ['x'], watch: true };
  const stored = { sources: ['/a'], destination: '/b', recipeFiles: ['/c.json'] };
  const recipe = formatRecipe(stack('flip'));
  const { path, memory } = memoryWith({
    ...stored,
    recipe,
    choices: { ...choices, ifExists: before },
  });
  expect(memory.values).toMatchObject({
    ...stored,
    recipe,
    choices: { ...choices, ifExists: after },
  });
  expect(memory.wouldLoseChanges(stack('invert'))).toBe(true);

  memory.change({ choices: { ...choices, ifExists: 'skip' } });
  await memory.flushed();
  expect(open(path).values.choices.ifExists).toBe('skip');
});

test('a recipe has changes to lose only if they exist nowhere else', async () => {
  const { memory } = memoryWith({});
  const edit = (recipe) => memory.change({ recipe: formatRecipe(recipe), draft: undefined });
  const wouldLose = () => memory.wouldLoseChanges(stack('invert'));
  expect(wouldLose()).toBe(false);
  memory.replaceRecipe(stack('flip'));
  expect(wouldLose()).toBe(false);
  memory.change({ draft: { text: formatRecipe(stack('flip', 'shrink')), off: [1] } });
  expect(wouldLose()).toBe(true);

  const outputs = [{ operations: [], options: { quality: 70 } }];
  edit({ ...stack('flip'), outputs });
  expect(memory.wouldLoseChanges({ ...stack('shrink'), outputs })).toBe(false);
  memory.replaceRecipe({ ...stack('shrink'), outputs }, { carriesOutputs: true });
  expect(wouldLose()).toBe(true);
  memory.markSaved();
  expect(wouldLose()).toBe(false);
  await memory.flushed();
});

test('a recipe that was remembered with paint keeps its operations', () => {
  const { memory } = memoryWith({
    recipe: formatRecipe(stack('flip', 'paint')),
    draft: { text: formatRecipe(stack('paint', 'flip', 'paint', 'invert')), off: [0, 3] },
  });
  expect(memory.recipe.operations.map(({ op }) => op)).toEqual(['flip']);
  expect(memory.fullRecipe.operations.map(({ op }) => op)).toEqual(['flip', 'invert']);
  expect(memory.values.draft.off).toEqual([1]);
});
