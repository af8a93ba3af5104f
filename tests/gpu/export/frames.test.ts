import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { LossError } from '@shared/files/output/losses';
import { describe, expect, test } from 'vitest';
import { greyPage, tiffFile } from '../../support/built-files';
import { decode, fileOf, hasMagick, magickPixels, onDisk, run, shared } from '../../support/codecs';
import { convert, exportFrames } from '../../support/exporting';
import { hasSharedImages } from '../../support/paths';
import { drawPixels, expectPixels } from '../../support/pictures';

/** A dot that moves over a transparent ground, and rests for one frame. */
const dot = (place) =>
  drawPixels(12, 6, 'u8', (x, y) =>
    x === place && y === 3 ? [250, 20, 20, 255] : y < 2 ? [0, 90, 200, 255] : [0, 0, 0, 0],
  );
const FRAMES = [1, 4, 4, 7, 9, 11].map(dot);
const edits = [{ op: 'flip' }];

describe.each([
  ['gif', [30, 40, 30, 30, 40, 30]],
  ['webp', [33, 34, 33, 33, 34, 33]],
])('animated %s', (extension, delays) => {
  const save = () => exportFrames(FRAMES, extension, { fps: 30, loop: 3, lossless: true });

  test('has every frame, and the right duration at 30 a second', async () => {
    for (const { path } of [await save(), await onDisk(save)]) {
      const { pages, timing } = await decode(path);
      expect(timing).toEqual({ delays, loop: 3 });
      for (const [frame, pixels] of FRAMES.entries())
        expectPixels(pages[frame], pixels, { visibleFrom: 0.5 });
    }
  });

  test.skipIf(!hasMagick)('plays the same in ImageMagick', async () => {
    const last = magickPixels((await save()).path, FRAMES[5], '-coalesce', '-delete', '0-4');
    expectPixels(last, FRAMES[5], { tolerance: 0.01, visibleFrom: 0.5 });
  });

  test.each(['gif', 'webp'])(
    'keeps its timing and is edited throughout on the way to %s',
    async (other) => {
      const input = (await exportFrames(FRAMES, extension, { fps: 12.5, loop: 1, lossless: true }))
        .path;
      const { pages, timing } = await decode(
        (await convert(input, other, { lossless: true }, { edits })).path,
      );
      expect(timing).toEqual({ delays: new Array(6).fill(80), loop: 1 });
      expectPixels(pages[3], dot(4), { visibleFrom: 0.5 });
    },
  );
});

test('an opaque WebP stores only what changes, and loses nothing by it', async () => {
  const frames = FRAMES.map((pixels) => ({
    ...pixels,
    data: pixels.data.map((value, at) => (at % 4 === 3 ? 255 : value)),
  }));
  const { pages } = await decode((await exportFrames(frames, 'webp', { lossless: true })).path);
  for (const [frame, pixels] of frames.entries()) expectPixels(pages[frame], pixels);
});

test('a GIF too fast for browsers drops frames rather than slow down', async () => {
  const { path, notices } = await exportFrames(FRAMES, 'gif', { fps: 100 });
  expect((await decode(path)).timing.delays).toEqual([20, 20, 20]);
  expect(notices).toEqual([expect.stringContaining('3 of 6 frames')]);
});

test('frames asked for as PNG are numbered', async () => {
  const { path, paths } = await exportFrames(FRAMES, 'png', { frames: 6 });
  expect(paths.map((each) => basename(each))).toEqual(
    [1, 2, 3, 4, 5, 6].map((frame) => basename(path).replace('.', `-000${frame}.`)),
  );
  expectPixels((await decode(paths[3])).pixels, FRAMES[3]);
  await expect(
    exportFrames(FRAMES, 'png', { frames: 6 }, { path, overwrite: false }),
  ).rejects.toThrow(/0001.png: it already exists/);
});

test('a still format says what it dropped', async () => {
  const { notices } = await exportFrames(FRAMES, 'png');
  expect(notices).toEqual(['PNG holds one frame, so all but the first of 6 frames were dropped.']);
});

test.skipIf(!hasMagick)('pages of unequal size stay as they are in TIFF', async () => {
  const input = fileOf(tiffFile(greyPage(4, 2, 10), greyPage(4, 2, 20), greyPage(3, 7, 30)), 'tif');
  const { path } = await convert(input, 'tif', {}, { edits });
  expect(run('identify', '-format', '%wx%h=%[fx:round(u.r*255)] ', `${path}[2]`).toString()).toBe(
    '3x7=30 ',
  );
  expect((await decode(path)).pages).toEqual((await decode(input)).pages);
  expect(await decode((await convert(input, 'gif')).path)).toMatchObject({
    width: 4,
    height: 7,
    frames: 3,
  });
});

test('the original loses frames only with consent', async () => {
  const { path } = await exportFrames(FRAMES, 'gif');
  const before = readFileSync(path);
  await expect(convert(path, 'gif', {}, { path, frames: 1 })).rejects.toThrow(LossError);
  expect(readFileSync(path)).toEqual(before);
  await convert(path, 'gif', { allowLoss: true }, { path, frames: 1 });
  expect((await decode(path)).frames).toBe(1);
});

test.skipIf(!hasSharedImages)('an APNG is not replaced by its first frame', async () => {
  const path = fileOf(readFileSync(shared('formats/ball.png')), 'png');
  await expect(convert(path, 'png', {}, { path, edits })).rejects.toThrow(/19 of its 20 frames/);
  await convert(path, 'png', {}, { path });
  expect(readFileSync(path)).toEqual(readFileSync(shared('formats/ball.png')));
});
