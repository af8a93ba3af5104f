import { describe, expect, test } from 'vitest';
import { exiftool, hasExiftool, hasMagick, magickPixels } from '../../support/codecs';
import { exportFrames } from '../../support/exporting';
import { drawPixels, expectPixels } from '../../support/pictures';

const [BLACK, WHITE] = [0, 255].map((level) => [level, level, level, 255]);
const COLORS = [
  [[127, 127, 127, 255], BLACK],
  [[128, 128, 128, 255], WHITE],
  [[255, 0, 0, 255], BLACK],
  [[0, 255, 0, 255], WHITE],
  [[0, 0, 0, 0], WHITE],
];
const [page, expected] = [0, 1].map((side) =>
  drawPixels(21, 9, 'u8', (x, y) => COLORS[(x + y * y) % COLORS.length][side]),
);

describe.runIf(hasMagick && hasExiftool)('one bit a pixel', () => {
  test.each([
    ['png', { 'PNG:BitDepth': 1, 'PNG:ColorType': 0 }],
    ['tif', { 'EXIF:BitsPerSample': 1, 'EXIF:Compression': 4 }],
  ])('in %s is the nearer of black and white, on white paper', async (extension, tags) => {
    const { path, notices } = await exportFrames([page], extension, { depth: 1 });
    expect(notices).toEqual([]);
    expect(exiftool(path)[0]).toMatchObject(tags);
    expectPixels(magickPixels(path, page), expected);
  });
});

test('a format without one bit a pixel says so', async () => {
  const { notices } = await exportFrames([page], 'jpg', { depth: 1 });
  expect(notices).toEqual(['JPEG cannot have one bit a pixel, so the output has 8.']);
});
