import { convertSpace } from '@shared/imaging/passes/convert-space';
import { operationNamed } from '@shared/operations/registry';
import { SRGB } from '@shared/pixels/color/color-space';
import { ADOBE_RGB } from '@shared/pixels/color/named-spaces';
import { describe, expect, test } from 'vitest';
import { colorAt, drawColors, SRGB_CURVE } from '../../reference/light';
import { oklch, pickerHue, turnBetween } from '../../reference/perception';
import { crampedEngine, engine, expectRender, planEdits } from '../../support/gpu';
import { render, sourceOf } from '../../support/gpu';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

const develop = (input, values, options) => render(input, [{ op: 'develop', ...values }], options);
const greys = (width, height, level) =>
  drawPixels(width, height, 'u8', (x, y) => [...Array(3).fill(level(x, y)), 255]);
const row = (pixels, y = 0) =>
  Array.from({ length: pixels.width }, (_, x) => pixelAt(pixels, x, y)[1]);
const spread = (values) => Math.max(...values) - Math.min(...values);

const ramp = greys(256, 4, (x) => x);
const COLORS = [
  [224, 160, 128],
  [90, 140, 220],
  [70, 130, 50],
  [230, 130, 40],
  [180, 40, 50],
  [70, 40, 100],
];
const patches = drawPixels(8 * COLORS.length, 8, 'u8', (x) => [...COLORS[x >> 3], 255]);
const patch = (pixels, index) => pixelAt(pixels, 8 * index + 4, 4);
const EVERYTHING = {
  ...{ exposure: 0.3, contrast: 0.3, highlights: -0.6, shadows: 0.6, whites: 0.2, blacks: -0.2 },
  ...{ temperature: 0.2, tint: -0.1, vibrance: 0.3, saturation: -0.2, clarity: 0.5, dehaze: 0.2 },
};

test('with every slider at zero, it is its input', async () => {
  const input = sourceOf(randomPixels(9, 7));
  expect((await planEdits(input, [{ op: 'develop' }])).at(0).key).toBe(
    (await planEdits(input, [])).at(0).key,
  );
});

test.each(['u8', 'f32'])('exposure scales the light at %s, and keeps alpha', async (format) => {
  const input = randomPixels(13, 5, format);
  const { decode, encode } = SRGB_CURVE;
  const expected = drawColors(13, 5, format, (x, y) =>
    colorAt(input, x, y).map((value, channel) => (channel < 3 ? encode(decode(value) / 4) : value)),
  );
  const tolerance = format === 'u8' ? 1 : 1e-4;
  await expectRender(input, [{ op: 'develop', exposure: -2 }], expected, { tolerance });
});

test('light beyond white comes back', async () => {
  const stops = [2, -2].map((exposure) => ({ op: 'develop', exposure }));
  expectPixels(await render(patches, stops), patches, { tolerance: 1 });

  const brighter = { op: 'exposure', stops: 1.5 };
  const recovered = row(await render(ramp, [brighter, { op: 'develop', highlights: -1 }]));
  expect(spread(row(await render(ramp, [brighter])).slice(161))).toBe(0);
  expect(recovered[250]).toBeLessThan(255);
  expect(recovered[250] - recovered[160]).toBeGreaterThan(25);
});

test.each([
  ['contrast', { 50: -1, 200: 1 }],
  ['highlights', { 40: 0, 210: 1 }],
  ['shadows', { 40: 1, 210: 0 }],
  ['whites', { 40: 0, 210: 1 }],
  ['blacks', { 30: 1, 210: 0 }],
  ['dehaze', { 150: -1 }],
])('%s moves its own tones, and keeps them in order', async (name, directions) => {
  for (const amount of [-1, 1]) {
    const result = row(await develop(ramp, { [name]: amount }));
    expect(result).toEqual(result.toSorted((a, b) => a - b));
    for (const [level, direction] of Object.entries(directions)) {
      const change = result[level] - level;
      if (direction === 0) expect(Math.abs(change)).toBeLessThanOrEqual(1);
      else expect(change * direction * amount).toBeGreaterThan(10);
    }
  }
});

describe('at a hard edge', () => {
  const halo = async (dark, light, values) => {
    const edge = greys(600, 8, (x) => (x < 293 ? dark : light));
    const result = row(await develop(edge, values), 4);
    return Math.max(spread(result.slice(0, 293)), spread(result.slice(293)));
  };

  test.each([
    [10, 245],
    [40, 200],
    [20, 90],
    [150, 230],
  ])('from %i to %i there is no halo', async (dark, light) => {
    expect(await halo(dark, light, { highlights: -1, shadows: 1 })).toBeLessThanOrEqual(1);
    expect(await halo(dark, light, { dehaze: 1 })).toBeLessThanOrEqual(2);
  });

  test('a step as faint as texture is kept, and eases off gently', async () => {
    expect(await halo(200, 225, { highlights: -1 })).toBeLessThanOrEqual(6);
  });
});

