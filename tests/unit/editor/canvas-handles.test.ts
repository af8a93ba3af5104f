import { Workspace } from '@renderer/editor/workspace.svelte';
import { cropSession } from '@renderer/features/tools/crop/crop-session.svelte';
import { insetsOf } from '@renderer/features/tools/steps/placed-insets';
import { stepHandles } from '@renderer/features/tools/steps/step-handles';
import { scaling } from '@shared/base/geometry/projection';
import { createAdjustment, createLayer, layerDefaults } from '@shared/document/create';
import { addLayer, changeLayer, setSteps } from '@shared/document/layer-edits';
import { transformLayers } from '@shared/document/layer-geometry';
import { outlineOf } from '@shared/editing/transforming';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { imageNamed, stepOf } from '../../support/documents';

/** Planning these operations never touches the GPU, so any object serves as the engine. */
async function openPhoto(size, ...edits) {
  const photo = imageNamed('photo.jpg', 1, size);
  const draw = async ({ size }) => {
    const frame = { x: 0, y: 0, width: 4 * size, height: size };
    return { ...photo.description, ...frame, frame };
  };
  const fonts = { families: async () => [], draw };
  const workspace = new Workspace({ image: async () => photo.description, fonts });
  workspace.useEngine({});
  const open = workspace.openImage(photo);
  open.edit('Edit', (document) => setSteps(document, open.layer.id, edits.map(stepOf)));
  await open.currentPlan();
  return open;
}

const SIZE = { width: 400, height: 300 };

