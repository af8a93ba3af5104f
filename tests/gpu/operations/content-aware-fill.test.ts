import { placeMask } from '@shared/document/layer-geometry';
import { placeToFill } from '@shared/editing/masks/removing';
import { maskOfWhere } from '@shared/planning/limiting';
import { describe, expect, test } from 'vitest';
import { crampedEngine, render } from '../../support/gpu';
import { step } from '../../support/layers';
import { studioFor } from '../../support/painting';
import { drawPixels, expectPixels, pixelAt, randomPixels, TOP_LEVEL } from '../../support/pictures';

const HOLE = { x: 24, y: 20, width: 14, height: 12 };
const where = 'rectangle(x=24,y=20,width=14,height=12)';
const FILL = [{ op: 'content-aware-fill', where }];
const within = (x, y, margin = 0) =>
  x >= HOLE.x - margin &&
  x < HOLE.x + HOLE.width + margin &&
  y >= HOLE.y - margin &&
  y < HOLE.y + HOLE.height + margin;

/** A picture of `color(x, y)`, from 0 to 1, and the same with `blot` in the hole. */
function blotted(color, format = 'u8', blot = [1, 0, 1, 1]) {
  const stored = (values) =>
    values.map((value) => (format === 'f32' ? value : Math.round(value * TOP_LEVEL[format])));
  return [
    drawPixels(64, 52, format, (x, y) => stored([...color(x, y), 1])),
    drawPixels(64, 52, format, (x, y) => stored(within(x, y) ? blot : [...color(x, y), 1])),
  ];
}

const bricks = (x, y) =>
  y % 6 === 0 || (x + (y % 12 < 6 ? 0 : 5)) % 10 === 0 ? [0.8, 0.8, 0.75] : [0.6, 0.25, 0.15];

function inHole(pixels, value = (color) => color[1]) {
  return Array.from({ length: HOLE.width * HOLE.height }, (_, at) =>
    value(pixelAt(pixels, HOLE.x + (at % HOLE.width), HOLE.y + Math.floor(at / HOLE.width))),
  );
}

test('a pattern goes on through the hole, at any tile size, and the rest is untouched', async () => {
  const [whole, marred] = blotted(bricks);
  const result = await render(marred, FILL);
  expectPixels(result, whole, { tolerance: 6 });
  expectPixels(
    drawPixels(64, 52, 'u8', (x, y) => pixelAt(within(x, y, 4) ? whole : result, x, y)),
    whole,
  );
  expectPixels(await render(marred, FILL, { on: crampedEngine }), result, { tolerance: 1 });
});

test.each([
  ['u16', 1, 5 * 257],
  ['f32', 1.8, 0.03],
])('a sky and its horizon go on through it in %s', async (format, gain, tolerance) => {
  const scene = (x, y) =>
    (y < 27 ? [0.3 + x / 400, 0.4 + y / 200, 0.8] : [0.2, 0.3, 0.1]).map((value) => value * gain);
  const [whole, marred] = blotted(scene, format);
  expectPixels(await render(marred, FILL), whole, { tolerance });
});

test('grain is filled with grain, and not with its mean', async () => {
  const noise = randomPixels(64, 52, 'u8', { opaque: true });
  const [whole, marred] = blotted((x, y) => Array(3).fill(0.3 + pixelAt(noise, x, y)[0] / 900));
  const spread = (values) => {
    const mean = values.reduce((sum, value) => sum + value) / values.length;
    return [
      mean,
      Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0) / values.length),
    ];
  };
  const [[mean, deviation], [trueMean, trueDeviation]] = [await render(marred, FILL), whole].map(
    (pixels) => spread(inHole(pixels)),
  );
  expect(Math.abs(mean - trueMean)).toBeLessThan(6);
  expect(deviation / trueDeviation).toBeGreaterThan(0.75);
});

test('with no area it fills what is transparent, in a preview too', async () => {
  const [whole, marred] = blotted(bricks, 'u8', [0, 0, 0, 0]);
  const edits = [{ op: 'content-aware-fill' }];
  expectPixels(await render(marred, edits), whole, { tolerance: 6 });
  expect(new Set(inHole(await render(whole, edits), (color) => color[3]))).toEqual(new Set([255]));
  const preview = await render(marred, edits, { level: 1 });
  expect(pixelAt(preview, 15, 13)[3]).toBe(255);
});

test('an area that leaves nothing to copy is refused', async () => {
  const edits = [{ op: 'content-aware-fill', where: 'rectangle(x=0,y=0,width=100%,height=100%)' }];
  await expect(render(randomPixels(16, 16), edits)).rejects.toThrow(/Too little of the picture/);
});

describe('in a stack it goes', () => {
  const [whole] = blotted(bricks);
  const limited = (text) => ({
    ...step('exposure'),
    mask: placeMask({ kind: 'image', offset: { x: 0, y: 0 }, steps: [] }, maskOfWhere(text, whole)),
  });
  test.each([
    [
      'before colour, gradients and a crop',
      [step('develop'), limited('linear'), step('crop', { x: 4, y: 4, width: 50, height: 40 })],
      where,
      0,
    ],
    [
      'after an outline, which would still show',
      [step('invert'), limited('ellipse'), step('invert')],
      where,
      2,
    ],
    ['after what draws', [step('fill'), step('invert')], where, 1],
    [
      'after a turn whose empty corner it fills',
      [step('rotate', { angle: 20, canvas: 'keep' }), step('invert')],
      'rectangle(x=0,y=0,width=9,height=9)',
      1,
    ],
  ])('%s', async (_name, steps, area, place) => {
    const studio = studioFor(whole);
    studio.changeLayer({ steps });
    expect(
      placeToFill(studio.document.layers[0], maskOfWhere(area, whole), await studio.plan()),
    ).toBe(place);
  });
});
