import { rotation } from '@shared/base/geometry/affine';
import { rectOf } from '@shared/base/geometry/rect';
import { around } from '@shared/base/geometry/stretch';
import { layerReference } from '@shared/document/document';
import { copyOfLayer, setSteps } from '@shared/document/layer-edits';
import { transformLayers } from '@shared/document/layer-geometry';
import { maskBounds } from '@shared/document/marks/bounds';
import { maskOfShape, translateMask } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { documentSchema } from '@shared/document/schema';
import { resizeImage } from '@shared/editing/canvas-edits';
import { fittedBox } from '@shared/editing/cropping';
import { followGeometry } from '@shared/editing/following';
import { presentCrop } from '@shared/editing/present-crop';
import { turnDocument } from '@shared/editing/turning';
import { planDocument } from '@shared/planning/layers/plan-document';
import { planMask } from '@shared/planning/marks/plan-mask';
import { describe, expect, test } from 'vitest';
import { flip } from '../reference/core';
import { turnClockwise, window } from '../reference/geometry';
import { engine, plannerFor } from '../support/gpu';
import {
  documentOf,
  group,
  image,
  IMAGES,
  inverting,
  masked,
  SCENES,
  step,
} from '../support/layers';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const SPOT = { x: 70, y: 30, width: 12, height: 12 };
const within = ({ x, y, width, height }, at) =>
  at.x >= x && at.x < x + width && at.y >= y && at.y < y + height;
const images = {
  ...IMAGES,
  noise: randomPixels(41, 30, 'u8', { seed: 5, opaque: true }),
  spotted: drawPixels(120, 81, 'u8', (x, y) => [within(SPOT, { x, y }) ? 255 : 0, 0, 0, 255]),
  green: drawPixels(8, 8, 'u8', () => [0, 255, 0, 255]),
};
const planner = plannerFor(engine, images);
const plan = (document) => planDocument(planner, document);
const draw = async (document) => engine.read((await plan(document)).at(0));
const follow = ({ before, after }) => followGeometry(planner, before, after);
const opsOf = ({ layers: [photo] }) => photo.steps.map(({ op }) => op);

const withSteps = (before, steps) =>
  follow({ before, after: setSteps(before, before.layers[0].id, steps) });
const changed = (document, index, changes) => {
  const { steps } = document.layers[0];
  const values = { ...steps[index].values, ...changes };
  return withSteps(document, steps.with(index, { ...steps[index], values }));
};
async function cropped(document, changes) {
  const present = presentCrop(await plan(document));
  const crop = { ...present, ...changes(present) };
  return follow(present.replacedBy({ ...crop, box: fittedBox(crop) }));
}

function pixelsOf(picture) {
  return Array.from({ length: picture.width * picture.height }, (_, index) => {
    const [x, y] = [index % picture.width, Math.floor(index / picture.width)];
    return { x, y, color: pixelAt(picture, x, y) };
  });
}
const leastAlpha = (picture) => Math.min(...pixelsOf(picture).map(({ color }) => color[3]));
function middleOf(picture, channel) {
  const found = pixelsOf(picture).filter(({ color }) => color[channel] > 128);
  const mean = (axis) => found.reduce((sum, pixel) => sum + pixel[axis], 0) / found.length;
  return { x: mean('x'), y: mean('y') };
}

const CROP = { x: 20, y: 10, width: 80, height: 60 };

/** The photo has a red spot. An adjustment's mask turns it cyan, and a green layer lies on it. */
async function annotated(...steps) {
  const photo = image('spotted', 0, 0);
  const adjustment = inverting();
  const mask = createLayerMask(adjustment, maskOfShape({ kind: 'rectangle', rect: SPOT }));
  const layers = [photo, { ...adjustment, mask }, image('green', 72, 32)];
  return withSteps(documentOf(layers, rectOf(images.spotted)), steps);
}

