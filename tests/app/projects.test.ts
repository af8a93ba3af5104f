import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf } from '../support/editor';
import { cliPath, temporaryFolder } from '../support/paths';
import { readPicture, writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';
import { alteredCopy, entriesOf, INVERTING_KERNEL } from '../support/projects';

const folder = temporaryFolder();
const inFolder = (name) => join(folder, name);
const noise = randomPixels(64, 48, 'u8', { opaque: true });
const flipped = drawPixels(64, 48, 'u8', (x, y) => pixelAt(noise, 63 - x, y));
const inverted = ({ width, height, data }) => ({
  ...{ width, height, format: 'u8' },
  data: data.map((value, index) => (index % 4 === 3 ? value : 255 - value)),
});
let app, editor;

const isRoot = process.getuid?.() === 0;
const obeysPermissions = !isRoot || existsSync('/usr/bin/setpriv');

/** Root may write anywhere, so its worker is started without that power. */
function restrainedWorker() {
  const path = join(temporaryFolder(), 'node');
  const restraints = '--bounding-set=-dac_override --inh-caps=-dac_override';
  const script = `#!/bin/sh\nexec setpriv ${restraints} '${process.execPath}' "$@"\n`;
  writeFileSync(path, script, { mode: 0o700 });
  return { LOZENGE_NODE: path };
}

beforeAll(async () => {
  app = await launchApp({ env: isRoot && obeysPermissions ? restrainedWorker() : {} });
  editor = editorOf(app);
});

afterEach(async () => {
  await app.closeAll();
  expect(app.pageErrors).toEqual([]);
});

afterAll(() => app?.quit());

const shows = (text) => app.page.getByText(text).first().waitFor();

async function expectPicture(pixels) {
  // A pile of messages would cast its shadow on the picture.
  await editor.button('Dismiss').evaluateAll((buttons) => buttons.forEach((one) => one.click()));
  expectPixels(await app.picturePixels(pixels), pixels);
}

async function flippedProject(name) {
  const source = await writePicture(inFolder('source.png'), noise);
  await app.open(source);
  await app.menu('operation.flip');
  await expect.poll(app.title).toContain('•');
  await app.saveAs(inFolder(name));
  await app.dialogs.takeShown();
  return inFolder(name);
}

async function change(command) {
  await app.menu(command);
  await expect.poll(app.title).toContain('•');
}

test('Save makes a project of layered work, which reopens with its undo and redo', async () => {
  const source = await writePicture(inFolder('photo.png'), noise);
  const original = readFileSync(source);
  await app.open(source);
  for (const command of ['operation.flip', 'layer.duplicate', 'operation.invert', 'edit.undo']) {
    await app.menu(command);
    await app.atRest();
  }
  const history = await editor.history();
  expect(history).toHaveLength(4);
  await app.dialogs.takeShown();
  await app.dialogs.save(inFolder('photo.lozenge'));
  await app.menu('file.save');
  await expect.poll(app.title).toBe('photo.lozenge – Lozenge');
  await shows('whatever you blurred or cropped away');
  expect(await app.dialogs.takeShown()).toMatchObject([{ defaultPath: inFolder('photo.lozenge') }]);
  const entries = entriesOf(inFolder('photo.lozenge'));
  expect(Object.values(entries).some((bytes) => original.equals(bytes))).toBe(true);
  expectPixels(await readPicture(savedAs('preview.png', entries['preview.png'])), flipped);

  await app.closeAll();
  rmSync(source);
  rmSync(join(app.userData, 'assets'), { recursive: true });
  await app.open(inFolder('photo.lozenge'));
  expect(await editor.history()).toEqual(history);
  await change('edit.redo');
  await expectPicture(inverted(flipped));
  await app.dialogs.takeShown();
  await app.menu('file.save');
  await expect.poll(app.title).toBe('photo.lozenge – Lozenge');
  expect(await app.dialogs.takeShown()).toEqual([]);
  for (let step = 0; step < 3; step++) await app.menu('edit.undo');
  await expectPicture(noise);
});

function savedAs(name, bytes) {
  writeFileSync(inFolder(name), bytes);
  return inFolder(name);
}

test('a project that changed on disk is not replaced without asking', async () => {
  const path = await flippedProject('shared.lozenge');
  await change('operation.invert');
  writeFileSync(path, 'a colleague’s work');
  await app.menu('file.save');
  await expect
    .poll(app.dialogs.takeShown)
    .toMatchObject([{ detail: expect.stringContaining('has changed since') }]);
  expect(readFileSync(path, 'utf8')).toBe('a colleague’s work');
  expect(await app.title()).toContain('•');
});

const hasPrlimit = existsSync('/usr/bin/prlimit');

test.skipIf(!hasPrlimit)('a disk that takes half a project leaves the old one whole', async () => {
  const path = await flippedProject('full.lozenge');
  const before = readFileSync(path);
  await change('operation.invert');
  const limitWorker = (bytes) =>
    execFileSync('prlimit', [`--pid=${app.workerId()}`, `--fsize=${bytes}:`]);
  limitWorker(before.length >> 1);
  await app.menu('file.save');
  await shows('full.lozenge: the file is too large for this disk');
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(folder).filter((name) => name.startsWith('.'))).toEqual([]);
  expect(await app.title()).toContain('•');

  limitWorker('unlimited');
  await app.menu('file.save');
  await expect.poll(app.title).toBe('full.lozenge – Lozenge');
});

