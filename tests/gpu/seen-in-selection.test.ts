import { createAdjustment, createBlankLayer, layerDefaults } from '@shared/document/create';
import { maskOfShape } from '@shared/document/marks/mask';
import { isUnseenIn, layerToChange } from '@shared/editing/seen-in-selection';
import { STILL } from '@shared/operations/declaring/keyframes';
import { operationNamed } from '@shared/operations/registry';
import { planDocument } from '@shared/planning/layers/plan-document';
import { expect, test } from 'vitest';
import { engine, plannerFor } from '../support/gpu';
import { documentOf, group, step } from '../support/layers';

const CANVAS = { x: 0, y: 0, width: 60, height: 40 };
const selection = maskOfShape({ kind: 'rectangle', rect: { x: 10, y: 10, width: 30, height: 20 } });
const patch = (name, [x, y, width, height], more = {}) => ({
  ...createBlankLayer(name, { x, y, width, height }, 'teal'),
  ...more,
});
const shot = patch('shot', [0, 0, 60, 40]);
const far = patch('far', [50, 0, 5, 5]);
const across = patch('across', [0, 15, 60, 2]);
const arrow = {
  ...layerDefaults('arrow', { x: 30, y: 20 }),
  kind: 'shape',
  ...{
    shape: 'arrow',
    extent: { x: 25, y: 15 },
    fill: 'red',
    stroke: 'red',
    strokeWidth: 2,
    radius: 0,
  },
};
const within = patch('within', [15, 15, 8, 4]);
const half = patch('half', [0, 0, 25, 40]);
const blank = createBlankLayer('blank', CANVAS);
const hidden = patch('hidden', [0, 0, 60, 40], { visible: false });
const faint = patch('faint', [0, 0, 60, 40], { opacity: 0.9 });
const cover = patch('cover', [0, 0, 60, 40]);
const folder = group([far]);
const dark = createAdjustment('dark', [step('exposure', { stops: -5 })]);

async function sceneOf(layers) {
  const planner = plannerFor(engine);
  return { planner, plan: await planDocument(planner, documentOf(layers, CANVAS)), moment: STILL };
}

test.each([
  ['a layer that is elsewhere', 'blur', [shot, far], far, 'shot'],
  ['a blank layer', 'invert', [shot, blank], blank, 'shot'],
  ['a blank layer', 'fill', [shot, blank], blank, 'blank'],
  ['a layer that is elsewhere', 'fill', [shot, far], far, 'shot'],
  ['a hidden layer', 'blur', [shot, hidden], hidden, 'shot'],
  ['a group that is elsewhere', 'pixelate', [shot, folder], folder, 'shot'],
  ['a covered layer', 'blur', [shot, cover], shot, 'cover'],
  ['a line across the selection', 'blur', [shot, across], across, undefined],
  ['a line across the selection', 'invert', [shot, across], across, undefined],
  ['an arrow that reaches in', 'blur', [shot, arrow], arrow, 'shot'],
  ['the picture under such a line', 'blur', [shot, across], shot, 'shot'],
  ['one of two that show', 'blur', [shot, half], half, undefined],
  ['one of two that show', 'blur', [shot, half], shot, undefined],
  ['one of two that show', 'invert', [shot, half], half, 'half'],
  ['a layer that another shows through', 'blur', [shot, faint], faint, undefined],
  ['something that the selection holds', 'invert', [shot, within], within, 'within'],
  ['an empty layer over a locked one', 'blur', [{ ...shot, locked: true }, far], far, undefined],
  ['a layer under an adjustment', 'blur', [shot, dark], shot, 'shot'],
  ['an adjustment', 'blur', [shot, across, dark], dark, 'dark'],
  ['a layer that is elsewhere', 'drop-shadow', [shot, far], far, 'far'],
])('with %s selected, %s finds its place', async (_, op, layers, selected, expected) => {
  const found = await layerToChange(await sceneOf(layers), selected, selection, operationNamed(op));
  expect(found?.name).toBe(expected);
});

test('a layer is unseen only where nothing of it shows', async () => {
  const scene = await sceneOf([shot, across, far]);
  expect(await isUnseenIn(scene, far, selection)).toBe(true);
  expect(await isUnseenIn(scene, across, selection)).toBe(false);
});