async function expectOnSpot(document, indices = [1, 2]) {
  const [photo] = document.layers;
  const alone = await draw(documentOf([photo], 'layer'));
  const spot = middleOf(alone, 0);
  for (const index of indices) {
    const shown = await draw({ ...document, layers: [photo, document.layers[index]] });
    expect([shown.width, shown.height]).toEqual([alone.width, alone.height]);
    const { x, y } = middleOf(shown, 1);
    expect(Math.hypot(x - spot.x, y - spot.y)).toBeLessThan(1);
  }
}

describe('the canvas and the layers above follow the photo', () => {
  const straightened = () => [step('rotate', { angle: 1, canvas: 'keep' }), step('crop', CROP)];

  test.each([
    ['a crop', () => [step('crop', CROP)], 0, { y: 18 }],
    ['a crop that is mirrored', () => [step('crop', CROP), step('flip')], 0, { x: 30 }],
    ['a crop that is shrunk', () => [step('crop', CROP), step('shrink')], 0, { x: 31 }],
    ['a shrink', () => [step('shrink', { factor: 1.2 })], 0, { factor: 2 }],
    ['a rotation', () => [step('rotate', { angle: 10 })], 0, { angle: -20 }],
    ['a straightening', straightened, 0, { angle: 14 }],
  ])('when %s changes', async (name, steps, index, values) => {
    const document = await changed(await annotated(...steps()), index, values);
    await expectOnSpot(document, name.includes('mirrored') ? [1] : [1, 2]);
    if (name !== 'a rotation') expect(leastAlpha(await draw(document))).toBe(255);
  });

  test('and are as they were when its geometry is taken away', async () => {
    const reshaped = await annotated(...straightened(), step('shrink', { factor: 1.7 }));
    expectPixels(await draw(await withSteps(reshaped, [])), await draw(await annotated()));
  });

  test('but only masks do when that layer is mirrored or turned on its side', async () => {
    for (const edit of [step('flip'), step('rotate', { angle: 90 })]) {
      const document = await annotated(edit);
      await expectOnSpot(document, [1]);
      expect(document.layers[2]).toMatchObject({ offset: { x: 72, y: 32 } });
    }
  });

  test('and a quarter turn on the way to a slight one leaves nothing on its side', async () => {
    const document = await changed(await annotated(step('rotate')), 0, { angle: 3 });
    await expectOnSpot(document);
    expect(document.layers[2].transform.angle).toBeCloseTo(3);
  });

  test('and a copy of the photo is widened with it', async () => {
    const photo = image('spotted', 0, 0, { steps: [step('crop', CROP)] });
    const copy = { ...copyOfLayer(photo), steps: [step('crop', CROP), step('invert')] };
    const document = await cropped(documentOf([photo, copy], CROP), ({ canvas }) => ({
      box: canvas,
      angle: 5,
    }));
    expectPixels(await draw(document), await draw(documentOf([document.layers[1]], 'layer')));
    expect(document.layers[1].steps.map(({ op }) => op)).toEqual(['rotate', 'crop', 'invert']);
  });
});

describe('a straightened photo', () => {
  const straighten = async (angle) => cropped(await annotated(), () => ({ angle }));

  test('has no empty corner at another angle, and is whole again at the first', async () => {
    const first = await straighten(1);
    const further = await changed(first, 0, { angle: 4 });
    expect(leastAlpha(await draw(further))).toBe(255);
    expectPixels(await draw(await changed(further, 0, { angle: 1 })), await draw(first), {
      tolerance: 1,
    });
  });

  test('has no empty corner when its frame is moved', async () => {
    expect(leastAlpha(await draw(await changed(await straighten(8), 1, { y: 0 })))).toBe(255);
  });
});

