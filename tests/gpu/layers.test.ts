import { LAYER_BLEND_MODES } from '@shared/pixels/color/blend-modes';
import { resizeImage } from '@shared/editing/canvas-edits';
import { changeLayer, setSteps } from '@shared/document/layer-edits';
import { placeMask, transformLayer } from '@shared/document/layer-geometry';
import { createLayerMask } from '@shared/document/mask-edits';
import { applyMerge, documentOfMerge, mergedBounds, mergingDown } from '@shared/editing/merging';
import { chain, rotation, translation } from '@shared/base/geometry/affine';
import { scaling } from '@shared/base/geometry/projection';
import { rectOf } from '@shared/base/geometry/rect';
import { maskOfShape } from '@shared/document/marks/mask';
import { planDocument } from '@shared/planning/layers/plan-document';
import { describe, expect, test } from 'vitest';
import { flip, resample } from '../reference/core';
import { rotate, turnClockwise, window } from '../reference/geometry';
import { composite, fade } from '../reference/layers';
import { colorAt, drawColors } from '../reference/light';
import { crampedEngine, createEngine, engine, plannerFor } from '../support/gpu';
import {
  background,
  CANVAS,
  documentOf,
  image,
  IMAGES,
  masked,
  SCENES,
  step,
} from '../support/layers';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';

const CLOSE = { tolerance: 1, visibleFrom: 0.01 };

async function draw(document, { on = engine, images = IMAGES, level = 0 } = {}) {
  return on.read((await planDocument(plannerFor(on, images), document)).at(level));
}

const drawAlone = (layer, options) => draw(documentOf([layer], 'layer'), options);

describe('compositing', () => {
  test.each(LAYER_BLEND_MODES.filter((mode) => mode !== 'dissolve'))(
    'blends by %s',
    async (blend) => {
      const document = documentOf([
        image('wide', 0, 4),
        image('tall', 5, -2, { blend, opacity: 0.7 }),
      ]);
      expectPixels(await draw(document), composite(document, IMAGES), CLOSE);
    },
  );

  test.each(Object.entries(SCENES))('draws %s', async (_, layers) => {
    const document = documentOf(layers);
    for (const on of [engine, crampedEngine])
      expectPixels(await draw(document, { on }), composite(document, IMAGES), CLOSE);
    expect(await draw(document, { level: 2 })).toMatchObject({ width: 6, height: 4 });
  });

  test('a step shows only through its mask', async () => {
    const layer = image('wide', 1, 2);
    const steps = [{ ...step('flip'), mask: placeMask(layer, masked(layer).mask.shape) }];
    const flipped = flip(IMAGES.wide);
    const expected = drawColors(19, 9, 'u8', (x, y) =>
      fade(
        colorAt(IMAGES.wide, x, y),
        colorAt(flipped, x, y),
        x < 16 ? colorAt(IMAGES.ramp, x, y)[0] : 0,
      ),
    );
    expectPixels(await drawAlone({ ...layer, steps }), expected, CLOSE);
  });

  test('a step that is added after the mask works on the cut-out', async () => {
    const layer = masked(image('wide', 0, 0));
    const flipped = setSteps(documentOf([layer], 'layer'), layer.id, [step('flip')]);
    expectPixels(await draw(flipped), flip(await drawAlone(layer)));
  });

  test('editing a layer does not composite those under it again', async () => {
    const on = createEngine();
    const planner = plannerFor(on, IMAGES);
    const top = image('tall', 0, 0);
    const document = documentOf([background(), image('wide', 0, 4, { blend: 'hue' }), top]);
    const tilesFor = async (opacity) => {
      const before = on.counts.tilesComputed;
      const plan = await planDocument(planner, changeLayer(document, top.id, { opacity }), {
        focus: top.id,
      });
      await on.read(plan.at(0));
      return on.counts.tilesComputed - before;
    };
    expect([await tilesFor(0.5), await tilesFor(0.6)]).toEqual([2, 1]);
  });
});

