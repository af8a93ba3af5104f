import { writeFileSync } from 'node:fs';
import { checkImagesOn, resources } from '@renderer/platform/images';
import { sourcePicture } from '@shared/engine/picture';
import { expect, test, vi } from 'vitest';
import { toSharp } from '../../support/codecs';
import { busyPixels, codingEngine, libjpegPixels } from '../../support/jpeg';
import { connectPage } from '../../support/page-to-worker';
import { expectPixels } from '../../support/pictures';

const host = vi.hoisted(() => ({}));
vi.mock('electron', () => ({}));
vi.mock('@renderer/platform/bridge', () => ({ host }));

checkImagesOn(codingEngine);

const jpeg = (seed) =>
  toSharp(busyPixels(90, 70, seed))
    .removeAlpha()
    .jpeg()
    .toBuffer();

function opening(bytes) {
  const connection = connectPage(host, 'photo.jpg');
  writeFileSync(connection.path, bytes);
  return connection;
}

const shown = async ({ reference }) =>
  codingEngine.read(sourcePicture(await resources.image(reference)));

test('a sound JPEG reaches the window compressed', async () => {
  const bytes = await jpeg(1);
  const { open, trips } = opening(bytes);
  expectPixels(await shown(await open()), await libjpegPixels(bytes));
  expect(trips).toEqual(['images.import', 'images.scan']);
});

test('one that draws a warning opens by way of the worker, with its notice', async () => {
  const sound = await jpeg(2);
  const bytes = Buffer.concat([
    sound.subarray(0, 2),
    Buffer.of(0xff, 0xfe, 0, 2, 7),
    sound.subarray(2),
  ]);
  const image = await opening(bytes).open();
  expect(image.notices.map(({ code }) => code)).toEqual(['maybe-damaged']);
  expectPixels(await shown(image), await libjpegPixels(sound));
});

test('one that is cut short is refused by its name, each time', async () => {
  const { open } = opening((await jpeg(3)).subarray(0, -400));
  for (let attempt = 0; attempt < 2; attempt++)
    await expect(open()).rejects.toMatchObject({
      code: 'truncated',
      message: expect.stringContaining('photo.jpg'),
    });
});
