import { readFileSync } from 'node:fs';
import { readImageInfo } from '@main/formats';
import { describe, expect, test } from 'vitest';
import {
  decode,
  hasMagick,
  hasVips,
  magickPixels,
  meanDifference,
  newPath,
  run,
  shared,
  sharedIn,
} from '../../support/codecs';
import { hasSharedImages } from '../../support/paths';
import { TOP_LEVEL } from '../../support/pictures';

const CONVERTED = /cmyk|concert/i;
const SPECIAL =
  /jpg$|cielab|\.hdr|rgb32f|hdr-pq|testorig12|RGBa|\.gif|loop-3|MULTI|multipage|\.hei[cf]|\.avif/i;
const all = ['bmp', 'colour', 'formats', 'orientation', 'photos'].flatMap(sharedIn);

/** What Debian's libvips makes of a file, whose samples must be of the same type as `like`. */
function vipsPixels(like, path, operation, ...options) {
  const result = newPath('v');
  run('vips', operation, path, result, ...options);
  const file = new Uint8Array(readFileSync(result));
  const [channels, pixels] = [file[12], like.width * like.height];
  const values = new like.data.constructor(file.buffer, 64, pixels * channels);
  const data = like.data.slice().fill(TOP_LEVEL[like.format]);
  for (let pixel = 0; pixel < pixels; pixel++) {
    for (let channel = 0; channel < channels; channel++)
      data[pixel * 4 + channel] = values[pixel * channels + channel];
  }
  return { ...like, data };
}

describe.skipIf(!hasSharedImages || !hasMagick || !hasVips)('against other decoders', () => {
  test('every valid PngSuite file', async () => {
    for (const name of sharedIn('pngsuite').filter((file) => !file.includes('/x'))) {
      const { pixels } = await decode(shared(name));
      expect(meanDifference(pixels, magickPixels(shared(name), pixels)), name).toBeLessThan(1e-4);
    }
  });

  test.each(all.filter((name) => !CONVERTED.test(name) && !SPECIAL.test(name)))(
    '%s',
    async (name) => {
      const { pixels } = await decode(shared(name));
      const limit = name.includes('rgb16') ? 0.3 : 1e-4;
      expect(meanDifference(pixels, magickPixels(shared(name), pixels))).toBeLessThan(limit);
    },
  );

  test.each(all.filter((name) => CONVERTED.test(name)))(
    '%s goes through its profile',
    async (name) => {
      const { pixels, space, metadata, info } = await decode(shared(name));
      // Without a profile, the inks are taken for a press whose black is mapped to the screen's.
      const assumed = ['--input-profile', 'cmyk', '--black-point-compensation'];
      const options = info.profile ? ['--embedded', '--intent', 'perceptual'] : assumed;
      const expected = vipsPixels(pixels, shared(name), 'icc_transform', 'srgb', ...options);
      expect(meanDifference(pixels, expected)).toBeLessThan(info.profile ? 1 : 3);
      expect([space.id, metadata.icc]).toEqual(['srgb', undefined]);
    },
  );

  test.each([
    ['formats/tiff_16bit_RGBa.tiff', 0.01, 'copy'],
    ['formats/rgb32f_color.tiff', 1e-4, 'copy'],
    ['formats/vips-sample.hdr', 1e-4, 'rad2float'],
    ...all
      .filter((name) => /(?<!12)\.jpg$/.test(name) && !CONVERTED.test(name))
      .map((name) => [name, 0.3, 'autorot']),
    ...all
      .filter((name) => /\.(hei[cf]|avif)$/i.test(name) && !name.includes('pq'))
      .map((name) => [name, 1, 'copy']),
  ])('%s', async (name, limit, ...command) => {
    const { pixels } = await decode(shared(name));
    expect(meanDifference(pixels, vipsPixels(pixels, shared(name), ...command))).toBeLessThan(
      limit,
    );
  });

  test.each(all.filter((name) => /\.gif|loop-3|MULTI|multipage/.test(name)))(
    'every frame of %s',
    async (name) => {
      const { pages } = await decode(shared(name));
      for (const [page, pixels] of pages.entries()) {
        const expected = vipsPixels(pixels, `${shared(name)}[page=${page}]`, 'colourspace', 'srgb');
        expect(meanDifference(pixels, expected)).toBe(0);
      }
    },
  );

  test('PQ becomes linear light with white at 203 cd/m²', async () => {
    const path = shared('formats/hdr-pq-bt2020.avif');
    const { pixels, info } = await decode(path);
    const encode = (light) => {
      const power = ((light * 203) / 10_000) ** 0.1593017578125;
      return ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375 * 65520;
    };
    const encoded = {
      ...pixels,
      format: 'u16',
      data: Uint16Array.from(pixels.data, (value, at) => (at % 4 === 3 ? 65535 : encode(value))),
    };
    expect(meanDifference(encoded, vipsPixels(encoded, path, 'copy'))).toBeLessThan(0.5);
    expect(info).toMatchObject({ depth: 32, profile: 'Rec. 2020 PQ' });
  });
});

describe.skipIf(!hasSharedImages)('what the files say', () => {
  test.each([
    ...sharedIn('pngsuite').filter((name) => name.includes('/x')),
    'formats/testorig12.jpg',
  ])('%s is refused', async (name) => {
    const sentence = new RegExp(
      `^Cannot open .*${name.split('/')[1]}: (the file is damaged|12-bit JPEG)`,
    );
    await expect(decode(shared(name))).rejects.toThrow(sentence);
    await expect(readImageInfo(shared(name))).rejects.toThrow(sentence);
  });

  test.each([
    ['photos/canon_hdr_NO.jpg', { width: 1536, height: 2048, resolution: { x: 180, y: 180 } }],
    ['photos/IMG_5195.HEIC', { format: 'heic', width: 2566, height: 3313, profile: 'Display P3' }],
    [
      'photos/DSCN0010.jpg',
      { camera: { model: 'COOLPIX P6000' }, dateTaken: '2008-10-22T16:28:39', hasLocation: true },
    ],
    ['colour/tifftag-photoshop.tiff', { depth: 16, profile: 'Adobe RGB (1998)' }],
    ['formats/multipage.tiff', { width: 10, height: 10, frames: 3 }],
    ['formats/ball.png', { frames: 1, unreadFrames: 19 }],
  ])('%s', async (name, expected) => {
    expect(await readImageInfo(shared(name))).toMatchObject(expected);
  });
});
