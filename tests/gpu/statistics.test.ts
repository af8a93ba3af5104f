import { sourcePicture } from '@shared/engine/picture';
import { compare, differencePicture } from '@shared/imaging/statistics/compare';
import { cumulativeHistogram, histogram } from '@shared/imaging/statistics/histogram';
import { prefixSum } from '@shared/imaging/statistics/prefix-sum';
import { Calculation } from '@shared/engine/calculation';
import { describe, expect, test } from 'vitest';
import { referenceComparison, referenceHistogram, runningTotals } from '../reference/statistics';
import { crampedEngine, createEngine, engine, planEdits, sourceOf } from '../support/gpu';
import { drawPixels, pixelAt, randomPixels, seededRandom } from '../support/pictures';

const pictureOf = (pixels) => sourcePicture(sourceOf(pixels));
const shapedForHardware = createEngine({ software: false, budget: 1 << 24 });
const inSmallTurns = createEngine({ tileSize: 8, turnPixels: 200 });

describe('histogram', () => {
  test.each([
    ['u8', 256],
    ['u8', 64],
    ['u8', 7],
    ['u8', 1],
    ['u16', 1024],
    ['u16', 3000],
  ])('counts a %s picture into %i bins', async (format, bins) => {
    const pixels = randomPixels(71, 45, format);
    const expected = referenceHistogram(pixels, { bins });
    for (const on of [engine, crampedEngine, shapedForHardware]) {
      expect(await histogram(on, pictureOf(pixels), { bins })).toEqual(expected);
    }
  });

  test('loses no count when many workgroups meet in one bin', async () => {
    const flat = pictureOf(drawPixels(701, 533, 'u8', () => [255, 0, 9, 255]));
    for (const on of [engine, shapedForHardware]) {
      const { red, green, blue, luma } = await histogram(on, flat);
      expect([red[255], green[0], blue[9], luma[55]]).toEqual(Array(4).fill(701 * 533));
    }
  });

  test('counts a rectangle, and can leave out transparent pixels', async () => {
    const pixels = randomPixels(40, 30);
    const rect = { x: 3, y: 5, width: 22, height: 9 };
    const part = drawPixels(22, 9, 'u8', (x, y) => pixelAt(pixels, x + 3, y + 5));
    expect(await histogram(crampedEngine, pictureOf(pixels), { rect, visibleOnly: true })).toEqual(
      referenceHistogram(part, { visibleOnly: true }),
    );
  });

  test('counts computed values as they are exported', async () => {
    const plan = await planEdits(randomPixels(60, 40), [{ op: 'shrink', factor: 1.5 }]);
    expect(await histogram(engine, plan.at(0))).toEqual(
      referenceHistogram(await engine.read(plan.at(0))),
    );
  });

  test('accumulates each channel by itself', async () => {
    const pixels = randomPixels(50, 20, 'u16');
    const counts = Object.entries(referenceHistogram(pixels, { bins: 4096 }));
    expect(await cumulativeHistogram(engine, pictureOf(pixels), { bins: 4096 })).toEqual(
      Object.fromEntries(counts.map(([channel, bins]) => [channel, runningTotals(bins)])),
    );
  });
});

test.each([1, 17, 1024, 1025, 1024 * 1024 + 3])('the prefix sum of %i values', async (length) => {
  const random = seededRandom(length);
  const values = Uint32Array.from({ length }, () => random() * 4000);
  const sums = await Calculation.use(engine, undefined, async (calculation) => {
    const buffer = await calculation.holding(values);
    await prefixSum(calculation, buffer);
    return calculation.read(buffer);
  });
  expect(runningTotals(values).findIndex((sum, index) => sum !== sums[index])).toBe(-1);
});

describe('compare', () => {
  test.each([
    ['u8', 'u8', false, 0],
    ['u8', 'u8', true, 200],
    ['u16', 'u16', false, 220.5],
    ['u8', 'u16', true, 230],
  ])('%s with %s, opaque %s, tolerance %d', async (one, other, opaque, tolerance) => {
    const first = randomPixels(75, 37, one, { seed: 1, opaque });
    const second = randomPixels(75, 37, other, { seed: 2, opaque });
    const { mean, psnr, largest, ...exact } = referenceComparison(first, second, tolerance, 40);
    for (const on of [engine, crampedEngine, inSmallTurns]) {
      expect(
        await compare(on, pictureOf(first), pictureOf(second), { tolerance, positions: 40 }),
      ).toEqual({
        ...exact,
        largest: expect.closeTo(largest, 9),
        mean: expect.closeTo(mean, 9),
        psnr: expect.closeTo(psnr, 9),
      });
    }
  });

  test('finds nothing between a picture and its 16-bit copy', async () => {
    const first = randomPixels(33, 9);
    const deep = drawPixels(33, 9, 'u16', (x, y) => pixelAt(first, x, y).map((v) => v * 257));
    expect(await compare(engine, pictureOf(first), pictureOf(deep))).toEqual({
      largest: 0,
      mean: 0,
      psnr: Infinity,
      differing: 0,
      positions: [],
    });
  });

  test('finds one 16-bit level in the last pixel, and draws it', async () => {
    const first = drawPixels(65, 9, 'u16', () => [65534, 65535, 65535, 65535]);
    const second = { ...first, data: first.data.with(-4, 65535) };
    const pictures = [pictureOf(first), pictureOf(second)];
    expect(await compare(engine, ...pictures)).toMatchObject({
      largest: 1 / 257,
      differing: 1,
      positions: [{ x: 64, y: 8 }],
    });
    const drawn = await engine.read(differencePicture(...pictures));
    expect(pixelAt(drawn, 64, 8)).toEqual([128, 0, 0, 255]);
    expect(pixelAt(drawn, 63, 8)).toEqual([64, 64, 64, 255]);
  });

  test('carries sums past 32 bits', async () => {
    const black = pictureOf(drawPixels(300, 300, 'u8', () => [0, 0, 0, 255]));
    const white = pictureOf(drawPixels(300, 300, 'u8', () => [255, 255, 255, 255]));
    expect(await compare(engine, black, white)).toMatchObject({
      largest: 255,
      mean: 255,
      psnr: 0,
      differing: 90_000,
    });
  });
});
