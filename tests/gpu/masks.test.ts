import { SRGB } from '@shared/pixels/color/color-space';
import { assetsOfMask } from '@shared/document/marks/assets';
import { maskBounds } from '@shared/document/marks/bounds';
import {
  featherMask,
  invertMask,
  maskOfShape,
  translateMask,
  withPart,
} from '@shared/document/marks/mask';
import { outlineOf } from '@shared/editing/masks/outline';
import { planMask } from '@shared/planning/marks/plan-mask';
import { maskSchema } from '@shared/document/marks/mask-schema';
import { similarArea } from '@shared/editing/masks/similar-area';
import { describe, expect, test } from 'vitest';
import { inEllipse, inPolygon, inRectangle, sampledArea } from '../reference/paint';
import { crampedEngine, engine, plannerFor } from '../support/gpu';
import { studioFor } from '../support/painting';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const ENCODING = { depth: 'u8', space: SRGB };
const WINDOW = { x: -5, y: 3, width: 40, height: 30 };
const box = { x: 2.25, y: 6.5, width: 20.5, height: 17 };
const oval = { x: 8, y: 10, width: 31, height: 19 };
const points = [
  [-9, 8.2],
  [30.5, 1],
  [12, 15.5],
  [33.25, 15.5],
  [20, 40],
  [3.5, 21],
].map(([x, y]) => ({ x, y }));
const rectangle = { kind: 'rectangle', rect: box };

const greys = ({ x, y, width, height }, value) =>
  drawPixels(width, height, 'u8', (column, row) => {
    const level = Math.round(255 * value(x + column, y + row));
    return [level, level, level, 255];
  });

async function expectMask(mask, value, { tolerance = 1, images } = {}) {
  for (const on of [engine, crampedEngine]) {
    const plan = await planMask(plannerFor(on, images), mask, WINDOW, ENCODING);
    expectPixels(await on.read(plan.at(0)), greys(WINDOW, value), { tolerance });
  }
}

const inBox = (x, y) => sampledArea(inRectangle(box), x, y, 4);

test.each([
  ['rectangle', rectangle, inRectangle(box), 1],
  ['ellipse', { kind: 'ellipse', rect: oval }, inEllipse(oval), 14],
  ['polygon', { kind: 'polygon', points }, inPolygon(points), 3],
  [
    'polygon, the other way round',
    { kind: 'polygon', points: points.toReversed() },
    inPolygon(points),
    3,
  ],
])('the %s covers each pixel by its area', (_name, shape, inside, tolerance) =>
  expectMask(maskOfShape(shape), (x, y) => sampledArea(inside, x, y), { tolerance }),
);

test.each([
  ['add', (a, b) => 1 - (1 - a) * (1 - b)],
  ['subtract', (a, b) => a * (1 - b)],
  ['intersect', (a, b) => a * b],
])('a part can %s, and the result can be inverted and moved', async (mode, combine) => {
  const rect = { x: 14.5, y: 12, width: 15, height: 30 };
  const mask = withPart(maskOfShape(rectangle), { kind: 'rectangle', rect, mode });
  const value = (x, y) => combine(inBox(x, y), sampledArea(inRectangle(rect), x, y, 4));
  await expectMask(mask, value);
  await expectMask(translateMask(invertMask(mask), 3, -2), (x, y) => 1 - value(x - 3, y + 2));
  expect(invertMask(invertMask(mask))).toEqual(mask);
  expect(maskSchema.parse(mask)).toEqual(mask);
});

test('a feather is a Gaussian of the endless mask, and stays within its bounds', async () => {
  const mask = featherMask(maskOfShape(rectangle), 4);
  const taps = Array.from({ length: 17 }, (_, tap) => [tap - 8, Math.exp(-((tap - 8) ** 2) / 8)]);
  const blurred = (value) =>
    taps.reduce((sum, [at, weight]) => sum + weight * value(at), 0) /
    taps.reduce((sum, [, weight]) => sum + weight, 0);
  await expectMask(mask, (x, y) => blurred((dy) => blurred((dx) => inBox(x + dx, y + dy))));
  expect(maskBounds(mask, WINDOW)).toEqual({ x: -5, y: 3, width: 36, height: 29 });
});

test('an image gives its red channel, and `outside` beyond it', async () => {
  const image = randomPixels(12, 9, 'u8', { opaque: true });
  const offset = { x: -8, y: 20 };
  const mask = maskOfShape({ kind: 'image', source: 'image', offset, outside: 1 });
  const value = (x, y) =>
    inRectangle({ ...image, ...offset })(x, y)
      ? pixelAt(image, x - offset.x, y - offset.y)[0] / 255
      : 1;
  await expectMask(mask, value, { tolerance: 0, images: { image } });
  expect(assetsOfMask(mask)).toEqual(['image']);
});

test('a preview level shows the same shape, smaller', async () => {
  const plan = await planMask(plannerFor(engine), maskOfShape(rectangle), WINDOW, ENCODING);
  const halved = (x, y) => inRectangle(box)(WINDOW.x + 2 * x, WINDOW.y + 2 * y);
  const expected = greys({ x: 0, y: 0, width: 20, height: 15 }, (x, y) =>
    sampledArea(halved, x, y, 8),
  );
  expectPixels(await engine.read(plan.at(1)), expected, { tolerance: 1 });
});

test('the outline follows the selection, and the canvas where that cuts it', async () => {
  const canvas = { x: 0, y: 0, width: 30, height: 20 };
  const mask = maskOfShape({ kind: 'rectangle', rect: { x: 4, y: 6, width: 50, height: 9 } });
  const lines = await outlineOf(plannerFor(engine), mask, ENCODING, {
    canvas,
    visible: canvas,
    level: 0,
  });
  expect(lines.map(Object.values).sort()).toEqual([
    [30, 6, 0, 9],
    [4, 15, 26, 0],
    [4, 6, 0, 9],
    [4, 6, 26, 0],
  ]);
});

describe('the wand', () => {
  // A wall with no gap divides two areas of nearly the same colour.
  const color = (x, y) => (x === 600 ? [0, 0, 0, 255] : [200 + ((x + y) % 5), 90, 90, 255]);
  const studio = studioFor(drawPixels(780, 260, 'u8', color));
  const find = async (settings) =>
    maskOfShape(await similarArea(studio.planner, studio.store, await studio.plan(), settings));

  test('selects what joins the seed, and stores a full tile once', async () => {
    const mask = await find({ seed: { x: 10, y: 10 }, tolerance: 4 / 255, smooth: false });
    const window = { x: 0, y: 0, width: 780, height: 260 };
    const plan = await planMask(studio.planner, mask, window, ENCODING);
    expectPixels(
      await engine.read(plan.at(0)),
      greys(window, (x) => Number(x < 600)),
    );
    const { tiles } = mask.parts[0];
    expect(Object.keys(tiles).sort()).toEqual(['0,0', '0,1', '1,0', '1,1', '2,0', '2,1']);
    expect(tiles['0,0']).toBe(tiles['1,0']);
  });

  test('can smooth the edge', async () => {
    const mask = await find({ seed: { x: 10, y: 10 }, tolerance: 4 / 255, smooth: true });
    const plan = await planMask(
      studio.planner,
      mask,
      { x: 597, y: 0, width: 6, height: 1 },
      ENCODING,
    );
    const { data } = await engine.read(plan.at(0));
    expect([...data.filter((_, index) => index % 4 === 0)]).toEqual([255, 255, 228, 27, 0, 0]);
  });
});
