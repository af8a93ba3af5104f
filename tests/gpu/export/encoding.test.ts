import { readFileSync, statSync } from 'node:fs';
import { readImageInfo } from '@main/formats';
import fc from 'fast-check';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { flip } from '../../reference/core';
import { decode, fileOf, hasMagick, magickFile, magickPixels } from '../../support/codecs';
import { meanDifference, onDisk, shared, toSharp } from '../../support/codecs';
import { convert, exportFrames } from '../../support/exporting';
import { hasSharedImages } from '../../support/paths';
import { drawPixels, expectPixels, randomPixels } from '../../support/pictures';

const edits = [{ op: 'flip' }];
const flipped = (input, options = {}, request = {}) =>
  convert(input, input.split('.').at(-1), options, { edits, ...request });
const encodingOf = async (path) => (await readImageInfo(path)).encoding;

const smooth = drawPixels(67, 45, 'u8', (x, y) => [x * 3, y * 5, (x * y) % 256, 255]);
const few = drawPixels(37, 21, 'u8', (x, y) => [(x % 3) * 90, (y % 4) * 70, 20, 255]);
const greys = (levels) =>
  drawPixels(37, 21, 'u8', (x, y) => {
    const grey = (((x * y + x) % levels) * 255) / (levels - 1);
    return [grey, grey, grey, 255];
  });
const seeThrough = drawPixels(37, 21, 'u8', (x, y) => [x * 5, x * 5, x * 5, (y % 3) * 120]);

describe.skipIf(!hasMagick).each([
  ['png', 'a palette', few, '-define png:color-type=3', { palette: true, bits: 4 }],
  ['png', 'an interlaced palette', few, '-interlace PNG', { palette: true, progressive: true }],
  ['png', 'one bit', greys(2), '-define png:color-type=0 -define png:bit-depth=1', { bits: 1 }],
  ['png', 'two bits', greys(4), '-define png:color-type=0 -define png:bit-depth=2', { bits: 2 }],
  ['png', 'grey and alpha', seeThrough, '-define png:color-type=4', { palette: false }],
  ['png', 'interlacing', smooth, '-alpha off -interlace PNG', { progressive: true }],
  ['tif', 'Group 4', greys(2), '-alpha off -monochrome -compress Group4', { compression: 'fax' }],
  ['tif', 'Group 3', greys(2), '-alpha off -monochrome -compress Fax', { compression: 'fax' }],
  ['tif', 'four bits', greys(16), '-type Grayscale -depth 4 -compress LZW', { bits: 4 }],
  ['tif', 'a palette', few, '-type Palette -compress Zip', { palette: true }],
  ['tif', 'LZW', smooth, '-alpha off -compress LZW', { compression: 'lzw' }],
  ['tif', 'PackBits', smooth, '-compress RLE', { compression: 'packbits' }],
  ['tif', 'no compression', smooth, '-compress None', { compression: 'none' }],
  ['tif', 'grey and alpha', seeThrough, '-type GrayscaleAlpha -compress Zip', { bits: 8 }],
  ['bmp', 'a palette', few, '-type Palette -compress None', { palette: true, bits: 4 }],
  ['bmp', 'alpha', randomPixels(13, 7), '', { palette: false }],
  ['webp', 'no loss', randomPixels(13, 7), '-define webp:lossless=true', { lossless: true }],
])('%s with %s', (extension, _, pixels, options, encoding) => {
  test('keeps it through a flip, and every value', async () => {
    const input = magickFile(pixels, extension, options);
    const before = await decode(input);
    expect(before.info.encoding).toMatchObject(encoding);
    for (const { path, notices } of [await flipped(input), await onDisk(() => flipped(input))]) {
      const { encoding: kept, colorModel, hasAlpha } = before.info;
      expect(await readImageInfo(path)).toMatchObject({ encoding: kept, colorModel, hasAlpha });
      const expected = flip(before.pixels, 'horizontal');
      expectPixels((await decode(path)).pixels, expected);
      expectPixels(magickPixels(path, expected), expected, { tolerance: 0.01, visibleFrom: 0.01 });
      expect(notices).toEqual([]);
    }
  });
});

test.skipIf(!hasMagick).each([
  ['png', '-define png:color-type=3'],
  ['tif', '-type Palette'],
  ['bmp', '-type Palette -compress None'],
])('a palette %s gets every colour that an edit adds', async (extension, options) => {
  const input = magickFile(few, extension, options);
  const blurred = { edits: [{ op: 'blur', sigma: 0.6 }, { op: 'vignette' }] };
  const [own, full] = [
    await convert(input, extension, {}, blurred),
    await convert(input, extension === 'png' ? 'tif' : 'png', {}, blurred),
  ];
  expect((await encodingOf(own.path)).palette).toBe(false);
  expectPixels((await decode(own.path)).pixels, (await decode(full.path)).pixels);
});

test.each([
  [30, '4:2:0', false],
  [50, '4:4:4', true],
  [77, '4:2:0', true],
  [95, '4:2:0', false],
  [100, '4:4:4', false],
])('a JPEG of quality %i and %s stays so', async (quality, chroma, progressive) => {
  const jpeg = toSharp(smooth).jpeg({ quality, chromaSubsampling: chroma, progressive });
  const { path } = await flipped(fileOf(await jpeg.toBuffer(), 'jpg'));
  expect(await encodingOf(path)).toMatchObject({ quality, chroma, progressive });
  expect(await sharp(path).metadata()).toMatchObject({
    chromaSubsampling: chroma,
    isProgressive: progressive,
  });
});

