import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { openBatchWindow } from '../support/batch-window';
import { filesIn, lozenge, namesIn, writePictures } from '../support/cli';
import { cliPath, temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';

const root = temporaryFolder();
const photos = join(root, 'Ann’s photos');
const done = join(root, 'done');
const trash = temporaryFolder();
let app, window, button, status, row, choose, type;

const inMain = (expression) => app.electron.evaluate((_, text) => eval(text), expression);

async function openWindow(command) {
  ({ window, button, status, row, choose, type } = await openBatchWindow(app, command));
}

beforeAll(async () => {
  await writePictures(photos, ['a.png', 'b.png', 'deep/c.png']);
  await writePictures(root, ['logo.png'], { width: 6, height: 4 });
  writeFileSync(join(photos, 'broken.png'), 'not a picture');
  app = await launchApp({ env: { LOZENGE_CACHE: temporaryFolder() } });
  await app.electron.evaluate(({ shell, powerSaveBlocker, BrowserWindow }, trash) => {
    const { renameSync } = process.getBuiltinModule('fs');
    const { basename, join } = process.getBuiltinModule('path');
    shell.trashItem = async (path) => renameSync(path, join(trash, basename(path)));
    const desktop = (globalThis.desktop = { awake: 0, taskbar: [] });
    powerSaveBlocker.start = () => ++desktop.awake;
    powerSaveBlocker.stop = () => --desktop.awake;
    BrowserWindow.prototype.setProgressBar = (value) => desktop.taskbar.push(value);
  }, trash);
});

afterAll(() => app?.quit());

test('runs a folder with the selected layer’s stack, as apply would', async () => {
  await app.open(join(photos, 'a.png'));
  await app.menu('operation.flip');
  await app.dialogs.open(join(root, 'logo.png'));
  await app.menu('operation.inset');
  await app.page.getByRole('list', { name: 'Operations' }).getByText('Inset').first().waitFor();
  await openWindow('batch.processFolder');

  await choose('Add Folder…', photos);
  await window.getByLabel('Include subfolders').check();
  await choose('Choose Destination…', done);
  await type('Name', '{name}-new');
  await expect.poll(() => row('c.png').textContent()).toContain(join('deep', 'c-new.png'));
  await row('b.png').first().locator('img').waitFor();
  expect(existsSync(done)).toBe(false);

  await button('Start').click();
  await expect.poll(status).toMatch(/^3 files done.*1 file failed/);
  expect(await row('broken.png').textContent()).toContain('Failed');
  await row('broken.png').click();
  await expect
    .poll(() => window.getByRole('alert').allInnerTexts())
    .toEqual([expect.stringMatching(/^Cannot open .*broken\.png: .*another copy/)]);
  expect(filesIn(done)).toEqual(['a-new.png', 'b-new.png', 'deep/c-new.png']);
  const edits = ['--op', 'flip', '--op', 'inset:source=logo.png'];
  await lozenge(root, 'apply', join(photos, 'b.png'), '-o', 'alone.png', ...edits);
  expect(await readPicture(join(done, 'b-new.png'))).toEqual(
    await readPicture(join(root, 'alone.png')),
  );
});

test('retries the failed file, and reports on them all', async () => {
  await writePictures(photos, ['broken.png']);
  await button('Retry Failed').click();
  await expect.poll(status).toMatch(/^4 files done/);
  const report = join(root, 'report.csv');
  await app.dialogs.save(report);
  await button('Save Report…').click();
  await expect.poll(() => existsSync(report)).toBe(true);
  expect(readFileSync(report, 'utf8').match(/"done"/g)).toHaveLength(4);
});

test.skipIf(process.platform === 'win32')(
  'copies a command that makes the same files',
  async () => {
    const again = join(root, 'it’s $again');
    await choose('Choose Destination…', again);
    await window.getByText(again).waitFor();
    await button('Copy as Command').click();
    await window.getByText('on the clipboard').waitFor();
    const command = await app.electron.evaluate(({ clipboard }) => clipboard.readText());
    const env = { ...process.env, NODE: process.execPath, CLI: cliPath };
    execFileSync('sh', ['-c', `lozenge() { "$NODE" "$CLI" "$@"; }; ${command}`], {
      env,
      stdio: 'pipe',
    });
    expect(filesIn(again)).toEqual(filesIn(done));
    expect(readFileSync(join(again, 'b-new.png'))).toEqual(readFileSync(join(done, 'b-new.png')));
  },
);

test('saves a recipe with its logo, and lists it in the Batch menu', async () => {
  const folder = temporaryFolder();
  await app.dialogs.save(join(folder, 'Mine.json'));
  await button('Save the recipe…').click();
  await expect.poll(() => app.menuItem('batch.recipes.0')).toMatchObject({ label: 'Mine' });
  const { operations } = JSON.parse(readFileSync(join(folder, 'Mine.json'), 'utf8'));
  expect(readFileSync(join(folder, operations[1].source))).toEqual(
    readFileSync(join(root, 'logo.png')),
  );
});

test('offers to save a changed recipe before another takes its place', async () => {
  const QUESTION = [{ message: 'Save the changes to the recipe “Mine”?' }];
  await type('Largest file', '200');
  await app.dialogs.takeShown();
  await app.dialogs.answer('Cancel');
  await button('Recipes').click();
  await window.getByRole('menuitem', { name: 'New Recipe' }).click();
  await expect.poll(app.dialogs.takeShown).toMatchObject(QUESTION);

  await window.close();
  const path = join(temporaryFolder(), 'Small.json');
  await app.dialogs.answer('Save…');
  await app.dialogs.save(path);
  await openWindow('batch.recipes.0');
  await expect.poll(() => existsSync(path)).toBe(true);
  expect(JSON.parse(readFileSync(path, 'utf8')).outputs).toMatchObject([{ maxBytes: 200_000 }]);
  await expect.poll(() => window.getByLabel('Largest file').inputValue()).toBe('');
});

test('replaces originals only once that is confirmed, and puts them in the trash', async () => {
  const original = readFileSync(join(photos, 'b.png'));
  await choose('Choose Destination…', photos);
  await type('Name', '{name}');
  await window.getByLabel('If it exists').selectOption('overwrite');
  await app.dialogs.takeShown();
  await button('Start').click();
  await expect.poll(app.dialogs.takeShown).toMatchObject([{ message: 'Replace 4 originals?' }]);
  await button('Start').waitFor();
  expect(readFileSync(join(photos, 'b.png'))).toEqual(original);

  await app.dialogs.answer('Replace');
  await button('Start').click();
  await expect.poll(status).toMatch(/^4 files done/);
  expect(readFileSync(join(trash, 'b.png'))).toEqual(original);
  expect(readFileSync(join(photos, 'b.png'))).toEqual(readFileSync(join(done, 'b-new.png')));
});

test('keeps an original that would lose something, until the user insists', async () => {
  const path = join(photos, 'print.jpg');
  await sharp(join(root, 'logo.png')).toColourspace('cmyk').toFile(path);
  const original = readFileSync(path);
  await app.dialogs.answer('Replace');
  await button('Start').click();
  await expect.poll(status).toMatch(/^4 files done.*1 file failed/);
  expect(await row('print.jpg').textContent()).toMatch(/CMYK.*or Replace Anyway\./);
  expect(readFileSync(path)).toEqual(original);

  const edited = readFileSync(join(photos, 'b.png'));
  await app.dialogs.answer('Replace');
  await button('Replace Anyway…').click();
  await expect.poll(status).toMatch(/^5 files done/);
  expect(readFileSync(join(trash, 'print.jpg'))).toEqual(original);
  expect(readFileSync(join(photos, 'b.png'))).toEqual(edited);
});

test('keeps few rows of a long list, and pauses, resumes and cancels beside a usable editor', async () => {
  const many = join(root, 'many');
  const out = join(root, 'many-out');
  mkdirSync(many);
  const bytes = readFileSync(join(photos, 'a.png'));
  for (let index = 1; index <= 3000; index++) writeFileSync(join(many, `${index}.png`), bytes);
  await button('Remove Ann’s photos').click();
  await choose('Add Folder…', many);
  await choose('Choose Destination…', out);
  await expect.poll(status).toBe('3,000 files to process.');
  await window.getByRole('listbox').press('End');
  await row('3000.png').waitFor();
  expect(await row('.png').count()).toBeLessThan(40);

  const written = () =>
    existsSync(out) ? readdirSync(out).filter((name) => name.endsWith('.png')) : [];
  await button('Start').click();
  await expect.poll(status).toContain('left');
  await button('Pause').click();
  await expect.poll(status).toContain('Paused');
  expect(await inMain('desktop.awake')).toBe(1);
  await app.menu('edit.undo');
  await app.atRest();
  const paused = written().length;
  await app.menu('edit.redo');
  await app.atRest();
  expect(written()).toHaveLength(paused);

  await button('Resume').click();
  await expect.poll(() => written().length).toBeGreaterThan(paused);
  await button('Cancel').click();
  await expect.poll(status).toContain('not done');
  expect(namesIn(out)).toEqual(written().sort());
  const { awake, taskbar } = await inMain('desktop');
  expect([awake, taskbar.some((value) => value > 0 && value < 1), taskbar.at(-1)]).toEqual([
    0,
    true,
    -1,
  ]);
});

test('remembers its settings, and takes a layer with its own edits as a source', async () => {
  const out = join(root, 'layered');
  await button('Remove many').click();
  await choose('Add Files…', join(root, 'alone.png'));
  await choose('Choose Destination…', out);
  await expect.poll(status).toBe('1 file to process.');
  await window.close();

  await app.closeAll();
  await app.open(join(root, 'logo.png'));
  await app.menu('operation.invert');
  await app.page.getByRole('list', { name: 'Operations' }).getByText('Invert').first().waitFor();
  await app.dialogs.open(join(photos, 'a.png'));
  await app.menu('layer.addFromFile');
  await app.page.getByText('On “a').waitFor();
  await app.menu('operation.inset');
  await app.page.getByRole('dialog').getByText('Layer “logo').click();
  await app.page.getByRole('list', { name: 'Operations' }).getByText('Inset').first().waitFor();
  await openWindow('batch.processFolder');
  await button('Start').click();
  await expect.poll(status).toMatch(/^1 file done/);

  await lozenge(root, 'apply', 'logo.png', '-o', 'negative.png', '--op', 'invert');
  await lozenge(
    root,
    'apply',
    'alone.png',
    '-o',
    'expected.png',
    '--op',
    'inset:source=negative.png',
  );
  expect(await readPicture(join(out, 'alone.png'))).toEqual(
    await readPicture(join(root, 'expected.png')),
  );
  expect(app.pageErrors).toEqual([]);
});

test('says so when its page is killed, and comes back', async () => {
  const { pid, id } = await (
    await app.electron.browserWindow(window)
  ).evaluate(({ id, webContents }) => ({ id, pid: webContents.getOSProcessId() }));
  await app.dialogs.takeShown();
  await app.dialogs.answer('Reopen');
  process.kill(pid, 'SIGKILL');
  await expect
    .poll(app.dialogs.takeShown)
    .toMatchObject([{ message: 'The Batch window stopped unexpectedly.' }]);
  // Playwright cannot follow a page past its death.
  const text = ({ BrowserWindow }, id) => {
    const { webContents } = BrowserWindow.fromId(id);
    return webContents.isCrashed() ? '' : webContents.executeJavaScript('document.body.innerText');
  };
  await expect.poll(() => app.electron.evaluate(text, id)).toContain('alone.png');
});
