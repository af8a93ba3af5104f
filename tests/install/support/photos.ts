import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect } from 'vitest';
import { namesIn } from '../../support/cli';
import { readPicture, writePicture } from '../../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

const PHOTOS = {
  'a.png': randomPixels(48, 32, 'u8', { opaque: true }),
  'b c.png': randomPixels(20, 30, 'u8', { opaque: true }),
};

export async function writePhotos(folder) {
  mkdirSync(folder, { recursive: true });
  for (const [name, pixels] of Object.entries(PHOTOS)) {
    await writePicture(join(folder, name), pixels);
  }
}

export async function expectFlipped(path, name) {
  const { width, height } = PHOTOS[name];
  const flipped = drawPixels(width, height, 'u8', (x, y) =>
    pixelAt(PHOTOS[name], width - 1 - x, y),
  );
  expectPixels(await readPicture(path), flipped);
}

export async function expectAllFlipped(folder) {
  expect(namesIn(folder)).toEqual(Object.keys(PHOTOS));
  for (const name of Object.keys(PHOTOS)) await expectFlipped(join(folder, name), name);
}

/** Whether a screenshot has the middle row of the flipped photo in it, pixel for pixel. */
export async function showsFlipped(screenshot, name) {
  const { width, height } = PHOTOS[name];
  const row = Array.from({ length: width }, (_, x) =>
    [...pixelAt(PHOTOS[name], width - 1 - x, height / 2)].slice(0, 3),
  );
  const screen = await sharp(screenshot).removeAlpha().raw().toBuffer();
  return screen.includes(Buffer.from(row.flat()));
}