describe('the Crop tool', () => {
  const whole = ({ canvas }) => ({ box: canvas, angle: 0 });
  const noise = (...steps) => documentOf([image('noise', 0, 0, { steps })], 'layer');
  const frame = { x: 5, y: 4, width: 20, height: 15 };

  test('edits the crop that there is, under later turns', async () => {
    const document = noise(step('crop', frame), step('invert'), step('rotate'), step('flip'));
    const present = presentCrop(await plan(document));
    const all = await draw(await follow(present.uncut(0)));
    const { canvas, box } = present;
    expect([all.width, all.height]).toEqual([canvas.width, canvas.height]);
    const [x, y] = [box.x - canvas.x, box.y - canvas.y];
    expectPixels(window(all, x, y, box.width, box.height), await draw(document));
    const wider = await cropped(document, () => ({ box: { ...box, x: box.x - 3, width: 21 } }));
    expectPixels(await draw(wider), window(all, x - 3, y, 21, box.height));
    expect(opsOf(wider)).toEqual(opsOf(document));
  });

  test('shows an angle the way that it looks in a mirror', async () => {
    const straightened = await cropped(noise(), () => ({ angle: 6 }));
    const mirrored = turnDocument(await plan(straightened), 'horizontal');
    expect(presentCrop(await plan(mirrored)).angle).toBe(-6);
    expectPixels(await draw(await cropped(mirrored, () => ({}))), await draw(mirrored));
  });

  test('makes one crop of two', async () => {
    const twice = noise(step('crop', frame), step('crop', { x: 2, y: 1, width: 9, height: 8 }));
    const once = await cropped(twice, () => ({}));
    expect(once.layers[0].steps).toMatchObject([{ values: { x: 7, y: 5, width: 9, height: 8 } }]);
  });

  test('does not have Image Size squeeze a frame of another shape', async () => {
    const resize = step('resize', { width: 40, height: 30, fit: 'stretch', enlarge: true });
    const { width, height } = await plan(await cropped(noise(step('crop', frame), resize), whole));
    expect([width, height]).toEqual([82, 60]);
  });

  test('opens a crop that was made with the canvas and the layers’ transforms', async () => {
    const original = await annotated();
    const turn = around({ x: 60, y: 40.5 }, rotation(7));
    const old = { ...original, canvas: CROP, layers: transformLayers(original.layers, turn) };
    expect(presentCrop(await plan(old))).toMatchObject({
      canvas: rectOf(images.spotted),
      angle: 7,
      box: CROP,
    });
    expectPixels(await draw(await cropped(old, whole)), await draw(original));
    await expectOnSpot(await cropped(old, () => ({ angle: 3 })));
  });

  test('opens a crop of layers that were then scaled', async () => {
    const original = await annotated(step('crop', CROP));
    const halved = resizeImage(original, CROP, { width: 40, height: 30 });
    const widened = await cropped(halved, whole);
    expect((await plan(widened)).width).toBe(60);
    await expectOnSpot(widened);
  });

  test('crops the canvas of layers whose photo is animated', async () => {
    const photo = image('noise', 0, 0, { steps: [step('shrink', { factor: { from: 1, to: 2 } })] });
    const document = documentOf([photo, inverting()], rectOf(images.noise));
    expect(await plan(await cropped(document, () => ({ box: frame })))).toMatchObject(frame);
  });

  test('shows all the layers where there is no photo', async () => {
    const document = documentOf([image('wide', 0, 4), image('tall', 5, -2)]);
    const { canvas } = presentCrop(await plan(document));
    expect(canvas).toEqual({ x: -2, y: -2, width: 21, height: 17 });
    expect((await cropped(document, whole)).canvas).toEqual(canvas);
  });
});