test('highlights keep their texture, and clarity strengthens or softens it', async () => {
  const cloud = greys(512, 8, (x) => (x & 4 ? 215 : 230));
  const texture = async (values) => spread(row(await develop(cloud, values), 4).slice(200, 300));
  const plain = row(await develop(ramp, { highlights: -1 }));
  expect(await texture({ highlights: -1 })).toBeGreaterThan(1.4 * (plain[230] - plain[215]));
  expect(await texture({ clarity: 1 })).toBeGreaterThan(21);
  expect(await texture({ clarity: -1 })).toBeLessThan(10);
});

test.each([
  { exposure: 1.2 },
  { exposure: -2 },
  { contrast: 1 },
  { contrast: -1 },
  { highlights: -1, shadows: 1 },
  { whites: 1, blacks: -0.5 },
])('hues hold under %j', async (values) => {
  const result = await develop(patches, values);
  COLORS.forEach((color, index) => {
    const turn = turnBetween(pickerHue(color), pickerHue(patch(result, index)));
    expect(Math.abs(turn), `${color}`).toBeLessThan(2.5);
  });
});

test('saturation and vibrance change chroma alone', async () => {
  const gains = async (values) => {
    const result = await develop(patches, values);
    return COLORS.map((color, index) => {
      const [before, after] = [oklch(color), oklch(patch(result, index))];
      expect(Math.abs(turnBetween(before.hue, after.hue))).toBeLessThan(2);
      expect(Math.abs(after.lightness - before.lightness)).toBeLessThan(0.015);
      return after.chroma / before.chroma;
    });
  };
  for (const gain of await gains({ saturation: -0.5 })) expect(gain).toBeCloseTo(0.5, 1);
  const [skin, sky, , , red] = await gains({ vibrance: 0.6 });
  expect(sky).toBeGreaterThan(Math.max(skin, red, 1.15));
  const grey = await develop(patches, { saturation: -1 });
  COLORS.forEach((_, index) => expect(spread(patch(grey, index).slice(0, 3))).toBe(0));
});

test('temperature and tint colour a grey, and keep its luminance', async () => {
  const cast = async (values) => pixelAt(await develop(ramp, values), 128, 0);
  const [warm, magenta] = [await cast({ temperature: 0.5 }), await cast({ tint: 0.5 })];
  expect(warm[0] - warm[2]).toBeGreaterThan(20);
  expect(Math.min(magenta[0], magenta[2]) - magenta[1]).toBeGreaterThan(8);
  for (const color of [warm, magenta])
    expect(oklch(color).lightness).toBeCloseTo(oklch([128, 128, 128]).lightness, 1);
});

test('the same colours in another profile are developed alike', async () => {
  const wide = await engine.read(convertSpace((await planEdits(patches, [])).at(0), ADOBE_RGB));
  const edits = [{ op: 'develop', ...EVERYTHING }];
  const developed = (await planEdits(sourceOf(wide, { space: ADOBE_RGB }), edits)).at(0);
  expectPixels(await engine.read(convertSpace(developed, SRGB)), await render(patches, edits), {
    tolerance: 7,
  });
});

test('the result depends neither on tiles nor on hidden colour', async () => {
  const input = randomPixels(21, 13);
  const expected = await develop(input, EVERYTHING);
  expectPixels(await develop(input, EVERYTHING, { on: crampedEngine }), expected, { tolerance: 1 });
  const wiped = { ...input, data: input.data.map((value, i) => input.data[i | 3] && value) };
  expectPixels(await develop(wiped, EVERYTHING), expected, { visibleFrom: 1e-3 });
});

test('moving any slider costs one dispatch', async () => {
  const input = sourceOf(patches);
  await develop(input, EVERYTHING);
  for (const name of Object.keys(EVERYTHING)) {
    const before = engine.counts.dispatches;
    await develop(input, { ...EVERYTHING, [name]: 0.45 });
    expect(engine.counts.dispatches - before, name).toBe(1);
  }
});

describe('Auto', () => {
  const automatic = async (input, edits = []) =>
    operationNamed('develop').automatic(await planEdits(input, edits), engine);

  test.each([-3, 0, 2])('fills the range of a picture that is %i stops out', async (stops) => {
    const scene = greys(200, 4, (x) => 25 + x);
    const spoilt = { op: 'exposure', stops };
    const values = await automatic(scene, [spoilt]);
    const result = row(await render(scene, [spoilt, { op: 'develop', ...values }]));
    expect(result[0]).toBeLessThan(22);
    expect(Math.abs(result[100] - 125)).toBeLessThan(25);
    expect(result[199]).toBeGreaterThan(225);
    expect(result[190]).toBeLessThan(255);
  });

  test('gives legal values for black, white and nothing at all', async () => {
    const clear = drawPixels(4, 4, 'u8', () => [0, 0, 0, 0]);
    for (const input of [greys(4, 4, () => 0), greys(4, 4, () => 255), clear]) {
      const result = await develop(input, await automatic(input));
      expect(Math.abs(result.data[0] - input.data[0])).toBeLessThan(60);
    }
  });
});