test.skipIf(!hasMagick)(
  '4:2:2 does not fall to 4:2:0, and a JPEG in a TIFF stays one',
  async () => {
    const camera = await flipped(magickFile(smooth, 'jpg', '-quality 80 -sampling-factor 2x1'));
    expect(await encodingOf(camera.path)).toMatchObject({ quality: 80, chroma: '4:4:4' });

    const input = magickFile(smooth, 'tif', '-alpha off -compress JPEG -quality 92');
    const { path } = await flipped(input);
    expect(await encodingOf(path)).toMatchObject({ compression: 'jpeg', quality: 92 });
    const expected = flip((await decode(input)).pixels, 'horizontal');
    expect(meanDifference(magickPixels(path, expected), expected)).toBeLessThan(3);
    expect(meanDifference((await decode(path)).pixels, expected)).toBeLessThan(3);
  },
);

test.each([20, 50, 75, 90, 100])('the quality of a WebP made at %i is found', async (quality) => {
  const input = fileOf(await toSharp(smooth).webp({ quality }).toBuffer(), 'webp');
  expect(Math.abs((await encodingOf(input)).quality - quality)).toBeLessThanOrEqual(3);
  expect(readFileSync((await convert(input, 'webp')).path)).toEqual(readFileSync(input));
});

test('options win over the source', async () => {
  const webp = fileOf(
    await toSharp(randomPixels(64, 64)).webp({ lossless: true }).toBuffer(),
    'webp',
  );
  for (const options of [{ quality: 80 }, { lossless: false }, { maxBytes: 9000 }])
    expect((await encodingOf((await flipped(webp, options)).path)).lossless).toBe(false);
  expect((await encodingOf((await flipped(webp, { maxBytes: 1e6 })).path)).lossless).toBe(true);

  const png = (await exportFrames([few], 'png', { palette: true })).path;
  for (const options of [{ palette: false }, { depth: 8 }])
    expect((await encodingOf((await flipped(png, options)).path)).palette).toBe(false);

  const jpeg = fileOf(
    await toSharp(smooth).jpeg({ quality: 98, progressive: true }).toBuffer(),
    'jpg',
  );
  const { path } = await flipped(jpeg, { quality: 60, progressive: false });
  expect(await encodingOf(path)).toMatchObject({ quality: 60, progressive: false });
});

test('any GIF whose frames have few colours is written exactly', () => {
  const colors = [[0, 0, 0, 0], ...Array.from({ length: 5 }, (_, at) => [at * 50, 9, 200, 255])];
  const frame = fc.array(fc.constantFrom(...colors), { minLength: 6, maxLength: 6 });
  const property = fc.asyncProperty(
    fc.array(frame, { minLength: 2, maxLength: 5 }),
    async (cells) => {
      const frames = cells.map((cell) =>
        drawPixels(6, 4, 'u8', (x, y) => cell[(y >> 1) * 3 + (x >> 1)]),
      );
      const { pages } = await decode((await exportFrames(frames, 'gif')).path);
      for (const [index, pixels] of frames.entries())
        expectPixels(pages[index], pixels, { visibleFrom: 0.5 });
    },
  );
  return fc.assert(property, { seed: 12, numRuns: 25 });
});

test('a GIF keeps all 256 colours of each frame', async () => {
  const frames = [0, 80, 160].map((blue) =>
    drawPixels(16, 16, 'u8', (x, y) => [x * 16, y * 16, blue, 255]),
  );
  const { pages } = await decode((await exportFrames(frames, 'gif')).path);
  for (const [index, pixels] of frames.entries()) expectPixels(pages[index], pixels);
});

test.skipIf(!hasSharedImages).each([
  ['palette.png', true],
  ['scan-g4.tif', true],
  ['recording.gif', true],
  ['lossless.webp', true],
  ['alpha.bmp', true],
  ['quality-50.jpg', false],
  ['quality-100.jpg', false],
])('a flipped %s is within 15 per cent of its size', async (name, exact) => {
  const input = shared(`everyday/${name}`);
  const { path, bytes } = await flipped(input);
  expect(bytes / statSync(input).size).toBeGreaterThan(0.85);
  expect(bytes / statSync(input).size).toBeLessThan(1.15);
  const [before, after] = [await decode(input), await decode(path)];
  expect(after.info.encoding).toEqual(before.info.encoding);
  for (const [frame, page] of exact ? before.pages.entries() : [])
    expectPixels(after.pages[frame], flip(page, 'horizontal'));
});

test.each([
  [
    { quality: 40, chromaSubsampling: '4:2:0' },
    { quality: 40, chroma: '4:2:0', bits: 8 },
  ],
  [
    { quality: 95, bitdepth: 12 },
    { quality: 95, chroma: '4:4:4', bits: 12 },
  ],
  [
    { lossless: true, bitdepth: 10 },
    { lossless: true, bits: 10 },
  ],
])('an AVIF made with %o stays so', async (options, encoding) => {
  const input = fileOf(
    await toSharp(smooth)
      .avif({ ...options, effort: 0 })
      .toBuffer(),
    'avif',
  );
  expect(await encodingOf(input)).toMatchObject(encoding);
  expect(await encodingOf((await flipped(input)).path)).toMatchObject(encoding);
});

test.skipIf(!hasSharedImages)('a quarter turn swaps the two resolutions of a fax', async () => {
  const turn = { edits: [{ op: 'rotate', angle: 90 }] };
  const { path } = await convert(shared('everyday/fax.tif'), 'tif', {}, turn);
  expect(await readImageInfo(path)).toMatchObject({
    resolution: { x: 98, y: 204 },
    encoding: { bits: 1, compression: 'fax' },
  });
});