describe('turning the whole document', () => {
  const TURNS = [
    [90, turnClockwise],
    [-90, (pixels) => flip(turnClockwise(pixels), 'both')],
    [180, (pixels) => flip(pixels, 'both')],
    ['horizontal', (pixels) => flip(pixels, 'horizontal')],
    ['vertical', (pixels) => flip(pixels, 'vertical')],
  ];
  const logo = image('tall', 5, 2);
  const inset = step('inset', { source: layerReference(logo.id), x: 20 });
  const canvas = rectOf(images.noise);
  const DOCUMENTS = {
    'a photo with masks': documentOf(
      [masked(image('noise', 0, 0)), masked(inverting()), masked(logo)],
      canvas,
    ),
    'a layer that is an inset too': documentOf(
      [image('noise', 0, 0, { steps: [inset] }), logo],
      canvas,
    ),
    'a cropped photo and its copy': documentOf(
      [1, 0.5].map((opacity) =>
        image('spotted', 0, 0, {
          opacity,
          steps: [step('crop', CROP), step('flip'), step('invert')],
        }),
      ),
      CROP,
    ),
    'groups and adjustments whose steps have a direction': documentOf(
      [
        image('noise', 0, 0),
        masked(
          group([image('wide', 3, 4)], { steps: [step('drop-shadow', { x: 5, y: 1, sigma: 1 })] }),
        ),
        group([image('tall', 25, 4)], { steps: [step('crop', { x: 2, height: 7 }), step('flip')] }),
        masked(inverting({ steps: [step('pixelate', { size: 7 })] })),
      ],
      canvas,
    ),
    'layers that overhang': documentOf(SCENES['adjustments in groups']),
    'a collage': documentOf(SCENES['a faded, masked pass-through group'].toReversed()),
  };

  test.each(Object.keys(DOCUMENTS))('moves every pixel of %s exactly', async (name) => {
    let document = DOCUMENTS[name];
    let expected = await draw(document);
    for (const [turn, reference] of TURNS) {
      document = turnDocument(await plan(document), turn);
      expected = reference(expected);
      expectPixels(await draw(document), expected);
    }
  });

  test('takes the selection along, which can then be moved and saved', async () => {
    const selection = maskOfShape({ kind: 'ellipse', rect: { x: 3, y: 2, width: 17, height: 9 } });
    let document = { ...documentOf([image('noise', 0, 0)], 'layer'), selection };
    const selected = async (mask, rect) =>
      engine.read((await planMask(planner, mask, rect, document)).at(0));
    let expected = await selected(selection, canvas);
    for (const [turn, reference] of TURNS) {
      document = turnDocument(await plan(document), turn);
      expected = reference(expected);
      const rect = await plan(document);
      expectPixels(await selected(document.selection, rect), expected);
      const moved = translateMask(document.selection, 2, 1);
      expectPixels(await selected(moved, { ...rect, x: rect.x + 2, y: rect.y + 1 }), expected);
      const { width, height } = maskBounds(document.selection, rect);
      expect(width * height).toBe(17 * 9);
      expect(documentSchema.shape.selection.parse(document.selection)).toEqual(document.selection);
    }
  });

  test('gives a plain photo one step for its quarter turns, and none for a whole turn', async () => {
    let document = documentOf([image('noise', 0, 0)], 'layer');
    for (const angles of [[90], [180], [-90], []]) {
      document = turnDocument(await plan(document), 90);
      expect(document.layers[0].steps.map(({ values }) => values.angle)).toEqual(angles);
      expect(document.canvas).toBe('layer');
    }
  });
});

test('guides stay on their part of the photo through a crop, a resize and a turn', async () => {
  const guides = [
    { axis: 'x', at: 70 },
    { axis: 'y', at: 30 },
  ];
  const onCanvas = async (document) => {
    const canvas = await plan(document);
    return document.guides.map(({ axis, at }) => `${axis} ${Math.round(at - canvas[axis])}`);
  };
  const cut = await cropped({ ...(await annotated()), guides }, () => ({ box: CROP }));
  expect(await onCanvas(cut)).toEqual(['x 50', 'y 20']);
  const after = resizeImage(cut, await plan(cut), { width: 40, height: 30 }, cut.layers[0]);
  const halved = await follow({ before: cut, after });
  expect(await onCanvas(halved)).toEqual(['x 25', 'y 10']);
  expect(await onCanvas(turnDocument(await plan(halved), 90))).toEqual(['y 25', 'x 20']);
});
