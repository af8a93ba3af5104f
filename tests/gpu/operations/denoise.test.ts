import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { saturate } from '../../reference/light';
import { psnr } from '../../reference/perception';
import { createEngine, render, sourceOf } from '../../support/gpu';
import { hasSharedImages, sharedImages } from '../../support/paths';
import { drawPixels, expectPixels, pixelAt, seededRandom } from '../../support/pictures';

const denoise = (pixels, values = {}) =>
  render(sourceOf(pixels, { opaque: true }), [{ op: 'denoise', ...values }]);

function gaussians(seed) {
  const random = seededRandom(seed);
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** `noise(x, y, channel, value)` is in levels. */
function withNoise(pixels, noise) {
  return drawPixels(pixels.width, pixels.height, 'u8', (x, y) =>
    pixelAt(pixels, x, y).map((value, channel) =>
      channel < 3 ? Math.round(255 * saturate((value + noise(x, y, channel, value)) / 255)) : value,
    ),
  );
}

function speckled(pixels, sigma) {
  const gaussian = gaussians(1);
  return withNoise(pixels, (_x, _y, _channel, value) => gaussian() * sigma(value));
}

/** The root mean square of what `measure` finds in the difference, over some columns. */
function error(a, b, measure, [left, right] = [0, a.width]) {
  let squares = 0;
  for (let y = 0; y < a.height; y++) {
    for (let x = left; x < right; x++) {
      const other = pixelAt(b, x, y);
      squares += measure(pixelAt(a, x, y).map((value, channel) => value - other[channel])) ** 2;
    }
  }
  return Math.sqrt(squares / a.height / (right - left));
}
const brightness = ([red, green, blue]) => (red + green + blue) / 3;
const colour = ([red, , blue]) => red - blue;

const halves = drawPixels(128, 96, 'u8', (x) =>
  x < 61 ? [50, 45, 60, 255] : [200, 180, 160, 255],
);

test.skipIf(!hasSharedImages)(
  'with no parameters it reaches 32.5 dB on the Kodak pictures, and leaves clean ones nearly alone',
  async () => {
    const scores = [];
    for (const name of ['01', '05', '08', '13', '19', '23']) {
      const { data, info } = await sharp(join(sharedImages, 'kodak', `${name}.png`))
        .ensureAlpha()
        .raw()
        .toBuffer({ resolveWithObject: true });
      const clean = { width: info.width, height: info.height, format: 'u8', data };
      scores.push(psnr(await denoise(speckled(clean, () => 15)), clean));
      // The one with the most texture and the least sky.
      if (name === '13') expect(psnr(await denoise(clean), clean)).toBeGreaterThan(40);
    }
    expect(scores.reduce((sum, score) => sum + score) / scores.length).toBeGreaterThan(32.5);
  },
  180_000,
);

test('each amount removes its own noise', async () => {
  const noisy = speckled(halves, () => 10);
  const left = async (values) => {
    const result = await denoise(noisy, values);
    return [brightness, colour].map((of) => error(result, halves, of) / error(noisy, halves, of));
  };
  const [grain, speckle] = await left({ luminance: 0 });
  expect(grain).toBeCloseTo(1, 1);
  expect(speckle).toBeLessThan(0.2);
  const [smoothed, kept] = await left({ color: 0 });
  expect(smoothed).toBeLessThan(0.3);
  expect(kept).toBeCloseTo(1, 1);
  expectPixels(await denoise(noisy, { luminance: 0, color: 0 }), noisy);
});

test('it follows noise that is stronger in the shadows', async () => {
  const noisy = speckled(halves, (value) => (value < 128 ? 12 : 5));
  expect(error(await denoise(noisy), halves, brightness, [0, 56])).toBeLessThan(2);
});

test('it removes blotches of colour', async () => {
  const flat = drawPixels(192, 160, 'u8', () => [110, 120, 130, 255]);
  const gaussian = gaussians(2);
  const knots = Array.from({ length: 3 * 50 * 50 }, gaussian);
  // Noise that is smooth over several pixels, and leaves brightness alone.
  const smooth = (x, y, plane) => {
    const [across, down] = [(x % 4) / 4, (y % 4) / 4];
    const knot = (i, j) => knots[plane * 2500 + ((y >> 2) + j) * 50 + (x >> 2) + i];
    const along = (j) => knot(0, j) * (1 - across) + knot(1, j) * across;
    return along(0) * (1 - down) + along(1) * down;
  };
  const noisy = withNoise(
    flat,
    (x, y, channel) =>
      7 * (smooth(x, y, channel) - smooth(x, y, (channel + 1) % 3)) + 3 * gaussian(),
  );
  expect(error(await denoise(noisy), flat, colour) / error(noisy, flat, colour)).toBeLessThan(0.3);
});

test('drawings and text have no noise to remove', async () => {
  const random = seededRandom(4);
  const page = drawPixels(64, 64, 'u8', () => [...Array(3).fill(random() < 0.3 ? 30 : 255), 255]);
  for (const drawing of [page, halves]) expectPixels(await denoise(drawing), drawing);
});

const smallTiles = createEngine({ tileSize: 16, budget: 256 * 1024, fuse: false });

test.each([
  [37, 29],
  [9, 2],
  [1, 1],
])('at %i × %i the result does not depend on tiles, and alpha stays', async (width, height) => {
  const veiled = drawPixels(width, height, 'u8', (x, y) => [120, 100 + x, 90, 255 - y]);
  const noisy = speckled(veiled, () => 12);
  const result = await render(noisy, [{ op: 'denoise' }]);
  expectPixels(await render(noisy, [{ op: 'denoise' }], { on: smallTiles }), result, {
    tolerance: 1,
  });
  expect(error(result, noisy, (difference) => difference[3])).toBe(0);
});
