import { readFileSync } from 'node:fs';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { decode, fileOf, installed, meanDifference, newPath, onDisk } from '../../support/codecs';
import { run, shared, toSharp } from '../../support/codecs';
import { hasSharedImages } from '../../support/paths';
import { drawPixels } from '../../support/pictures';

const ramp = (width, height) =>
  drawPixels(width, height, 'u8', (x, y) => [
    (255 * x) / width,
    (255 * y) / height,
    180,
    80 + x + y / 2,
  ]);
const png = async (pixels) => fileOf(await toSharp(pixels).png().toBuffer(), 'png');
const picture = ramp(48, 32);

/** What avifdec gives, which leaves cropping, turning and mirroring to `shape`. */
async function reference(path, shape = (image) => image) {
  const stored = newPath('png');
  run('avifdec', path, stored);
  return (await decode(fileOf(await shape(sharp(stored)).png().toBuffer(), 'png'))).pixels;
}

describe.skipIf(!installed('avifenc', '--version'))('AVIF', () => {
  async function avif(options, ...frames) {
    const path = newPath('avif');
    const quality = '--speed 10 --min 0 --max 0 --minalpha 0 --maxalpha 0';
    const inputs = await Promise.all(frames.map(png));
    run('avifenc', ...`${quality} ${options}`.trim().split(' '), ...inputs, path);
    return path;
  }

  test.each([
    ['--premultiply'],
    ['--premultiply --depth 10'],
    ['--irot 1', (image) => image.rotate(270)],
    ['--irot 2 --depth 12', (image) => image.rotate(180)],
    ['--imir 0', (image) => image.flip()],
    ['--imir 1 --premultiply', (image) => image.flop()],
    ['--crop 4,2,30,20', (image) => image.extract({ left: 4, top: 2, width: 30, height: 20 })],
    [
      '--crop 4,2,30,20 --irot 3',
      (image) => image.extract({ left: 4, top: 2, width: 30, height: 20 }).rotate(90),
    ],
  ])('%s', async (options, shape) => {
    const path = await avif(options, picture);
    const expected = await reference(path, shape);
    for (const { pixels, notices } of [await decode(path), await onDisk(() => decode(path))]) {
      expect([pixels.width, pixels.height, notices]).toEqual([expected.width, expected.height, []]);
      expect(meanDifference(pixels, expected)).toBeLessThan(0.6);
    }
  });

  test('a grid is one picture', async () => {
    const path = await avif('--grid 2x1 --irot 2', ramp(128, 64));
    const { pixels, notices, info } = await decode(path);
    expect([notices, info.unreadFrames]).toEqual([[], 0]);
    const expected = await reference(path, (image) => image.rotate(180));
    expect(meanDifference(pixels, expected)).toBeLessThan(0.6);
  });

  test('an animation gives its first frame, and says so', async () => {
    const later = drawPixels(48, 32, 'u8', () => [255, 0, 0, 128]);
    const { pixels, notices } = await decode(await avif('', picture, later, later));
    expect(meanDifference(pixels, picture)).toBeLessThan(0.6);
    expect(notices).toEqual([expect.stringContaining('first of its 3 frames')]);
  });

  test.skipIf(!hasSharedImages).each([
    ['premultiplied', 0],
    ['turned-alpha', 0, (image) => image.rotate(270)],
    ['grid', 0],
    ['animated', 4],
  ])('%s.avif', async (name, unread, shape) => {
    const path = shared(`everyday/${name}.avif`);
    const { pixels, info } = await decode(path);
    expect(info.unreadFrames).toBe(unread);
    expect(meanDifference(pixels, await reference(path, shape))).toBeLessThan(0.5);
  });
});

describe.skipIf(!installed('heif-enc', '--help'))('HEIC', () => {
  async function heic(options, ...pictures) {
    const path = newPath('heic');
    run('heif-enc', '-q', '100', ...options, '-o', path, ...(await Promise.all(pictures.map(png))));
    return path;
  }

  test('premultiplied colours are divided by their alpha', async () => {
    const stored = drawPixels(64, 64, 'u8', () => [100, 50, 25, 128]);
    const path = await heic(['--premultiplied-alpha'], stored);
    expect(readFileSync(path).includes('prem')).toBe(true);
    const expected = drawPixels(64, 64, 'u8', () => [199, 100, 50, 128]);
    expect(meanDifference((await decode(path)).pixels, expected)).toBeLessThan(2);
  });

  test('other pictures are counted, and their thumbnails and alpha are not', async () => {
    const path = await heic(['--thumb', '64'], ramp(128, 64), ramp(128, 64));
    expect((await decode(path)).info.unreadFrames).toBe(1);
  });
});
