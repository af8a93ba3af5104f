import { RecipeDraft } from '@renderer/windows/batch/recipe-draft.svelte';
import { expect, test, vi } from 'vitest';

vi.mock('@renderer/platform/bridge', () => ({ host: {} }));

function loaded() {
  const recipe = new RecipeDraft();
  const json = { version: 1, description: 'At 80.', outputs: [{ quality: 80 }] };
  recipe.replace({ text: JSON.stringify(json), off: [], files: [] });
  recipe.history.forget();
  const setQuality = (quality) => recipe.setOptions(recipe.outputs[0], { quality });
  return { recipe, setQuality, saved: () => JSON.parse(recipe.text) };
}

test('a description is there only while the recipe does what it did', () => {
  const { recipe, setQuality, saved } = loaded();
  recipe.setDetails({ sort: 'taken' });
  expect(saved().description).toBe('At 80.');
  setQuality(40);
  expect(saved()).not.toHaveProperty('description');
  recipe.history.undo();
  expect(saved()).toMatchObject({ description: 'At 80.', sort: 'taken' });
});

test('a drag is one step, and a change after an undo ends redo', () => {
  const { recipe, setQuality, saved } = loaded();
  const { history } = recipe;
  const quality = () => saved().outputs[0].quality;
  [70, 60, 50].forEach(setQuality);
  history.endGesture();
  setQuality(40);
  history.undo();
  expect(quality()).toBe(50);
  history.undo();
  expect([quality(), history.canUndo]).toEqual([80, false]);
  history.redo();
  setQuality(10);
  expect([quality(), history.canRedo]).toEqual([10, false]);
  history.undo();
  expect(quality()).toBe(50);
});
