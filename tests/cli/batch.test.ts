import { copyFileSync, existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { explain } from '@shared/base/errors';
import { LOCATION_REMOVED as LOCATION_NOTICE } from '@shared/files/output/losses';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { batch, contentsOf, filesIn, lozenge, writePictures } from '../support/cli';
import { canLinkFolders, hasSharedImages, sharedImages, temporaryFolder } from '../support/paths';
import { readPicture, writePicture } from '../support/picture-files';
import { drawPixels, pixelAt } from '../support/pictures';

/** A folder with pictures in `in`, and ways to run a batch there. */
async function workplace(names, size) {
  const root = temporaryFolder();
  await writePictures(join(root, 'in'), names, size);
  return { root, at: (name) => join(root, name), run: (line) => batch(root, ...line.split(' ')) };
}

test('takes any names, keeps the tree, passes over what is no picture, and goes on after a broken file', async () => {
  const { at, run } = await workplace([
    '照片 1.png',
    '-dash.png',
    'SHOUT.JPG',
    'liar.png',
    'x/y/z.webp',
    '.hidden/a.png',
    '$RECYCLE.BIN/deleted.png',
  ]);
  renameSync(at('in/liar.png'), at('in/liar.jpg'));
  for (const name of ['._SHOUT.JPG', 'notes.txt', 'broken.jpg'])
    writeFileSync(at(`in/${name}`), 'text');
  if (canLinkFolders()) {
    symlinkSync(at('in'), at('in/x/loop'), 'junction');
    symlinkSync(at('in/x/y'), at('in/alias'), 'junction');
  }
  const expected = ['-dash.png', 'SHOUT.JPG', 'liar.png', 'x/y/z.webp', '照片 1.png'];

  const first = await run('in -o in/out --recursive --op flip --report report.json');
  expect(first).toMatchObject({ status: 1, done: 5, skipped: 0, failed: 1, passedOver: 2 });
  expect(first.stderr).toContain(`Cannot open ${join('in', 'broken.jpg')}`);
  expect(filesIn(at('in/out'))).toEqual(expected);
  expect(first.files[0]).toEqual({
    input: join('in', '-dash.png'),
    outputs: [join('in', 'out', '-dash.png')],
    status: 'done',
    message: '',
    bytesBefore: readFileSync(at('in/-dash.png')).length,
    bytesAfter: readFileSync(at('in/out/-dash.png')).length,
  });

  const second = await run('in -o in/out --recursive --op flip');
  expect(second).toMatchObject({
    done: 0,
    skipped: 5,
    stderr: expect.stringContaining('Nothing was written'),
  });
  copyFileSync(at('in/SHOUT.JPG'), at('in/broken.jpg'));
  const retry = await run('in -o in/out --recursive --op flip --retry report.json');
  expect(retry).toMatchObject({ status: 0, done: 1, skipped: 0 });
});

test('a dry run lists the names, with patterns and every field, and writes nothing', async () => {
  const { root, at } = await workplace([
    'p10.png',
    'p2.png',
    'p3.jpg',
    'drafts/p4.png',
    'other.gif',
  ]);
  const dated = sharp(at('in/p2.png')).withExif({
    IFD2: { DateTimeOriginal: '2021:03:04 05:06:07' },
  });
  await dated.toFile(at('in/p3.jpg'));
  const name = '{date}/{index:2}-{name}-{ext}-{width}x{height}.webp';
  const flags = `in -o out -r --dry-run --include P* --exclude drafts --op shrink --name ${name}`;
  const { status, stdout } = await lozenge(root, 'batch', ...flags.split(' '));
  expect(stdout.replaceAll('\\', '/').trim().split('\n')).toEqual([
    'in/p2.png -> out/undated/01-p2-png-12x8.webp',
    'in/p3.jpg -> out/2021-03-04/02-p3-jpg-12x8.webp',
    'in/p10.png -> out/undated/03-p10-png-12x8.webp',
  ]);
  expect([status, existsSync(at('out'))]).toEqual([0, false]);
});

test('a batch that finds nothing fails, and says why', async () => {
  const { run } = await workplace(['deep/a.png']);
  expect(await run('in -o out')).toMatchObject({
    status: 1,
    stderr: 'No pictures were found in in. Subfolders were not searched.\n',
  });
});

test('update redoes only the outputs whose source, logo or recipe changed', async () => {
  const { root, at, run } = await workplace(['a.png', 'b.png']);
  await writePictures(root, ['logo.png'], { width: 2, height: 2 });
  const line = 'in -o out --op inset:source=logo.png';
  const update = async (more = '') =>
    (await run(`${line}${more} --if-exists update`)).files.map(({ status }) => status).join();
  await run(line);
  await writePictures(at('in'), ['b.png'], { width: 9, height: 9 });
  expect(await update()).toBe('skipped,done');
  await writePictures(root, ['logo.png'], { width: 2, height: 2 });
  expect(await update()).toBe('done,done');
  rmSync(at('out/a.png'));
  expect(await update()).toBe('done,skipped');
  expect(await update(',x=1')).toBe('done,done');
});

test('a run with other metadata redoes its outputs, and says once that locations were removed', async () => {
  const { at, run } = await workplace(['a.png']);
  const place = { IFD3: { GPSLatitudeRef: 'N', GPSLatitude: '51/1 30/1 0/1' } };
  for (const name of ['b.jpg', 'c.jpg'])
    await sharp(at('in/a.png'))
      .withExif(place)
      .toFile(at(`in/${name}`));
  const latitude = Buffer.from(new Uint32Array([51, 1, 30, 1]).buffer);
  const located = () =>
    filesIn(at('out')).filter((name) => readFileSync(at(`out/${name}`)).includes(latitude));
  expect(await run('in -o out --metadata keep')).toMatchObject({ notices: [] });
  expect(located()).toEqual(['b.jpg', 'c.jpg']);

  const LOCATION_REMOVED = explain(LOCATION_NOTICE, 'command');
  const { notices, stderr, files } = await run('in -o out');
  expect([notices, stderr.split(LOCATION_REMOVED).length]).toEqual([[LOCATION_REMOVED], 2]);
  expect(files.slice(1)).toMatchObject(Array(2).fill({ status: 'done', message: '' }));
  expect([located(), filesIn(at('out'))]).toEqual([[], ['a.png', 'b.jpg', 'c.jpg']]);
});

test('rename keeps what is there, and takes no name that another output wants', async () => {
  const { at, run } = await workplace(['a.png', 'a-2.png']);
  mkdirSync(at('out'));
  writeFileSync(at('out/a.png'), 'mine');
  await run('in -o out --if-exists rename');
  expect(filesIn(at('out'))).toEqual(['a-2.png', 'a-3.png', 'a.png']);
  expect(readFileSync(at('out/a.png'), 'utf8')).toBe('mine');
});

test('among the sources, outputs are not inputs, and only overwrite replaces an original', async () => {
  const { at, run } = await workplace(['a.png', 'a.jpg', 'b.png']);
  const before = contentsOf(at('in'));
  expect(await run('in -o in --op flip --if-exists update')).toMatchObject({ done: 0, skipped: 3 });
  await run('in -o in --format webp');
  expect(await run('in -o in --format webp')).toMatchObject({ done: 0, skipped: 3 });
  expect(filesIn(at('in'))).toEqual([
    'a-jpg.webp',
    'a-png.webp',
    'a.jpg',
    'a.png',
    'b.png',
    'b.webp',
  ]);
  await run('in/a.png in/b.png -o in --name b --if-exists overwrite');
  expect(contentsOf(at('in'))).toEqual(expect.arrayContaining(before));

  const original = await readPicture(at('in/b.png'));
  await run('in/b.png -o in --op flip --if-exists overwrite');
  expect(pixelAt(await readPicture(at('in/b.png')), 0, 0)).toEqual(pixelAt(original, 23, 0));
});

test('makes several outputs from each input, within a largest size, and numbered frames', async () => {
  const { at, run } = await workplace(['a.png'], { width: 96, height: 64 });
  const outputs = [
    { format: 'jpg', quality: 100, maxBytes: 3000 },
    { name: 'small/{name}', format: 'webp', operations: [{ op: 'resize', width: 12 }] },
    { name: 'frame', frames: 2 },
  ];
  writeFileSync(
    at('r.json'),
    JSON.stringify({ version: 1, operations: [{ op: 'flip' }], outputs }),
  );
  await run('in -o out --recipe r.json');
  expect(filesIn(at('out'))).toEqual(['a.jpg', 'frame-0001.png', 'frame-0002.png', 'small/a.webp']);
  expect(readFileSync(at('out/a.jpg')).length).toBeLessThanOrEqual(3000);
  expect(await readPicture(at('out/small/a.webp'))).toMatchObject({ width: 12, height: 8 });
  rmSync(at('out/a.jpg'));
  const { files } = await run('in -o out --recipe r.json');
  expect(files[0]).toMatchObject({
    status: 'done',
    bytesAfter: readFileSync(at('out/a.jpg')).length,
  });
});

test('the shop listing centres the product on a white square', async () => {
  const { at, run } = await workplace([]);
  const inside = (x, y) => x >= 10 && x < 50 && y >= 30 && y < 50;
  const product = drawPixels(90, 60, 'u8', (x, y) =>
    inside(x, y) ? [200, 0, 0, 255] : [90, 200, 90, 255],
  );
  await writePicture(at('a.png'), product);
  await run('a.png -o out --recipe shop-listing --format png');
  const listing = await readPicture(at('out/a.png'));
  expect([listing.width, listing.height]).toEqual([1800, 1800]);
  expect([pixelAt(listing, 900, 200), pixelAt(listing, 900, 900)]).toEqual([
    [255, 255, 255, 255],
    [200, 0, 0, 255],
  ]);
});

test.skipIf(!hasSharedImages)('real photographs come out upright, once', async () => {
  const { root, at } = await workplace([]);
  const folders = ['orientation', 'photos'].map((name) => join(sharedImages, name));
  const flags = '-o out --include *.jpg --op shrink:factor=3,filter=pick'.split(' ');
  const { failed, files } = await batch(root, ...folders, ...flags);
  expect([failed, files.length > 8]).toEqual([0, true]);
  // Blurred like this, a picture is 15 levels or more from its mirror image.
  const glance = (path) =>
    sharp(path, { autoOrient: true }).resize(128, 128, { fit: 'fill' }).blur(8).raw().toBuffer();
  for (const { input, outputs } of files) {
    expect((await sharp(at(outputs[0])).metadata()).orientation ?? 1).toBe(1);
    const [before, after] = [await glance(input), await glance(at(outputs[0]))];
    const difference = before.reduce(
      (sum, value, index) => sum + Math.abs(value - after[index]),
      0,
    );
    expect(difference / before.length, input).toBeLessThan(5);
  }
});