test('applying a crop again changes nothing, whatever its ratio, size and angle', async () => {
  const side = fc.integer({ min: 40, max: 6000 });
  const ratios = ['original', '1:1', '5:4', '4:3', '3:2', '16:9', '4:5', '2:3', '9:16'];
  const angles = fc.constantFrom(0, 0, 1.5, -12);
  const holds = async (width, height, preset, typed, angle) => {
    const open = await openPhoto({ width, height });
    cropSession.finishOn(open, { key: 'Escape' });
    cropSession.choosePreset(open, preset);
    cropSession.resize(open, 'width', typed);
    cropSession.turn(open, angle);
    const { box } = cropSession.current(open);
    cropSession.apply(open);
    expect(await open.currentPlan()).toMatchObject(box);
    const { history } = open;
    cropSession.apply(open);
    cropSession.reopen();
    cropSession.apply(open);
    cropSession.choosePreset(open, preset);
    if (angle === 0) cropSession.apply(open);
    await open.currentPlan();
    expect(open.history.entries).toEqual(history.entries);
  };
  const property = fc.asyncProperty(side, side, fc.constantFrom(...ratios), side, angles, holds);
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('the canvas follows the photo in the same step of history, past a lock', async () => {
  const open = await openPhoto(SIZE);
  const photo = open.layer;
  const logo = { ...createLayer(imageNamed('photo.jpg', 1), { x: 100, y: 50 }), locked: true };
  open.edit('Add', (document) => addLayer(document, logo, open.plan));
  const shrink = (factor) => (document) =>
    setSteps(document, photo.id, [stepOf({ op: 'shrink', factor })]);
  open.preview('Shrink', shrink(4));
  await open.currentPlan();
  open.preview('Shrink', shrink(2));
  open.commit();
  // This edit comes before the last one has been planned.
  open.edit('Rename', (document) => changeLayer(document, photo.id, { name: 'Lake' }));
  expect((await open.currentPlan()).layers.get(logo.id)).toMatchObject({ x: 50, width: 200 });
  open.undo();
  expect(await open.currentPlan()).toMatchObject({ width: 200, height: 150 });
  expect(open.document).toBe(open.plan.document);
  open.undo();
  expect(open.document).toMatchObject({ canvas: SIZE, layers: [{ steps: [] }, logo] });
});

describe('the handles of a step, on a layer that is then mirrored and doubled', () => {
  const text = { op: 'text', text: 'Hi', size: 20, anchor: 'top-left', x: 10, y: 30 };

  test.each([
    [
      { op: 'perspective' },
      'Bottom right corner',
      [0, 600],
      [40, 500],
      { 'bottom-right-x': '95%' },
    ],
    [{ op: 'crop', x: 100, width: 200 }, 'Left edge', [600, 300], [640, 0], { x: 80, width: 220 }],
    [
      { op: 'crop', aspect: '1:1', anchor: 'center' },
      'Bottom edge',
      [400, 600],
      [400, 400],
      { x: 50, width: 300, height: 200 },
    ],
    [{ op: 'rotate', angle: 0 }, 'Angle handle', [190, 300], [200, 500], { angle: 45 }],
    [{ op: 'vignette' }, 'Radius handle', [240, 180], [200, 150], { radius: 0.5 }],
    [{ op: 'vignette' }, 'Softness handle', [0, 600], [120, 510], { softness: 0.3 }],
    [text, 'Position handle', [780, 60], [680, 80], { x: 60, y: 40 }],
    [text, 'Size handle', [620, 100], [460, 140], { size: 40 }],
  ])('%o has its %s', async (edit, name, [x, y], [toX, toY], values) => {
    const open = await openPhoto(SIZE, edit, { op: 'flip' });
    const layers = transformLayers(open.document.layers, scaling(2));
    open.edit('Scale', (document) => ({ ...document, layers }));
    open.select(open.layer.id, open.layer.steps[0].id);
    await open.currentPlan();
    open.view.size = { width: 1000, height: 1000 };
    const grip = stepHandles(open).grips.find((one) => one.name === name);
    expect(grip.at).toEqual({ x: expect.closeTo(x), y: expect.closeTo(y) });
    const valuesAfter = (change) => change(open.document).layers[0].steps[0].values;
    expect(valuesAfter(grip.movedTo({ x: toX, y: toY }).change)).toMatchObject(values);
    const nudged = grip.nudgedBy({ x: 1, y: 0 }) ?? grip.nudgedBy({ x: 0, y: -1 });
    expect(valuesAfter(nudged)).not.toEqual(open.step.values);
  });
});

test('a layer snaps by its own outline, and not by its shadow or its stroke’s margin', async () => {
  const open = await openPhoto(SIZE, { op: 'drop-shadow' }, { op: 'flip' }, { op: 'flip' });
  const style = { fill: 'red', stroke: 'blue', strokeWidth: 9, radius: 0 };
  const shapes = ['rectangle', 'arrow'].map((shape) => ({
    ...layerDefaults(shape, { x: 50, y: 10 }),
    ...{ kind: 'shape', shape, extent: { x: -40, y: 20 }, ...style },
    steps: [stepOf({ op: 'drop-shadow' }), stepOf({ op: 'blur' })],
  }));
  for (const layer of [...shapes, createAdjustment('None', [])])
    open.edit('Add', (document) => addLayer(document, layer, open.plan));
  const plan = await open.currentPlan();
  const box = { x: 10, y: 10, width: 40, height: 20 };
  expect(open.document.layers.map((layer) => outlineOf(layer, plan))).toEqual([
    { x: 0, y: 0, ...SIZE },
    box,
    box,
    undefined,
  ]);
});

test('an inset stays under the pointer when a perspective comes after it', async () => {
  const inset = { op: 'inset', source: imageNamed('photo.jpg', 1).reference, x: 40, y: 150 };
  const perspective = { op: 'perspective', 'top-left-x': 120, 'top-right-x': 280 };
  const open = await openPhoto(SIZE, { ...inset, scale: 0.2 }, perspective);
  const [held] = insetsOf(open)[0].corners;
  open.edit('Move Inset', insetsOf(open)[0].movedBy({ x: 90, y: -50 }, held));
  await open.currentPlan();
  const [{ x, y }] = insetsOf(open)[0].corners;
  expect(Math.hypot(x - held.x - 90, y - held.y + 50)).toBeLessThan(1);
});
