import { Workspace } from '@renderer/editor/workspace.svelte';
import { insetsOf } from '@renderer/features/tools/steps/placed-insets';
import { pickPosition, pointPicker } from '@renderer/editor/point-picker.svelte';
import { withAnimation } from '@shared/document/create';
import { changeLayer, setSteps } from '@shared/document/layer-edits';
import { transformLayers } from '@shared/document/layer-geometry';
import { scaling } from '@shared/base/geometry/projection';
import { describe, expect, test } from 'vitest';
import { imageNamed, stepOf } from '../../support/documents';

const photo = imageNamed('photo.jpg', 1);
const logo = imageNamed('logo.png', 2, { width: 10, height: 4 });

/** Planning these operations never touches the GPU, so any object serves as the engine. */
function openWorkspace() {
  const image = async (reference) => (reference === logo.reference ? logo : photo).description;
  const workspace = new Workspace({ image });
  workspace.useEngine({});
  return workspace;
}

async function openWith(...edits) {
  const open = openWorkspace().openImage(photo);
  await setStack(open, ...edits);
  return open;
}

function setStack(open, ...edits) {
  open.edit('Edit', (document) => setSteps(document, open.layer.id, edits.map(stepOf)));
  return open.currentPlan();
}

test('a document is modified only while it differs from what was saved', async () => {
  const open = await openWith({ op: 'flip' });
  expect(open.modified).toBe(true);
  open.markSaved(open.document);
  expect(open.modified).toBe(false);
  open.undo();
  expect(open.modified).toBe(true);
  open.redo();
  expect(open.modified).toBe(false);
});

test('a stack that cannot be planned gives a sentence, and the last good plan stays', async () => {
  const open = await openWith({ op: 'shrink' });
  await expect(setStack(open, { op: 'combine', source: logo.reference })).rejects.toThrow('10 × 4');
  expect(open.plan.width).toBe(20);
  open.jumpTo(0);
  expect((await open.currentPlan()).width).toBe(40);
  expect(open.problem).toBeUndefined();
});

test('a layer that is amended, as when paint is baked, counts as kept, and an edited one does not', async () => {
  const open = await openWith({ op: 'flip' });
  const { document: begun, layer } = open;
  open.amend((document) => changeLayer(document, layer.id, { name: 'baked' }));
  open.edit('Animate', (document) => withAnimation(document, { frames: 2, fps: 8 }));
  expect(open.hasKept(begun, [layer])).toBe(true);
  await setStack(open, { op: 'invert' });
  expect(open.hasKept(begun, [layer])).toBe(false);
});

test('tabs go round, and closing one brings up its neighbour', () => {
  const workspace = openWorkspace();
  const [a, b, c] = [photo, logo, photo].map((image) => workspace.openImage(image));
  workspace.cycle(1);
  expect(workspace.active).toBe(a);
  workspace.cycle(-2);
  expect(workspace.active).toBe(b);
  workspace.close(b);
  expect(workspace.active).toBe(c);
  workspace.close(a);
  workspace.close(c);
  expect(workspace.active).toBeUndefined();
});

describe('playback', () => {
  async function playing() {
    const open = await openWith();
    open.edit('Animate', (document) => withAnimation(document, { frames: 10, fps: 8 }));
    open.playback.play();
    const after = (seconds) => {
      open.playback.advance(seconds);
      return open.moment.frame;
    };
    return { playback: open.playback, after };
  }

  test('keeps to the clock, and loops', async () => {
    const { after } = await playing();
    expect([1 / 16, 1 / 16, 1 / 2, 1].map(after)).toEqual([0, 1, 5, 3]);
  });

  test('stops at the last frame without a loop, and then plays from the first', async () => {
    const { playback, after } = await playing();
    playback.loop = false;
    expect(after(5)).toBe(9);
    expect(playback.playing).toBe(false);
    playback.play();
    expect(after(0)).toBe(0);
  });
});

test('a command that waits for the plan goes no further once the tab has closed', async () => {
  const open = await openWith({ op: 'invert' });
  const waiting = open.currentPlan();
  open.dispose();
  await expect(waiting).rejects.toMatchObject({ name: 'AbortError' });
});

describe('dragging an inset by (6, 4)', () => {
  test.each([
    ['adds to its offsets', {}, [], { x: 6, y: 4 }],
    ['measures inward from its anchor', { anchor: 'bottom-right' }, [], { x: -6, y: -4 }],
    ['keeps a percentage', { x: '10%' }, [], { x: '25%', y: 4 }],
    ['allows for a later flip', {}, [{ op: 'flip' }], { x: -6, y: 4 }],
    ['allows for a later shrink', {}, [{ op: 'shrink' }, { op: 'invert' }], { x: 12, y: 8 }],
    ['allows for a later turn', {}, [{ op: 'rotate', angle: 90 }], { x: 4, y: -6 }],
    [
      'allows for a later crop',
      {},
      [{ op: 'crop', x: 2, y: 1, width: 20, height: 20 }],
      { x: 6, y: 4 },
    ],
  ])('%s', async (_, values, later, expected) => {
    const open = await openWith({ op: 'inset', source: logo.reference, ...values }, ...later);
    const [before] = insetsOf(open);
    const [topLeft, , bottomRight] = before.corners;
    expect(
      before.contains({ x: (topLeft.x + bottomRight.x) / 2, y: (topLeft.y + bottomRight.y) / 2 }),
    ).toBe(true);

    open.edit('Move', before.movedBy({ x: 6, y: 4 }, topLeft));
    await open.currentPlan();
    expect(open.layer.steps[0].values).toMatchObject(expected);
    expect(insetsOf(open)[0].corners[0]).toEqual({
      x: expect.closeTo(topLeft.x + 6),
      y: expect.closeTo(topLeft.y + 4),
    });
  });
});

describe('on a layer that is enlarged four times', () => {
  async function enlarged(edit) {
    const open = await openWith(edit);
    open.edit('Scale', (document) => ({
      ...document,
      layers: transformLayers(document.layers, scaling(4)),
    }));
    open.select(open.layer.id, open.layer.steps[0].id);
    await open.currentPlan();
    return open;
  }

  test('an inset is outlined where it shows, follows the pointer, and can be nudged', async () => {
    const open = await enlarged({ op: 'inset', source: logo.reference, x: 5, y: 2 });
    const [inset] = insetsOf(open);
    expect(inset.corners[2]).toEqual({ x: 60, y: 24 });
    const valuesAfter = (change) => change(open.document).layers[0].steps[0].values;
    const dragged = inset.movedBy({ x: 8, y: 4 }, inset.corners[0]);
    expect(valuesAfter(dragged)).toMatchObject({ x: 7, y: 3 });
    expect(valuesAfter(inset.nudgedBy({ x: 1, y: 0 }))).toMatchObject({ x: 6, y: 2 });
  });

  test('a click picks the pixel that is under it', async () => {
    const open = await enlarged({ op: 'invert' });
    const picked = pickPosition(open, new AbortController().signal);
    pointPicker.answer({ x: 100, y: 40 });
    expect(await picked).toEqual({ x: 25, y: 10 });
  });
});
