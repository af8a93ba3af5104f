import { DISPLAY_P3 } from '@shared/pixels/color/color-space';
import { createAdjustment } from '@shared/document/create';
import { assetsUsedBy } from '@shared/document/references';
import { documentSchema } from '@shared/document/schema';
import { IDENTITY } from '@shared/base/geometry/affine';
import { EVERYTHING, maskOfShape } from '@shared/document/marks/mask';
import { findHealSource } from '@shared/editing/paint/heal-source';
import { pickColor } from '@shared/editing/paint/picked-color';
import { Baker, hasUnbaked } from '@shared/editing/paint/baking';
import { addStroke, colorOn } from '@shared/editing/paint/surface';
import { loadTile } from '@shared/planning/marks/tile-files';
import { planDocument } from '@shared/planning/layers/plan-document';
import { deflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { flip } from '../reference/core';
import * as reference from '../reference/paint';
import { stepOf } from '../support/documents';
import { crampedEngine, createEngine, engine } from '../support/gpu';
import { studioFor } from '../support/painting';
import { drawPixels, expectPixels, pixelAt, randomPixels, TOP_LEVEL } from '../support/pictures';

const RED = [1, 0, 0, 1];
const TEAL = [0, 0.6, 0.8, 1];
const inkOf = (color) => ({ kind: 'color', color });
const dab = (x, y, radius) => ({ hardness: 1, points: [[x, y, radius, 1]] });
const along =
  (path, opacity = 1) =>
  (x, y) =>
    opacity * reference.brushCoverage(path, x, y);
const plain = (width, height, color = [255, 255, 255, 255]) =>
  drawPixels(width, height, 'u8', () => color);
const paintOf = ({ document }) => document.layers.at(-1).steps.at(-1).paint;

/** More segments than one pass takes, with the pressure changing all the way. */
const wave = {
  hardness: 0.4,
  points: Array.from({ length: 15 }, (_, index) => [
    3 + index * 2.7,
    14 + 8 * Math.sin(index / 2),
    2 + index / 3,
    1 - index / 30,
  ]),
};
const slash = {
  hardness: 0.9,
  points: [
    [8, -3, 4, 1],
    [30.5, 33, 4, 1],
  ],
};

/** Baking must change no pixel, and leave plain data. */
async function expectPainted(studio, expected, options) {
  const live = await studio.read();
  expectPixels(live, reference.rounded(expected, live.format), options);
  expect(documentSchema.parse(JSON.parse(JSON.stringify(studio.document)))).toEqual(
    studio.document,
  );
  await studio.bake();
  expectPixels(await studio.read(), live);
}

describe.each([
  ['u8', engine, 2],
  ['u8', crampedEngine, 2],
  ['u16', engine, 3],
  ['f32', engine, 1e-4],
])('at depth %s (%#)', (format, on, tolerance) => {
  const photo = randomPixels(44, 30, format, { opaque: true });

  test('brush and eraser give what painting straight on the pixels would', async () => {
    const studio = studioFor(photo, { on, opaque: true });
    const rect = { x: 0, y: 0, width: 22, height: 30 };
    await studio.stroke({ ink: inkOf(TEAL), path: wave, opacity: 0.8 });
    await studio.stroke({ ink: { kind: 'erase' }, path: slash, opacity: 0.5 });
    await studio.stroke({
      ink: inkOf(RED),
      path: dab(20, 15, 7),
      opacity: 0.6,
      limit: maskOfShape({ kind: 'rectangle', rect }),
    });

    let expected = reference.paint(photo, () => TEAL, along(wave, 0.8));
    expected = reference.erase(expected, along(slash, 0.5));
    expected = reference.paint(
      expected,
      () => RED,
      (x, y) => (x < 22 ? along(dab(20, 15, 7), 0.6)(x, y) : 0),
    );
    await expectPainted(studio, expected, { tolerance });
    expect(studio.document.layers[0].steps).toHaveLength(1);
  });

  test('the clone stamp copies the layer as it was before the stroke', async () => {
    const studio = studioFor(photo, { on, opaque: true });
    await studio.stroke({ ink: inkOf(RED), path: dab(14, 12, 3) });
    await studio.stroke({ ink: { kind: 'clone', offset: { x: -6, y: -3 } }, path: slash });
    const before = reference.paint(photo, () => RED, along(dab(14, 12, 3)));
    const copied = (x, y) => (x < 6 || y < 3 ? [0, 0, 0, 0] : pixelAt(before, x - 6, y - 3));
    await expectPainted(studio, reference.paint(before, copied, along(slash)), { tolerance });
  });
});

test('what the brush misses stays bit for bit, colour under transparency included', async () => {
  const photo = randomPixels(44, 30, 'u16');
  const studio = studioFor(photo);
  await studio.stroke({ ink: inkOf(RED), path: dab(5, 5, 3) });
  await studio.bake();
  const painted = await studio.read();
  const missed = (pixels) => pixels.data.subarray(10 * 44 * 4);
  expect(missed(painted)).toEqual(missed(photo));
  expect(pixelAt(painted, 5, 5)).toEqual([TOP_LEVEL.u16, 0, 0, TOP_LEVEL.u16]);
});

test.each([
  ['linear', (x) => (x - 10) / 20],
  ['radial', (x, y) => Math.hypot(x - 10, y - 15) / 20],
])('a %s gradient fades without changing its hue', async (shape, reach) => {
  const photo = randomPixels(44, 30, 'u8', { opaque: true });
  const studio = studioFor(photo);
  const [from, to] = [
    { x: 10, y: 15 },
    { x: 30, y: 15 },
  ];
  await studio.stroke({ ink: { kind: 'gradient', shape, from, to, colors: [TEAL, [0, 0, 0, 0]] } });
  const amount = (x, y) => 1 - Math.min(1, Math.max(0, reach(x, y)));
  await expectPainted(
    studio,
    reference.paint(photo, () => TEAL, amount),
    { tolerance: 1 },
  );
});

test('healing removes a blemish from a shaded texture', async () => {
  const skin = (x, y) => [90 + x + 6 * (y % 2), 60 + y, 120, 255];
  const photo = drawPixels(90, 80, 'u8', (x, y) =>
    Math.hypot(x - 45, y - 40) < 4 || Math.hypot(x - 64, y - 40) < 4 ? [0, 0, 0, 255] : skin(x, y),
  );
  const studio = studioFor(photo, { opaque: true });
  const path = { ...dab(45, 40, 8), hardness: 0.7 };
  const [surface, stroke] = await studio.prepare({ ink: { kind: 'erase' }, path });
  const offset = await findHealSource(engine, (await studio.plan()).at(0), { x: 0, y: 0 }, stroke);
  studio.document = addStroke(studio.document, surface, {
    ...stroke,
    ink: { kind: 'heal', offset },
  });
  const healed = drawPixels(90, 80, 'f32', (x, y) =>
    (x < 55 ? skin(x, y) : pixelAt(photo, x, y)).map((value) => value / 255),
  );
  await expectPainted(studio, healed, { tolerance: 3 });
});

describe('paint lands under the pointer', () => {
  const photo = randomPixels(44, 30, 'u8', { opaque: true });

  test('on top of a stack, which stays editable below and above it', async () => {
    const studio = studioFor(photo, { opaque: true });
    const [flipping, inverting] = [stepOf({ op: 'flip' }), stepOf({ op: 'invert' })];
    studio.changeLayer({ steps: [flipping, inverting] });
    await studio.stroke({ ink: inkOf(RED), path: wave });
    await studio.bake();
    const painting = studio.document.layers[0].steps[2];
    studio.changeLayer({
      steps: [flipping, { ...inverting, enabled: false }, painting, stepOf({ op: 'flip' })],
    });
    await expectPainted(studio, flip(reference.paint(flip(photo), () => RED, along(wave))), {
      tolerance: 1,
    });
  });

  test('on a turned layer, within the selection, and beyond the layer', async () => {
    const studio = studioFor(photo, { opaque: true });
    const transform = {
      centre: { x: 22, y: 15 },
      scale: { x: -1, y: 1 },
      skew: 0,
      angle: 90,
      shift: { x: 0, y: 0 },
    };
    studio.document = { ...studio.document, canvas: { x: 0, y: 0, width: 60, height: 40 } };
    studio.changeLayer({ offset: { x: 9, y: 12 }, transform });
    const before = await studio.read();
    const limit = maskOfShape({ kind: 'rectangle', rect: { x: 0, y: 12, width: 60, height: 28 } });
    await studio.stroke({ ink: inkOf(RED), path: wave, limit });
    const expected = reference.paint(
      before,
      () => RED,
      (x, y) => (y > 12 ? along(wave)(x, y) : 0),
    );
    await expectPainted(studio, expected, { tolerance: 1, visibleFrom: 0.01 });
  });

  test('on a mask that a later step takes along', async () => {
    const studio = studioFor(photo, { opaque: true });
    const mask = {
      shape: EVERYTHING,
      placement: IDENTITY,
      enabled: true,
      density: 1,
      stepsBefore: 0,
    };
    studio.changeLayer({ mask, steps: [stepOf({ op: 'flip' })] });
    await studio.stroke({ onMask: true, ink: inkOf([0, 0, 0, 1]), path: wave });
    await expectPainted(studio, reference.erase(flip(photo), along(wave)), { tolerance: 1 });
    expect(assetsUsedBy(studio.document)).toHaveLength(2);
  });

  test('on an adjustment, which gets a mask', async () => {
    const studio = studioFor(plain(44, 30));
    const adjustment = createAdjustment('Invert', [stepOf({ op: 'invert' })]);
    studio.document = { ...studio.document, layers: [...studio.document.layers, adjustment] };
    await studio.stroke({ ink: inkOf([0, 0, 0, 1]), path: slash });
    const expected = reference.paint(
      plain(44, 30, [0, 0, 0, 255]),
      () => [1, 1, 1, 1],
      along(slash),
    );
    await expectPainted(studio, expected, { tolerance: 1 });
  });
});

test.each([
  [{ locked: true }, 'The layer “photo” is locked.'],
  [{ visible: false }, 'The layer “photo” is hidden.'],
])('a layer with %j is refused', async (changes, message) => {
  const studio = studioFor(plain(8, 8));
  studio.changeLayer(changes);
  await expect(studio.stroke({ ink: inkOf(RED) })).rejects.toThrow(message);
});

test('a colour picked from a wide profile paints the same values', async () => {
  const green = [1000, 64000, 3000, 65535];
  const studio = studioFor(
    drawPixels(8, 4, 'u16', (x) => (x < 4 ? green : [0, 0, 0, 0])),
    { space: DISPLAY_P3 },
  );
  const plan = await studio.plan();
  expect(await pickColor(engine, plan, { x: 6, y: 1 })).toBeUndefined();
  const picked = await pickColor(engine, plan, { x: 3.9, y: 1 });
  await studio.stroke({ ink: inkOf(colorOn({ onMask: false }, studio.document, picked)) });
  expect(pixelAt(await studio.read(), 6, 1)).toEqual(green);
});

describe('tiles', () => {
  test('a stroke stores those that it touched, and erasing gives them up', async () => {
    const studio = studioFor(plain(768, 512));
    await studio.stroke({
      ink: inkOf(RED),
      path: {
        hardness: 1,
        points: [
          [20, 100, 5, 1],
          [300, 20, 5, 1],
          [300, 300, 5, 1],
        ],
      },
    });
    await studio.bake();
    const first = paintOf(studio).color;
    expect(Object.keys(first)).toEqual(['0,0', '1,0', '1,1']);

    await studio.stroke({ ink: inkOf(TEAL), path: dab(100, 200, 9) });
    await studio.stroke({ ink: { kind: 'erase' }, path: dab(300, 280, 40) });
    await studio.bake();
    const { color, erased, strokes } = paintOf(studio);
    expect([Object.keys(color), Object.keys(erased), strokes]).toEqual([
      ['0,0', '1,0'],
      ['1,0', '1,1'],
      [],
    ]);
    expect(color['0,0']).not.toBe(first['0,0']);
    expect(assetsUsedBy(studio.document)).toEqual(
      expect.arrayContaining([color, erased].flatMap(Object.values)),
    );
  });

  test('a backlog of strokes is baked with one swap, and each step keeps its own pixels', async () => {
    const studio = studioFor(plain(24, 24));
    const steps = [];
    for (const [count, color] of [RED, TEAL, RED].entries()) {
      await studio.stroke({ ink: inkOf(color), path: dab(8 + 3 * count, 12, 4) });
      steps.push({ document: studio.document, pixels: await studio.read() });
    }
    let stores = 0;
    const baker = new Baker(studio.planner, (tiles) => (stores++, studio.store(tiles)));
    for (const { document } of steps) await baker.bake(document);
    expect(stores).toBe(steps.length);
    for (const { document, pixels } of steps) {
      studio.document = baker.swap(document);
      expect(hasUnbaked(studio.document)).toBe(false);
      expectPixels(await studio.read(), pixels);
    }
  });

  test('the work for a stroke grows with neither the picture, nor earlier strokes, nor its length', async () => {
    const workFor = async (side, earlier, length) => {
      const on = createEngine({ tileSize: 32 });
      const studio = studioFor(plain(side, side), { on });
      studio.changeLayer({ steps: [stepOf({ op: 'invert' })] });
      for (let count = 0; count < earlier; count++) {
        await studio.stroke({ ink: inkOf(TEAL), path: dab(40 + count, 48, 4) });
      }
      await studio.bake();
      const points = Array.from({ length }, (_, index) => [
        40 + (index % 17),
        44 + (index % 3),
        3,
        1,
      ]).toReversed();
      const [surface, stroke] = await studio.prepare({ ink: inkOf(RED) });
      const show = async (shown) => {
        const path = { hardness: 1, points: shown };
        const document = addStroke(studio.document, surface, { ...stroke, path }, true);
        await on.prepare((await planDocument(studio.planner, document)).at(0));
      };
      await show(points.slice(0, -1));
      const before = { ...on.counts };
      await show(points);
      on.destroy();
      return [
        on.counts.tilesComputed - before.tilesComputed,
        on.counts.tilesUploaded - before.tilesUploaded,
      ];
    };
    const small = await workFor(96, 1, 4);
    expect(small[1]).toBe(0);
    expect(await workFor(320, 8, 64)).toEqual(small);
  });

  test('a stored tile is read back, and a damaged one is named', async () => {
    const { planner, assets, store } = studioFor(plain(8, 8));
    const { data } = randomPixels(256, 256, 'u16');
    const [stored] = await store([new Uint8Array(data.buffer)]);
    expectPixels(await loadTile(planner.resources, stored, 'u16'), {
      width: 256,
      height: 256,
      format: 'u16',
      data,
    });
    for (const bytes of [
      Buffer.from('no tile'),
      deflateSync(Buffer.alloc(9)),
      deflateSync(Buffer.alloc(2 ** 21)),
    ]) {
      const damaged = await assets.addBytes('tile', bytes);
      await expect(loadTile(planner.resources, damaged, 'u8')).rejects.toThrow(
        `${damaged} is damaged`,
      );
    }
  });
});
