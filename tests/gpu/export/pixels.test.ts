import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { encodeImage } from '@main/jobs/write';
import { DISPLAY_P3, LINEAR_SRGB } from '@shared/pixels/color/color-space';
import { sourcePicture } from '@shared/engine/picture';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { greyPage, tiffFile } from '../../support/built-files';
import {
  decode,
  fileOf,
  hasMagick,
  magickPixels,
  meanDifference,
  newPath,
  onDisk,
  shared,
  sharedIn,
} from '../../support/codecs';
import { convert, exportFrames } from '../../support/exporting';
import { crampedEngine, engine, sourceOf } from '../../support/gpu';
import { hasSharedImages, temporaryFolder } from '../../support/paths';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

const flat = (format, color) => drawPixels(16, 16, format, () => color);
const written = async (...request) => decode((await exportFrames(...request)).path);
const near = (values, tolerance) =>
  values.map((value) => expect.closeTo(value, -Math.log10(2 * tolerance + 0.1)));

describe.each([
  ['png', 'u8', false],
  ['png', 'u16', false],
  ['png', 'u16', true],
  ['tif', 'u8', true],
  ['tif', 'u16', false],
  ['tif', 'f32', false],
  ['webp', 'u8', false],
  ['avif', 'u8', false],
  ['bmp', 'u8', true],
  ['ico', 'u8', false],
])('lossless %s of %s, opaque: %s', (extension, format, opaque) => {
  const pixels = randomPixels(33, 21, format, { opaque });
  const save = (request) =>
    exportFrames([sourceOf(pixels, { opaque })], extension, { lossless: true }, request);

  test('keeps every value, in one piece or in bands', async () => {
    for (const { path } of [await save(), await onDisk(() => save({ engine: crampedEngine }))]) {
      const image = await decode(path);
      expectPixels(image.pixels, pixels);
      expect(image.opaque).toBe(opaque);
    }
  });

  test.skipIf(!hasMagick || extension === 'avif')('reads the same in ImageMagick', async () => {
    expect(meanDifference(magickPixels((await save()).path, pixels), pixels)).toBeLessThan(0.01);
  });
});

test.skipIf(!hasSharedImages)('every valid PngSuite file makes the round trip', async () => {
  for (const name of sharedIn('pngsuite').filter((file) => !file.includes('/x'))) {
    const { path } = await convert(shared(name), 'png');
    expectPixels((await decode(path)).pixels, (await decode(shared(name))).pixels);
  }
});

test.each(['png', 'gif'])('a few colours survive the palette of %s', async (extension) => {
  const pixels = drawPixels(20, 10, 'u8', (x, y) => [x * 13, y * 27, 9, 255]);
  const { path } = await exportFrames([pixels], extension, { palette: true });
  expect((await sharp(path).metadata()).isPalette).toBe(true);
  expectPixels((await decode(path)).pixels, pixels);
});

test('deep AVIF keeps more than 8 bits, and full alpha', async () => {
  const { pixels } = await written([flat('u16', [1000, 30000, 65535, 65535])], 'avif', {
    lossless: true,
  });
  expect(pixelAt(pixels, 3, 3)).toEqual([...near([1000, 30000], 16), 65535, 65535]);
});

test.each(['png', 'jpg', 'tif'])(
  'grey stays grey in %s until it is coloured',
  async (extension) => {
    const input = fileOf(tiffFile(greyPage(8, 8, 90)), 'tif');
    const grey = await decode((await convert(input, extension)).path);
    expect([grey.info.colorModel, pixelAt(grey.pixels, 0, 0)]).toEqual(['grey', [90, 90, 90, 255]]);
    const red = sourceOf(flat('u8', [200, 0, 0, 255]), { opaque: true });
    const { path } = await convert(
      input,
      extension,
      {},
      { picture: async () => sourcePicture(red) },
    );
    expect((await decode(path)).info.colorModel).toBe('rgb');
  },
);

