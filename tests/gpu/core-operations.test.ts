import { DISPLAY_P3, gammaTransfer, SRGB } from '@shared/pixels/color/color-space';
import { describe, expect, test } from 'vitest';
import * as reference from '../reference/core';
import { expectRender, render, sourceOf } from '../support/gpu';
import { drawPixels, expectPixels, pixelAt, randomPixels, TOP_LEVEL } from '../support/pictures';

const SIZES = [
  [1, 1],
  [63, 5],
  [900, 1],
  [37, 41],
];
const COMPUTED = { tolerance: 1, visibleFrom: 0.02 };

describe.each(['u8', 'u16'])('at %s', (format) => {
  const top = TOP_LEVEL[format];
  // Lanczos overshoots, so that noise divides by a small alpha; f32 then shows at 16 bits.
  const resampled = { ...COMPUTED, tolerance: format === 'u8' ? 1 : 3 };

  describe.each(SIZES)('%i × %i', (width, height) => {
    const input = randomPixels(width, height, format);

    test.each(['horizontal', 'vertical', 'both'])('flip %s is exact', (axis) =>
      expectRender(input, [{ op: 'flip', axis }], reference.flip(input, axis)),
    );

    test.each([{}, { pattern: 'all' }, { steps: 2, width: 7, height: 5 }, { width: 2, height: 2 }])(
      'color-rotate %o is exact',
      (values) =>
        expectRender(
          input,
          [{ op: 'color-rotate', ...values }],
          reference.colorRotate(input, values),
        ),
    );

    test.each([1, 1.1, 2, 3.7, 5000])('shrink by %d with pick is exact', (factor) =>
      expectRender(
        input,
        [{ op: 'shrink', factor, filter: 'pick' }],
        reference.shrink(input, factor, 'pick'),
      ),
    );

    test.each([
      [2, 'lanczos'],
      [1.3, 'lanczos'],
      [5000, 'lanczos'],
      [2, 'box'],
      [3.7, 'box'],
    ])('shrink by %d with %s', (factor, filter) =>
      expectRender(
        input,
        [{ op: 'shrink', factor, filter }],
        reference.shrink(input, factor, filter),
        resampled,
      ),
    );
  });

  test('all four work on 20000 × 8', async () => {
    const input = randomPixels(20000, 8, format);
    const logo = randomPixels(9, 3, format, { seed: 2 });
    const edits = [
      { op: 'flip' },
      { op: 'color-rotate' },
      { op: 'shrink', factor: 1.1, filter: 'pick' },
      { op: 'inset', source: 'logo', anchor: 'bottom-right', x: 2, mode: 'replace' },
    ];
    const shrunk = reference.shrink(reference.colorRotate(reference.flip(input)), 1.1, 'pick');
    const expected = reference.inset(shrunk, logo, shrunk.width - 11, 4, { mode: 'replace' });
    expectPixels(await render(input, edits, { images: { logo } }), expected);
    expectPixels(
      await render(input, [{ op: 'shrink', factor: 4.3 }]),
      reference.shrink(input, 4.3),
      resampled,
    );
  });

  describe('inset', () => {
    const target = randomPixels(40, 30, format);
    const logo = randomPixels(11, 7, format, { seed: 5 });
    const check = (values, expected, options = {}) =>
      expectRender(target, [{ op: 'inset', source: 'logo', ...values }], expected, {
        images: { logo },
        ...options,
      });

    test.each([
      ['top-left', 3, 2, 3, 2],
      ['top', 3, 2, 17, 2],
      ['top-right', 3, 2, 26, 2],
      ['left', 3, 2, 3, 13],
      ['center', 3, 2, 17, 13],
      ['right', 3, 2, 26, 13],
      ['bottom-left', 3, 2, 3, 21],
      ['bottom', 3, 2, 17, 21],
      ['bottom-right', 3, 2, 26, 21],
      ['top-left', -5, -3, -5, -3],
      ['bottom-right', -5, -3, 34, 26],
      ['top-left', 500, 0, 500, 0],
      ['top-left', '25%', '10%', 10, 3],
    ])('replace from %s by %s, %s is exact', (anchor, x, y, left, down) =>
      check(
        { anchor, x, y, mode: 'replace' },
        reference.inset(target, logo, left, down, { mode: 'replace' }),
      ),
    );

    test('a centred inset that is larger than its target rounds down', () => {
      const large = randomPixels(45, 33, format, { seed: 6 });
      const expected = reference.inset(target, large, -3, -2, { mode: 'replace' });
      return check({ anchor: 'center', mode: 'replace' }, expected, { images: { logo: large } });
    });

    test.each([1, 0.4, 0])('over at opacity %d', (opacity) =>
      check({ x: 33, y: 4, opacity }, reference.inset(target, logo, 33, 4, { opacity }), {
        tolerance: 1,
      }),
    );

    test.each([{ scale: 2 }, { width: 22 }, { width: '55%' }])('scaled by %o', (size) => {
      const expected = reference.inset(target, reference.resample(logo, 22, 14), 0, 0, {
        mode: 'replace',
      });
      return check({ ...size, mode: 'replace' }, expected, resampled);
    });
  });

  test.each(['lanczos', 'box'])(
    'a checkerboard shrinks to half the light with %s',
    async (filter) => {
      const board = drawPixels(64, 64, format, (x, y) =>
        (x + y) % 2 ? [top, top, top, top] : [0, 0, 0, top],
      );
      const [red] = pixelAt(await render(board, [{ op: 'shrink', filter }]), 16, 16);
      expect(Math.round((red / top) * 255)).toBe(188);
    },
  );

  test.each([
    [top, top, top, top],
    [1, 77, top - 1, top],
    [200, 3, 90, 40],
    [9, 8, 7, 0],
  ])('flat colour %i %i %i %i stays exact', (...color) =>
    expectRender(
      drawPixels(50, 30, format, () => color),
      [{ op: 'shrink', factor: 2.5 }],
      drawPixels(20, 12, format, () => color),
    ),
  );

  test('white on transparent black gets no dark fringe', async () => {
    const disc = drawPixels(40, 40, format, (x, y) =>
      Math.hypot(x - 20, y - 20) < 11 ? [top, top, top, top] : [0, 0, 0, 0],
    );
    const { data } = await render(disc, [{ op: 'shrink', factor: 3 }]);
    const visible = data.filter((_, index) => index % 4 < 3 && data[index | 3] > 0);
    expect(data.some((alpha, index) => index % 4 === 3 && alpha > 0 && alpha < top)).toBe(true);
    expect(new Set(visible)).toEqual(new Set([top]));
  });

  const samples = Array.from({ length: 4096 }, (_, index) => (index / 4095) ** 1.8);
  test.each([
    ['gamma', gammaTransfer(1.8)],
    ['sampled', { kind: 'sampled', channels: [samples, samples, samples] }],
  ])('shrinking follows a profile’s %s curve', (id, transfer) => {
    const input = randomPixels(20, 14, format, { opaque: true });
    const curve = { decode: (value) => value ** 1.8, encode: (value) => value ** (1 / 1.8) };
    const source = sourceOf(input, { space: { ...SRGB, id, transfer } });
    const expected = reference.shrink(input, 2, 'box', curve);
    return expectRender(source, [{ op: 'shrink', filter: 'box' }], expected, COMPUTED);
  });
});

test('an inset is converted to its target’s profile and depth', async () => {
  const target = sourceOf(randomPixels(2, 1, 'u8'), { space: DISPLAY_P3 });
  const red = drawPixels(1, 1, 'u16', () => [65535, 0, 0, 65535]);
  const result = await render(target, [{ op: 'inset', source: 'red' }], { images: { red } });
  expect(pixelAt(result, 0, 0)).toEqual([234, 51, 35, 255]);
});
