import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { reduce } from '@shared/imaging/passes/reduce';
import { operationNamed } from '@shared/operations/registry';
import { readEdit } from '@shared/files/recipe/read-edit';
import { describe, expect, test } from 'vitest';
import { colorAt, drawColors, SRGB_CURVE } from '../../reference/light';
import { oklch, turnBetween } from '../../reference/perception';
import { engine, expectRender, planEdits, render } from '../../support/gpu';
import { projectRoot } from '../../support/paths';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

const COLORS = {
  red: [200, 60, 55],
  orange: [215, 135, 70],
  yellow: [200, 195, 80],
  green: [80, 160, 75],
  aqua: [80, 180, 180],
  blue: [80, 125, 205],
  purple: [135, 95, 195],
  magenta: [190, 85, 180],
  grey: [128, 128, 128],
};
const NAMES = Object.keys(COLORS);
const RANGES = NAMES.slice(0, -1);
const swatches = drawPixels(NAMES.length, 1, 'u8', (x) => [...COLORS[NAMES[x]], 255]);
const ramp = drawPixels(256, 1, 'u8', (x) => [x, x, x, 255]);

/** What an edit does to one swatch. No other may change. */
async function changed(name, edit, before = swatches, tolerance = 1) {
  const result = await render(swatches, [edit]);
  const index = NAMES.indexOf(name);
  const expected = drawPixels(NAMES.length, 1, 'u8', (x) =>
    pixelAt(x === index ? result : before, x, 0),
  );
  expectPixels(result, expected, { tolerance });
  return [before, result].map((pixels) => oklch(pixelAt(pixels, index, 0)));
}

describe('color-mixer', () => {
  test.each(RANGES)('changes %s alone, and its picker finds it', async (name) => {
    const op = 'color-mixer';
    const [, grey] = await changed(name, { op, [`${name}-saturation`]: -1 });
    expect(grey.chroma).toBeLessThan(0.002);

    const [before, darker] = await changed(name, { op, [`${name}-lightness`]: -1 });
    expect(darker.lightness / before.lightness).toBeLessThan(0.85);
    expect(Math.abs(turnBetween(before.hue, darker.hue))).toBeLessThan(2);

    const [, turned] = await changed(name, { op, [`${name}-hue`]: 0.5 }, swatches, 6);
    expect(turnBetween(before.hue, turned.hue)).toBeGreaterThan(11);
    expect(turned.lightness).toBeCloseTo(before.lightness, 1);

    const picked = [...COLORS[name].map((value) => value / 255), 1];
    expect(operationNamed(op).pages.sectionFor(picked).toLowerCase()).toBe(name);
  });

  test('has no range for grey', () => {
    expect(operationNamed('color-mixer').pages.sectionFor([0.4, 0.4, 0.4, 1])).toBeUndefined();
  });
});

describe('black-and-white', () => {
  const op = 'black-and-white';

  test('begins as luminance', () => {
    const input = randomPixels(19, 5);
    const expected = drawColors(19, 5, 'u8', (x, y) => {
      const color = colorAt(input, x, y);
      const [red, green, blue] = color.map(SRGB_CURVE.decode);
      const grey = SRGB_CURVE.encode(0.2225 * red + 0.7169 * green + 0.0606 * blue);
      return [grey, grey, grey, color[3]];
    });
    return expectRender(input, [{ op }], expected, { tolerance: 1 });
  });

  test.each(RANGES)('darkens %s alone', async (name) => {
    const plain = await render(swatches, [{ op }]);
    const [before, after] = await changed(name, { op, [name]: -0.5 }, plain, 3);
    expect(after.lightness / before.lightness).toBeLessThan(0.9);
  });
});

describe('color-grading', () => {
  const graded = async (values) => {
    const result = await render(ramp, [{ op: 'color-grading', ...values }]);
    return (level) => oklch(pixelAt(result, level, 0));
  };

  test.each([
    ['shadows', 35, 200],
    ['midtones', 120, 250],
    ['highlights', 215, 60],
  ])('tints the %s, and keeps their lightness', async (tones, within, outside) => {
    const at = await graded({ [`${tones}-hue`]: 120, [`${tones}-saturation`]: 0.5 });
    expect(at(within).chroma).toBeGreaterThan(0.025);
    expect(Math.abs(turnBetween(oklch(COLORS.green).hue, at(within).hue))).toBeLessThan(5);
    expect(at(within).lightness).toBeCloseTo(oklch(Array(3).fill(within)).lightness, 2);
    expect(at(outside).chroma).toBeLessThan(0.002);
    expect(at(0).lightness).toBe(0);
  });

  test('balance moves the border, and lightness keeps the tones in order', async () => {
    const tint = async (balance) => (await graded({ 'highlights-saturation': 1, balance }))(140);
    expect((await tint(1)).chroma).toBeGreaterThan(0.05 + (await tint(-1)).chroma);
    for (const amount of [-1, 1]) {
      const at = await graded({ 'midtones-lightness': amount });
      expect((at(120).lightness - 0.573) * amount).toBeGreaterThan(0.05);
      for (let level = 5; level < 256; level += 5)
        expect(at(level).lightness).toBeGreaterThan(at(level - 5).lightness);
    }
  });
});

describe('grain', () => {
  const grey = drawPixels(128, 96, 'u8', () => [128, 128, 128, 255]);
  const statistics = ({ data }) => {
    const greens = data.filter((_, index) => index % 4 === 1);
    const mean = greens.reduce((sum, value) => sum + value, 0) / greens.length;
    const squares = greens.reduce((sum, value) => sum + (value - mean) ** 2, 0);
    return { mean, deviation: Math.sqrt(squares / greens.length) };
  };

  test('keeps the mean, grows with its amount, and is new in each frame', async () => {
    const edits = [{ op: 'grain', amount: 0.5 }];
    const result = await render(grey, edits);
    const weaker = await render(grey, [{ op: 'grain', amount: 0.25 }]);
    expect(Math.abs(statistics(result).mean - 128)).toBeLessThan(0.7);
    expect(statistics(weaker).deviation).toBeGreaterThan(3);
    expect(statistics(result).deviation / statistics(weaker).deviation).toBeCloseTo(2, 1);
    await expectRender(grey, edits, result);
    expect(await render(grey, edits, { moment: { frame: 1, frames: 2 } })).not.toEqual(result);
  });

  test.each([1, 40])('at size %i is as strong in a preview as in the result', async (size) => {
    const plan = await planEdits(grey, [{ op: 'grain', amount: 1, size }]);
    const preview = statistics(await engine.read(plan.at(2)));
    const reduced = statistics(await engine.read(reduce(plan.at(0), 2)));
    expect(Math.abs(Math.log(preview.deviation / reduced.deviation))).toBeLessThan(0.25);
  });
});

const presets = join(projectRoot, 'recipes', 'presets');

test.each(readdirSync(presets))('the preset %s is legal, and has no outputs', (name) => {
  const { operations, outputs } = JSON.parse(readFileSync(join(presets, name), 'utf8'));
  expect(operations.map(({ op, ...values }) => readEdit(op, values))).not.toHaveLength(0);
  expect(outputs).toBeUndefined();
});