test.each(['jpg', 'bmp'])('transparency in %s is blended over the matte', async (extension) => {
  const faint = flat('u8', [255, 0, 0, 102]);
  expect(pixelAt((await written([faint], extension)).pixels, 5, 5)).toEqual(
    near([255, 153, 153, 255], 2),
  );
  expect(pixelAt((await written([faint], extension, { matte: 'blue' })).pixels, 5, 5)).toEqual(
    near([102, 0, 153, 255], 2),
  );
});

describe('a Display P3 picture', () => {
  const wide = sourceOf(flat('u8', [200, 100, 50, 255]), { space: DISPLAY_P3 });

  test.each(['png', 'jpg', 'webp', 'avif', 'tif'])(
    'keeps its values and profile in %s',
    async (extension) => {
      const { pixels, space } = await written([wide], extension, {
        quality: 100,
        metadata: 'strip',
      });
      expect([pixelAt(pixels, 5, 5), space]).toEqual([near([200, 100, 50, 255], 2), DISPLAY_P3]);
    },
  );

  test.each([
    ['png', { toSrgb: true }],
    ['bmp', {}],
    ['gif', {}],
  ])('becomes sRGB in %s with %o', async (extension, options) => {
    const { pixels, info } = await written([wide], extension, options);
    expect([pixelAt(pixels, 5, 5), info.profile]).toEqual([near([215, 93, 31, 255], 1), null]);
  });
});

test('linear floats get the sRGB curve, and clipping is reported', async () => {
  const light = (red) => sourceOf(flat('f32', [red, 0.5, 0, 1]), { space: LINEAR_SRGB });
  const { path, notices } = await exportFrames([light(3)], 'png');
  expect(pixelAt((await decode(path)).pixels, 0, 0)).toEqual(near([65535, 48192, 0, 65535], 4));
  expect(notices).toEqual([expect.stringContaining('tone-map')]);
  expect((await exportFrames([light(1)], 'png')).notices).toEqual([]);
  expect(pixelAt((await written([light(3)], 'tif')).pixels, 0, 0)).toEqual([3, 0.5, 0, 1]);
});

test('JPEG options reach the file', async () => {
  const { path } = await exportFrames([randomPixels(16, 16)], 'jpg', {
    progressive: true,
    chroma: '4:4:4',
  });
  expect(await sharp(path).metadata()).toMatchObject({
    isProgressive: true,
    chromaSubsampling: '4:4:4',
  });
});

test('a size limit is met with the best quality that fits, or refused', async () => {
  const noise = [randomPixels(64, 64)];
  const { bytes, notices } = await exportFrames(noise, 'jpg', { maxBytes: 1500 });
  const quality = Number(/lowered to (\d+)/.exec(notices[0])[1]);
  expect(bytes).toBeLessThanOrEqual(1500);
  expect((await exportFrames(noise, 'jpg', { quality: quality + 1 })).bytes).toBeGreaterThan(1500);
  await expect(exportFrames(noise, 'png', { maxBytes: 1500 })).rejects.toThrow(
    /in 1500 bytes: the smallest/,
  );
});

test('the bytes for a preview are the bytes of the file', async () => {
  const source = sourceOf(randomPixels(20, 20));
  const picture = async () => sourcePicture(source);
  const { data } = await encodeImage({
    engine,
    picture,
    frames: 1,
    unedited: false,
    options: { format: 'webp' },
  });
  expect(data).toEqual(readFileSync((await exportFrames([source], 'webp')).path));
});

test('a picture too wide for its format leaves no file', async () => {
  const path = newPath('webp');
  await expect(exportFrames([randomPixels(16_384, 1)], 'webp', {}, { path })).rejects.toThrow(
    `${path}: WebP holds at most 16383`,
  );
  expect(existsSync(path)).toBe(false);
});

test('a cancelled export leaves nothing', async () => {
  const [folder, controller] = [temporaryFolder(), new AbortController()];
  const request = {
    path: join(folder, 'a.png'),
    signal: controller.signal,
    onProgress: () => controller.abort(),
  };
  await expect(exportFrames([randomPixels(20, 20)], 'png', {}, request)).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(readdirSync(folder)).toEqual([]);
});
