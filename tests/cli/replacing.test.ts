import { copyFileSync, chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deflateSync } from 'node:zlib';
import { readImageInfo } from '@main/formats';
import { pngChunk } from '@main/formats/png/chunks';
import { gammaTransfer, SRGB } from '@shared/pixels/color/color-space';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { batch, lozenge } from '../support/cli';
import { shared } from '../support/codecs';
import { hasSharedImages, temporaryFolder } from '../support/paths';

const IN_PLACE = ['--if-exists', 'overwrite'];
const inPlace = (path, ...flags) => lozenge('.', 'apply', path, '-o', path, ...IN_PLACE, ...flags);

function copyOf(name, folder = temporaryFolder()) {
  const path = join(folder, basename(name));
  copyFileSync(shared(name), path);
  chmodSync(path, 0o644);
  return path;
}

const UNKEEPABLE = [
  ['everyday/cmyk.jpg', /CMYK/],
  ['everyday/motion.jpg', /video/],
  ['everyday/gain-map.jpg', /gain map/],
  ['everyday/lab-d50.tif', /Lab/],
  ['formats/hdr-pq-bt2020.avif', /high dynamic range/],
  ['psd/text.psd', /layers were merged/],
];

describe.skipIf(!hasSharedImages)('an original', () => {
  const names = UNKEEPABLE.map(([name]) => name);

  test('that is not edited keeps its very bytes', async () => {
    const folder = temporaryFolder();
    const all = ['lossless.webp', 'alpha.bmp', 'text.png', 'quality-100.jpg', 'drone.jpg']
      .map((name) => `everyday/${name}`)
      .concat(names.slice(0, -1));
    const paths = all.map((name) => copyOf(name, folder));
    expect(await batch(folder, '.', '-o', '.', ...IN_PLACE)).toMatchObject({
      status: 0,
      failed: 0,
    });
    const psd = copyOf('psd/text.psd');
    expect(await inPlace(psd)).toEqual({ status: 0, stdout: '', stderr: '' });
    for (const [index, name] of [...all, 'psd/text.psd'].entries())
      expect(readFileSync([...paths, psd][index]).equals(readFileSync(shared(name))), name).toBe(
        true,
      );
  });

  test('is not replaced by a batch that would lose something, unless the user insists', async () => {
    const folder = temporaryFolder();
    const flat = UNKEEPABLE.slice(0, -1);
    const paths = flat.map(([name]) => copyOf(name, folder));
    const flip = ['.', '-o', '.', '--op', 'flip', ...IN_PLACE];
    const refused = await batch(folder, ...flip);
    expect(refused).toMatchObject({ status: 1, failed: flat.length });
    for (const [index, [name, loss]] of flat.entries()) {
      const { message } = refused.files.find(({ input }) => input.endsWith(basename(name)));
      expect(message).toMatch(loss);
      expect(readFileSync(paths[index]).equals(readFileSync(shared(name)))).toBe(true);
    }
    expect(await batch(folder, ...flip, '--allow-loss')).toMatchObject({ done: flat.length });
  });

  test.each([UNKEEPABLE[1], UNKEEPABLE.at(-1)])(
    '%s: apply says how to insist',
    async (name, loss) => {
      const path = copyOf(name);
      const refused = await inPlace(path, '--op', 'flip');
      expect([refused.status, refused.stderr]).toEqual([1, expect.stringMatching(loss)]);
      expect(refused.stderr).toContain('--allow-loss');
      expect(readFileSync(path).equals(readFileSync(shared(name)))).toBe(true);
      const forced = await inPlace(path, '--op', 'flip', '--allow-loss');
      expect([forced.status, forced.stderr]).toEqual([0, expect.stringMatching(loss)]);
      expect(readFileSync(path).equals(readFileSync(shared(name)))).toBe(false);
    },
  );

  test('gives a copy that says what it lacks', async () => {
    const folder = temporaryFolder();
    const lacking = UNKEEPABLE.slice(0, 3);
    const { files } = await batch(
      folder,
      ...lacking.map(([name]) => shared(name)),
      '-o',
      '.',
      '--op',
      'flip',
    );
    for (const [name, loss] of lacking)
      expect(files.find(({ input }) => input === shared(name))).toMatchObject({
        status: 'done',
        message: expect.stringMatching(loss),
      });
  });
});

test('a location stays in its own file, and out of a copy unless it is asked for', async () => {
  const folder = temporaryFolder();
  mkdirSync(join(folder, 'out'));
  const path = join(folder, 'here.jpg');
  const photo = sharp({ create: { width: 16, height: 8, channels: 3, background: 'teal' } });
  const exif = {
    IFD0: { Artist: 'A' },
    IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' },
  };
  writeFileSync(path, await photo.withExif(exif).jpeg().toBuffer());
  const located = async (name) => (await readImageInfo(join(folder, name))).hasLocation;

  for (const [name, ...flags] of [['out/same.jpg'], ['out/other.webp', '--op', 'flip']]) {
    const { stderr } = await lozenge(folder, 'apply', 'here.jpg', '-o', name, ...flags);
    expect([await located(name), stderr]).toEqual([false, expect.stringContaining('location')]);
  }
  await lozenge(folder, 'apply', 'here.jpg', '-o', 'out/kept.png', '--metadata', 'keep');
  expect(await inPlace(path, '--op', 'flip')).toMatchObject({ status: 0, stderr: '' });
  expect([await located('out/kept.png'), await located('here.jpg')]).toEqual([true, true]);
});

test('a PNG that is named as a JPEG is not replaced by one', async () => {
  const path = join(temporaryFolder(), 'really-png.jpg');
  const clear = sharp({ create: { width: 4, height: 4, channels: 4, background: '#f008' } });
  writeFileSync(path, await clear.png().toBuffer());
  expect(await inPlace(path)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is PNG'),
  });
});

test('a grey picture is not replaced by one that was converted from its profile', async () => {
  const path = join(temporaryFolder(), 'scan.png');
  const grey = sharp({ create: { width: 4, height: 4, channels: 3, background: '#444' } });
  const png = await grey.toColourspace('b-w').png().toBuffer();
  const icc = Buffer.from(writeIccProfile({ ...SRGB, transfer: gammaTransfer(1.8) }));
  icc.write('GRAY', 16);
  icc.write('kTRC', icc.indexOf('rTRC'));
  const profile = pngChunk('iCCP', Buffer.from('grey\0\0'), deflateSync(icc));
  writeFileSync(path, Buffer.concat([png.subarray(0, 33), profile, png.subarray(33)]));
  expect(await inPlace(path, '--op', 'flip')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('the new file is in sRGB'),
  });
  expect(await inPlace(path, '--op', 'flip', '--to-srgb')).toMatchObject({ status: 0 });
});

test('a lossy WebP is not compressed again in place just to change its metadata', async () => {
  const path = join(temporaryFolder(), 'photo.webp');
  const photo = sharp({ create: { width: 16, height: 8, channels: 3, background: 'teal' } });
  writeFileSync(
    path,
    await photo
      .withExif({ IFD0: { Artist: 'A' } })
      .webp()
      .toBuffer(),
  );
  const before = readFileSync(path);
  expect(await inPlace(path, '--metadata', 'strip')).toMatchObject({ status: 0, stderr: '' });
  const after = readFileSync(path);
  expect(after.includes('EXIF')).toBe(false);
  expect(before.includes(after.subarray(after.indexOf('VP8 ')))).toBe(true);
});
