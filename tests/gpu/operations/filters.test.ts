import { gammaTransfer, SRGB } from '@shared/pixels/color/color-space';
import { describe, expect, test } from 'vitest';
import { mapColors } from '../../reference/color';
import { sourceOver } from '../../reference/core';
import { blur, blurred, median, pixelate } from '../../reference/filters';
import { window } from '../../reference/geometry';
import { colorAt, drawColors, saturate } from '../../reference/light';
import { expectRender, planEdits, render, sourceOf } from '../../support/gpu';
import { drawPixels, expectPixels, randomPixels } from '../../support/pictures';

const close = { tolerance: 1, visibleFrom: 0.01 };

describe.each(['u8', 'u16'])('at %s', (format) => {
  const input = randomPixels(29, 21, format);

  test.each([0.4, 2.3, 7, 21])('blur with sigma %d', (sigma) =>
    expectRender(input, [{ op: 'blur', sigma }], blur(input, sigma), close),
  );

  test('unsharp-mask', () => {
    const soft = blurred(input, 1.5);
    const expected = mapColors(input, (color, x, y) =>
      color.map((value, channel) => {
        const detail = value - soft(x, y)[channel];
        return value + 0.8 * Math.sign(detail) * Math.max(0, Math.abs(detail) - 0.05);
      }),
    );
    return expectRender(
      input,
      [{ op: 'unsharp-mask', sigma: 1.5, amount: 0.8, threshold: 0.05 }],
      expected,
      close,
    );
  });

  test('median', async () => {
    const opaque = randomPixels(19, 11, format, { opaque: true });
    const known = sourceOf(opaque, { opaque: true });
    for (const radius of format === 'u8' ? [2] : [1])
      await expectRender(known, [{ op: 'median', radius }], median(opaque, radius));
    for (const radius of [1, 3])
      await expectRender(input, [{ op: 'median', radius }], median(input, radius));
  });

  test('pixelate', () =>
    expectRender(input, [{ op: 'pixelate', size: 6 }], pixelate(input, 6), close));

  test('vignette', () => {
    const expected = mapColors(input, (color, x, y) => {
      const distance =
        Math.hypot((x + 0.5) / 29 - 0.5, (y + 0.5) / 21 - 0.5) / Math.hypot(0.5, 0.5);
      const t = saturate((distance - 0.3) / 0.5);
      const share = 0.9 * (3 * t ** 2 - 2 * t ** 3);
      return color.map((value, channel) => value * (1 - share) + [0, 0, 1][channel] * share);
    });
    return expectRender(
      input,
      [{ op: 'vignette', amount: 0.9, radius: 0.3, softness: 0.5, color: 'blue' }],
      expected,
      close,
    );
  });

  test('drop-shadow', async () => {
    const soft = blurred(window(input, -20, -20, 69, 61), 1.5);
    const placed = window(input, -2, -9, 41, 33);
    const expected = drawColors(41, 33, format, (x, y) =>
      sourceOver(colorAt(placed, x, y), [1, 0, 0, 0.5 * soft(x - 2 - 4 + 20, y - 9 + 3 + 20)[3]]),
    );
    const edit = { op: 'drop-shadow', x: 4, y: -3, sigma: 1.5, color: 'red' };
    await expectRender(input, [edit], expected, close);
    await expectRender(input, [{ ...edit, canvas: 'keep' }], window(expected, 2, 9, 29, 21), close);
  });
});

describe('a wide blur stays within one level', () => {
  /** On black: a bright first row and column, a thin line, stripes that could alias, and a block. */
  const harsh = (sigma) => {
    const width = Math.min(Math.ceil(9 * sigma), 1100);
    return drawPixels(width, 6, 'u8', (x, y) => [
      x === 0 || y === 0 ? 255 : 0,
      x === width >> 1 || (x < width / 4 && x % 3 === 0) ? 255 : 0,
      x > 0.8 * width ? 255 : 0,
      255,
    ]);
  };

  test.each([5, 7.5, 10, 12.5, 33, 120, 500])('with sigma %d', async (sigma) => {
    const input = harsh(sigma);
    expectPixels(await render(input, [{ op: 'blur', sigma }]), blur(input, sigma), close);
  });

  test.each([16, 40, 120])('in the darks of a pure gamma curve, with sigma %d', async (sigma) => {
    const space = { ...SRGB, id: 'gamma', transfer: gammaTransfer(2.2) };
    const curve = { decode: (value) => value ** 2.2, encode: (value) => value ** (1 / 2.2) };
    const input = harsh(sigma);
    expectPixels(
      await render(sourceOf(input, { space }), [{ op: 'blur', sigma }]),
      blur(input, sigma, curve),
      close,
    );
  });
});

test.each([0, 3, 60])('blur with sigma %d keeps a flat colour exact', (sigma) => {
  const flat = drawPixels(20, 12, 'u16', () => [3, 40_000, 65_535, 1234]);
  return expectRender(flat, [{ op: 'blur', sigma }], flat);
});

test('the work of a blur does not grow with sigma', async () => {
  const reads = ({ kind, width, height, inputs }) =>
    kind === 'source'
      ? 0
      : Object.values(inputs).reduce(
          (sum, { picture, taps = 1 }) => sum + width * height * taps + reads(picture),
          0,
        );
  const large = { ...sourceOf(randomPixels(1, 1)), width: 4000, height: 3000 };
  for (const sigma of [8, 50, 500]) {
    expect(reads((await planEdits(large, [{ op: 'blur', sigma }])).at(0)) / 12e6).toBeLessThan(16);
  }
});
