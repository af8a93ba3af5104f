import { allocatePixels } from '@shared/pixels/pixels';
import { expect } from 'vitest';

export const TOP_LEVEL = { u8: 255, u16: 65535, f32: 1 };

/** A seeded generator of numbers from 0 up to 1. */
export function seededRandom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1) | 1;
  return () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
}

/** Pixels from `color(x, y)`, which gives four stored values (0 to 255 at 8 bits). */
export function drawPixels(width, height, format, color) {
  const pixels = allocatePixels({ width, height }, format);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) pixels.data.set(color(x, y), (y * width + x) * 4);
  }
  return pixels;
}

/** Noise. Unless it is opaque, some pixels are wholly transparent and still have a colour. */
export function randomPixels(width, height, format = 'u8', { seed = 1, opaque = false } = {}) {
  const random = seededRandom(seed);
  const top = TOP_LEVEL[format];
  const value = () => (format === 'f32' ? random() : Math.floor(random() * (top + 1)));
  const alpha = () => (opaque ? top : [0, top, value(), value()][Math.floor(random() * 4)]);
  return drawPixels(width, height, format, () => [value(), value(), value(), alpha()]);
}

/** The four stored values at a position, clamped to the edges. */
export function pixelAt({ width, height, data }, x, y) {
  const column = Math.min(Math.max(x, 0), width - 1);
  const start = (Math.min(Math.max(y, 0), height - 1) * width + column) * 4;
  return [data[start], data[start + 1], data[start + 2], data[start + 3]];
}

/**
 * Fails at the first value that is more than `tolerance` levels off. Colour is not compared where
 * the expected alpha, from 0 to 1, is below `visibleFrom`: there it is a ratio of tiny numbers.
 */
export function expectPixels(actual, expected, { tolerance = 0, visibleFrom = 0 } = {}) {
  const shape = ({ width, height, format }) => ({ width, height, format });
  expect(shape(actual)).toEqual(shape(expected));
  const faint = visibleFrom * TOP_LEVEL[expected.format];
  const wrong = expected.data.findIndex(
    (value, index) =>
      !(Math.abs(actual.data[index] - value) <= tolerance) &&
      (index % 4 === 3 || !(expected.data[index | 3] < faint)),
  );
  if (wrong < 0) return;
  const [x, y] = [(wrong >> 2) % expected.width, Math.floor((wrong >> 2) / expected.width)];
  expect(pixelAt(actual, x, y), `pixel ${x}, ${y}`).toEqual(pixelAt(expected, x, y));
}
