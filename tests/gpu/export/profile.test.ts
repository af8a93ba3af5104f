import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { builtInProfile, exiftool, fileOf, hasExiftool, hasMagick } from '../../support/codecs';
import { installed, meanDifference, newPath, run, toSharp } from '../../support/codecs';
import { applied } from '../../support/jobs';
import { drawnPages, hasPoppler, pdfImages } from '../../support/pdf';
import { readPicture } from '../../support/picture-files';
import { drawPixels } from '../../support/pictures';

const hasLcms = installed('which', 'tificc');
const colors = drawPixels(32, 32, 'u8', (x, y) => [x * 8, y * 8, 255 - 4 * (x + y), 255]);
const [press, p3] = await Promise.all(['cmyk', 'p3'].map(builtInProfile));
const inP3 = toSharp(colors).removeAlpha().withIccProfile('p3');
const source = fileOf(await inP3.tiff({ compression: 'none' }).toBuffer(), 'tif');

const values = (path, kind) => ({
  format: 'u8',
  data: run('convert', path, '-depth', '8', `${kind}:-`),
});
const embedded = async (path) => (await sharp(path).metadata()).icc;

/** By Little CMS's own program. */
function reference(profile, ...flags) {
  const path = newPath('tif');
  run('tificc', '-e', `-o${profile}`, ...flags, source, path);
  return path;
}

describe.runIf(hasLcms && hasMagick && hasExiftool && hasPoppler)('a printer’s profile', () => {
  test.each([
    ['tif', {}, ['-t0', '-b'], 0.5],
    ['tif', { intent: 'absolute', depth: 16 }, ['-t3'], 1],
    ['jpg', { intent: 'relative', quality: 98 }, ['-t1', '-b'], 1.5],
  ])('gives the inks of Little CMS in %s with %j', async (extension, options, flags, error) => {
    const { path, notices } = await applied(source, newPath(extension), {
      profile: press,
      ...options,
    });
    expect(notices).toEqual([]);
    expect((await embedded(path)).equals(readFileSync(press))).toBe(true);
    expect(exiftool(path)[0]['ICC_Profile:ColorSpaceData']).toBe('CMYK');
    const expected = values(reference(press, ...flags), 'cmyk');
    expect(meanDifference(values(path, 'cmyk'), expected)).toBeLessThan(error);
  });

  test('looks the same in a PDF, lossless or not', async () => {
    const pages = [];
    for (const lossless of [true, false]) {
      const { path } = await applied(source, newPath('pdf'), {
        profile: press,
        lossless,
        page: '32x32pt',
      });
      expect(pdfImages(path)).toMatchObject([
        { color: 'icc', coding: lossless ? 'image' : 'jpeg' },
      ]);
      pages.push(await readPicture(drawnPages(path)[0]));
    }
    expect(meanDifference(...pages)).toBeLessThan(3);
    expect(meanDifference(pages[0], await readPicture(reference(press, '-t0')))).toBeLessThan(8);
  });

  test('in RGB keeps transparency', async () => {
    const veiled = fileOf(
      await toSharp(colors).removeAlpha().ensureAlpha(0.6).png().toBuffer(),
      'png',
    );
    const { path } = await applied(veiled, newPath('png'), { profile: p3 });
    expect((await embedded(path)).equals(readFileSync(p3))).toBe(true);
    expect(meanDifference(values(path, 'rgb'), values(source, 'rgb'))).toBeLessThan(0.5);
    expect(new Set((await readPicture(path)).data.filter((_, at) => at % 4 === 3))).toEqual(
      new Set([153]),
    );
  });
});

test.each([
  ['png', press, /PNG cannot hold CMYK/],
  ['gif', p3, /GIF cannot hold a profile/],
  ['jpg', source, /is not a whole ICC profile/],
  ['jpg', fileOf(readFileSync(press).subarray(0, 5000), 'icc'), /is not a whole ICC profile/],
])('a profile that does not suit %s is refused', (extension, profile, message) =>
  expect(applied(source, newPath(extension), { profile })).rejects.toThrow(message),
);