test.skipIf(!obeysPermissions)('a read-only folder leaves the work unsaved', async () => {
  mkdirSync(inFolder('locked'));
  const path = await flippedProject('locked/kept.lozenge');
  const before = readFileSync(path);
  await change('operation.invert');
  chmodSync(inFolder('locked'), 0o500);
  await app.menu('file.save');
  await shows('kept.lozenge: permission was denied. Choose another name or folder.');
  chmodSync(inFolder('locked'), 0o700);
  expect(await app.title()).toContain('•');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a newer project gets a sentence, and is left as it is', async () => {
  const path = alteredCopy(await flippedProject('now.lozenge'), inFolder('later.lozenge'), {
    'manifest.json': { version: 99 },
  });
  const before = readFileSync(path);
  await app.dialogs.open(path);
  await app.menu('file.open');
  await shows('later.lozenge: it was saved by a newer Lozenge');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('a source and an inset that change or disappear while open are saved as they were', async () => {
  const logo = drawPixels(8, 8, 'u8', () => [255, 0, 0, 255]);
  const source = await writePicture(inFolder('changing.png'), noise);
  await app.open(source);
  await app.dialogs.open(await writePicture(inFolder('logo.png'), logo));
  await change('operation.inset');
  await app.atRest();
  await app.saveAs(inFolder('before.png'));
  const expected = await readPicture(inFolder('before.png'));
  expect(expected.data).not.toEqual(noise.data);

  await writePicture(source, flipped);
  rmSync(inFolder('logo.png'));
  process.kill(app.workerId(), 'SIGKILL');
  await app.saveAs(inFolder('inset.lozenge'));
  await app.closeAll();
  await app.open(inFolder('inset.lozenge'));
  await expectPicture(expected);
});

test('a kernel from elsewhere runs only once the user agrees, and is then remembered', async () => {
  await writePicture(inFolder('plain.png'), noise);
  savedAs('negative.wgsl', INVERTING_KERNEL);
  const stranger = { ...process.env, XDG_CONFIG_HOME: temporaryFolder() };
  const apply = ['apply', 'plain.png', '-o', 'gift.lozenge', '--op', 'kernel:file=negative.wgsl'];
  execFileSync(process.execPath, [cliPath, ...apply], { cwd: folder, env: stranger });
  const openAnswering = async (answer, name = 'gift.lozenge') => {
    await app.closeAll();
    if (answer) await app.dialogs.answer(answer);
    await app.open(inFolder(name));
    return (await app.dialogs.takeShown()).filter(({ kind }) => kind === 'ask');
  };

  expect((await openAnswering('Switch Them Off'))[0].detail).toContain('negative.wgsl');
  await expectPicture(noise);
  await app.saveAs(inFolder('declined.lozenge'));
  expect(await openAnswering('Run Them')).toHaveLength(1);
  await expectPicture(inverted(noise));
  expect(await openAnswering(undefined)).toEqual([]);
  await expectPicture(inverted(noise));
});

test('a file that opens during a drag calls the drag off', async () => {
  await app.open(await writePicture(inFolder('dragged.png'), noise));
  const from = await editor.pageAt(10, 10);
  await editor.drag(from, await editor.pageAt(30, 20), {
    async whileHeld() {
      await app.open(await writePicture(inFolder('arriving.png'), flipped));
      await app.page.mouse.move(from.x, from.y + 20);
    },
  });
  await app.menu('view.previousDocument');
  await expect.poll(app.title).toBe('dragged.png – Lozenge');
  expect(await editor.history()).toEqual(['Open']);
});

test('the flattened copy has no metadata, and no colour under what is transparent', async () => {
  const cutOut = randomPixels(64, 48);
  const image = sharp(cutOut.data, { raw: { width: 64, height: 48, channels: 4 } });
  await image.withExif({ IFD0: { Artist: 'Private' } }).toFile(inFolder('private.png'));
  await app.open(inFolder('private.png'));
  await app.dialogs.save(inFolder('public.png'));
  await app.menu('file.saveFlattened');
  await shows('Saved public.png');
  const visible = drawPixels(64, 48, 'u8', (x, y) =>
    pixelAt(cutOut, x, y)[3] === 0 ? [0, 0, 0, 0] : pixelAt(cutOut, x, y),
  );
  expectPixels(await readPicture(inFolder('public.png')), visible);
  expect(readFileSync(inFolder('public.png')).includes('Private')).toBe(false);
  expect(await app.title()).toBe('private.png – Lozenge');
});
