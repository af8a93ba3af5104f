import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readImageInfo } from '@main/formats';
import { TAG } from '@main/formats/common/directories/fields';
import { expect, test } from 'vitest';
import { batch, lozenge, namesIn } from '../support/cli';
import { decode } from '../support/codecs';
import { ascii, dngFile } from '../support/dng';
import { gpsAt } from '../support/metadata';
import { temporaryFolder } from '../support/paths';
import { pixelAt } from '../support/pictures';

const DNG = dngFile({
  ...{ width: 48, height: 32, pattern: 'linear', scene: () => 0.1, orientation: 6 },
  exif: { [TAG.lens]: ascii('Pinhole') },
  tags: Object.fromEntries([gpsAt(48)]),
});

function card() {
  const root = temporaryFolder();
  mkdirSync(join(root, 'card'));
  for (const name of ['a.DNG', 'b.tif']) writeFileSync(join(root, 'card', name), DNG);
  return root;
}

test('a batch makes upright JPEGs with the metadata, and in place leaves the RAW files', async () => {
  const root = card();
  const { status } = await batch(root, 'card', '-o', 'card', '--if-exists', 'overwrite');
  expect([status, namesIn(join(root, 'card'))]).toEqual([0, ['a.DNG', 'a.jpg', 'b.jpg', 'b.tif']]);
  expect(await readImageInfo(join(root, 'card', 'a.jpg'))).toMatchObject({
    ...{ width: 32, height: 48, hasLocation: false },
    camera: { model: 'Test', lens: 'Pinhole' },
  });
  const flags = ['--format', 'tiff', '--if-exists', 'overwrite', '--allow-loss'];
  await batch(root, 'card/b.tif', '-o', 'card', ...flags);
  for (const name of ['a.DNG', 'b.tif'])
    expect(readFileSync(join(root, 'card', name))).toEqual(DNG);
});

test.each(['a.DNG', 'b.tif'])('apply does not write over %s, however it is asked', async (name) => {
  const folder = join(card(), 'card');
  const flags = ['--format', 'tiff', '--if-exists', 'overwrite', '--allow-loss'];
  const { status, stderr } = await lozenge(folder, 'apply', name, '-o', name, ...flags);
  expect([status, stderr]).toEqual([1, expect.stringContaining('never written over')]);
  expect(readFileSync(join(folder, name))).toEqual(DNG);
});

test('a project keeps the look that it was made with', async () => {
  const folder = join(card(), 'card');
  await lozenge(folder, 'apply', 'a.DNG', '-o', 'a.lozenge', '--raw-look', 'neutral');
  await lozenge(folder, 'apply', 'a.lozenge', '-o', 'a.png');
  const { pixels } = await decode(join(folder, 'a.png'));
  // A tenth of white, in sRGB.
  expect(pixelAt(pixels, 9, 9)[1] / 65535).toBeCloseTo(0.349, 2);
});