describe('transforms', () => {
  const wide = image('wide', 0, 0);

  test('whole moves, quarter turns and mirrors keep every value', async () => {
    const moved = documentOf([transformLayer(wide, translation(3, 2))]);
    expectPixels(await draw(moved), window(IMAGES.wide, -5, -1, 21, 14));
    expectPixels(await drawAlone(transformLayer(wide, rotation(90))), turnClockwise(IMAGES.wide));
    expectPixels(await drawAlone(transformLayer(wide, scaling(-1, 1))), flip(IMAGES.wide));
  });

  test('a transform and its opposite leave the original', async () => {
    const turned = transformLayer(wide, chain(scaling(0.25, 0.5), rotation(33)));
    const back = transformLayer(turned, chain(rotation(-33), scaling(4, 2)));
    expectPixels(await drawAlone(back), IMAGES.wide);
  });

  test('a turn is resampled in linear light', async () => {
    const expected = rotate(IMAGES.wide, {
      angle: 20,
      filter: 'cubic',
      edge: 'transparent',
      canvas: 'keep',
    });
    const turned = transformLayer(
      wide,
      chain(translation(-9.5, -4.5), rotation(20), translation(9.5, 4.5)),
    );
    const inner = (pixels) => window(pixels, 5, 2, 9, 5);
    expectPixels(
      inner(await draw(documentOf([turned], rectOf(IMAGES.wide)))),
      inner(expected),
      CLOSE,
    );
  });

  test('a fine checkerboard that is shrunk and turned is an even grey', async () => {
    const board = drawPixels(96, 96, 'u8', (x, y) => [...Array(3).fill(((x + y) % 2) * 255), 255]);
    const layer = transformLayer(image('board', 0, 0), chain(scaling(0.21), rotation(17)));
    const middle = window(await drawAlone(layer, { images: { board } }), 9, 9, 8, 8);
    expectPixels(
      middle,
      drawPixels(8, 8, 'u8', () => [188, 188, 188, 255]),
      { tolerance: 1 },
    );
  });

  test('a mask follows its layer', async () => {
    const layer = masked(wide);
    expectPixels(
      await drawAlone(transformLayer(layer, rotation(90))),
      turnClockwise(await drawAlone(layer)),
    );
  });

  test('a mask that is given to a scaled layer stands where it was drawn', async () => {
    const layer = transformLayer(image('solid', 0, 0), scaling(2));
    const shape = maskOfShape({ kind: 'rectangle', rect: { x: 10, y: 10, width: 20, height: 20 } });
    const result = await drawAlone({ ...layer, mask: createLayerMask(layer, shape) });
    expect([2, 20, 40].map((x) => pixelAt(result, x, 20)[3])).toEqual([0, 255, 0]);
  });

  test.each([
    [12, 6],
    [31, 40],
  ])('Image Size to %i × %i keeps the edges solid', async (width, height) => {
    const canvas = rectOf(IMAGES.solid);
    const resized = resizeImage(documentOf([image('solid', 0, 0)], canvas), canvas, {
      width,
      height,
    });
    expectPixels(await draw(resized), resample(IMAGES.solid, width, height), CLOSE);
  });
});

test.each([
  ['a masked layer', masked(image('tall', 5, -2, { opacity: 0.5 }))],
  ['a clipped layer', image('tall', 5, -2, { clipped: true, blend: 'multiply' })],
])('merging %s down leaves the picture as it was', async (_, upper) => {
  const document = documentOf([background(), image('wide', 0, 4, { opacity: 0.7 }), upper]);
  const merge = mergingDown(document, upper);
  const bounds = mergedBounds(
    merge,
    (await planDocument(plannerFor(engine, IMAGES), document)).layers,
  );
  const baked = await draw(documentOfMerge(document, merge, bounds));
  const merged = applyMerge(document, merge, 'baked', bounds);
  expect(merged).toMatchObject({
    canvas: CANVAS,
    layers: [{ name: 'solid' }, { name: 'wide', source: 'baked' }],
  });
  expectPixels(await draw(merged, { images: { ...IMAGES, baked } }), await draw(document), {
    tolerance: 1,
  });
});
