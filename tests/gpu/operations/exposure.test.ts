import { LINEAR_SRGB } from '@shared/pixels/color/color-space';
import { expect, test } from 'vitest';
import { SRGB_CURVE } from '../../reference/light';
import { expectRender, render, sourceOf } from '../../support/gpu';
import { drawPixels, pixelAt, randomPixels } from '../../support/pictures';

const { decode, encode } = SRGB_CURVE;

const mapColors = (pixels, change) =>
  drawPixels(pixels.width, pixels.height, pixels.format, (x, y) => {
    const [red, green, blue, alpha] = pixelAt(pixels, x, y);
    return [...change([red, green, blue]), alpha];
  });

const bright = mapColors(randomPixels(19, 11, 'f32'), (color) =>
  color.map((value) => 12 * value ** 4),
);
const hdr = sourceOf(bright, { space: LINEAR_SRGB });

test('exposure multiplies light, and clips integers', async () => {
  const pixels = randomPixels(19, 11);
  const expose = (level) => Math.round(255 * encode(Math.min(decode(level / 255) * 2 ** 1.5, 1)));
  await expectRender(
    pixels,
    [{ op: 'exposure', stops: 1.5 }],
    mapColors(pixels, (color) => color.map(expose)),
    { tolerance: 1 },
  );
});

test('exposure recovers floats from beyond white', async () => {
  const expected = mapColors(bright, (color) => color.map((light) => light / 4));
  await expectRender(hdr, [{ op: 'exposure', stops: -2 }], expected, { tolerance: 2e-3 });
});

const aces = (x) => Math.min((2.51 * x * x + 0.03 * x) / (2.43 * x * x + 0.59 * x + 0.14), 1);

test.each([
  ['reinhard', (color) => color.map((light) => light / (1 + light))],
  ['filmic', (color) => color.map((light) => aces(0.6 * light))],
  [
    'highlights',
    (color) => {
      const peak = Math.max(...color);
      return peak <= 0.5 ? color : color.map((light) => (light / peak) * (1 - 1 / (4 * peak)));
    },
  ],
])('tone-map with %s', async (method, curve) => {
  const edits = [{ op: 'tone-map', method, exposure: 1 }];
  await expectRender(
    hdr,
    edits,
    mapColors(bright, (color) => curve(color.map((light) => light * 2))),
    { tolerance: 2e-3 },
  );
  expect(Math.max(...(await render(hdr, edits)).data)).toBeLessThan(1.001);
});
