import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createGroup } from '@shared/document/create';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { filesIn, startLozenge, writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { expectPixels } from '../support/pictures';
import { alteredCopy, INVERTING_KERNEL, jsonIn } from '../support/projects';

const [folder, scratch] = [temporaryFolder(), temporaryFolder()];
const inFolder = (name) => join(folder, name);

/** The command line of a user with settings of their own. */
function newUser() {
  const home = temporaryFolder();
  const env = { XDG_CONFIG_HOME: home, APPDATA: home, HOME: home, TMPDIR: scratch, TEMP: scratch };
  return (line) => startLozenge(folder, line.split(' '), { env }).ended;
}

const [author, colleague] = [newUser(), newUser()];
const EDITS = '--op shrink --op inset:source=logo.png,x=3 --op kernel:file=negative.wgsl';
const quiet = { status: 0, stderr: '' };
const expectSame = async (a, b) =>
  expectPixels(await readPicture(inFolder(a)), await readPicture(inFolder(b)));

beforeAll(async () => {
  await writePictures(folder, ['photo.png', 'in/other.png']);
  await writePictures(folder, ['logo.png'], { width: 4, height: 4 });
  writeFileSync(inFolder('negative.wgsl'), INVERTING_KERNEL);
  expect(await author(`apply photo.png -o direct.png ${EDITS}`)).toMatchObject(quiet);
  expect(await author(`apply photo.png -o in/work.lozenge ${EDITS}`)).toMatchObject(quiet);
  for (const name of ['photo.png', 'logo.png', 'negative.wgsl']) rmSync(inFolder(name));
});

test('a project renders as its edits do, with none of its files at hand', async () => {
  expect(await author('apply in/work.lozenge -o rendered.png')).toMatchObject(quiet);
  await expectSame('rendered.png', 'direct.png');
  expect(jsonIn(inFolder('in/work.lozenge'), 'history.json')).toMatchObject({
    label: 'Add Custom Kernel',
    undo: [{ label: 'Add Inset' }, { label: 'Add Shrink' }, { label: 'Open' }],
  });
  expect(filesIn(scratch)).toEqual([]);
});

test('another user can describe it, but runs its kernel only with the flag', async () => {
  const { stdout } = await colleague('info in/work.lozenge --json');
  const facts = { format: 'lozenge', width: 12, height: 8, depth: 8, frames: 1, layers: 1 };
  expect(JSON.parse(stdout)).toMatchObject({ ...facts, profile: null });

  expect(await colleague('apply in/work.lozenge -o copy.lozenge --allow-kernels')).toMatchObject(
    quiet,
  );
  expect(await colleague('apply copy.lozenge -o refused.png')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/copy\.lozenge.*negative\.wgsl.*--allow-kernels/),
  });
  expect(filesIn(folder)).not.toContain('refused.png');
});

test('a batch reads projects and writes them', async () => {
  const { stdout } = await colleague('batch in -o flat --allow-kernels --json');
  expect(JSON.parse(stdout)).toMatchObject({ done: 2, failed: 0 });
  await expectSame('flat/work.png', 'direct.png');

  expect(await author('batch in -o kept --format lozenge --op flip')).toMatchObject({ status: 0 });
  const steps = (name) => jsonIn(inFolder(name), 'document.json').layers[0].steps;
  expect(steps('kept/other.lozenge')).toMatchObject([{ op: 'flip' }]);
  expect(steps('kept/work.lozenge')).toHaveLength(4);
});

test('a project keeps an animation', async () => {
  await author('apply direct.png -o moving.lozenge --op exposure:stops=0..2 --frames 3 --fps 5');
  expect(await author('apply moving.lozenge -o moving.gif')).toMatchObject({ status: 0 });
  const { delay } = await sharp(inFolder('moving.gif')).metadata();
  expect(delay).toEqual([200, 200, 200]);
});

test('a newer project is refused, and left as it is', async () => {
  const changes = { 'manifest.json': { version: 99 } };
  const path = alteredCopy(inFolder('in/work.lozenge'), inFolder('later.lozenge'), changes);
  const before = readFileSync(path);
  expect(await author('apply later.lozenge -o later.lozenge --if-exists overwrite')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*later\.lozenge: it was saved by a newer Lozenge.*\n$/),
  });
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('an edit or a timing past the limits is refused, and the project stays as it was', async () => {
  await writePictures(folder, ['small.png']);
  await author('apply small.png -o start.lozenge');
  const document = jsonIn(inFolder('start.lozenge'), 'document.json');
  const step = (_, id) => ({ id: String(id), op: 'flip', values: {}, enabled: false });
  const layers = [{ ...document.layers[0], steps: Array.from({ length: 1000 }, step) }];
  const changes = { 'document.json': { ...document, layers } };
  const full = alteredCopy(inFolder('start.lozenge'), inFolder('full.lozenge'), changes);
  const before = readFileSync(full);
  for (const [flags, words] of [
    ['--op flip', 'at most 1,000 operations'],
    ['--frames 10001', 'at most 10,000 frames'],
    ['--frames 2 --fps 240', '120 frames a second'],
  ]) {
    const outcome = await author(
      `apply full.lozenge -o full.lozenge --if-exists overwrite ${flags}`,
    );
    expect(outcome).toMatchObject({ status: 1, stderr: expect.stringContaining(words) });
    expect(readFileSync(full).equals(before)).toBe(true);
  }
});

test('groups too deep to be read from OpenRaster or Photoshop are not written there', async () => {
  const document = jsonIn(inFolder('start.lozenge'), 'document.json');
  let { layers } = document;
  for (let depth = 0; depth < 33; depth++) layers = [createGroup('Group', layers)];
  const changes = { 'document.json': { ...document, layers } };
  alteredCopy(inFolder('start.lozenge'), inFolder('deep.lozenge'), changes);
  for (const name of ['deep.ora', 'deep.psd']) {
    const { stderr } = await author(`apply deep.lozenge -o ${name}`);
    expect(stderr).toContain(`${name}: it would not open again, since its groups are nested`);
    expect(filesIn(folder).filter((one) => one.includes(name))).toEqual([]);
  }
});
