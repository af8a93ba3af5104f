import { copyFileSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { COMMANDS } from '../../shared/commands/table';
import { writePictures } from './cli';
import { editorOf } from './editor';
import { temporaryFolder } from './paths';
import { randomPixels } from './pictures';
import { savePsd } from './psd';
import { folderOf } from './shoot';

/** Between them, these use every kind of control. */
const OPERATIONS = [
  'develop',
  'color-mixer',
  'levels',
  'curves',
  'gradient-map',
  'inset',
  'text',
  'perspective',
];

/** Runs in the main process. A file's reading or writing seems to last until `letFinish`. */
function holdFileWork({ BrowserWindow }) {
  const { webContents } = BrowserWindow.getAllWindows()[0];
  const [send, held] = [webContents.send.bind(webContents), []];
  webContents.send = (...given) => (given[1].value?.notices ? held.push(given) : send(...given));
  globalThis.letFinish = () => {
    webContents.send = send;
    for (const given of held) send(...given);
  };
}

/** Makes it seem that an earlier run left a document like one that is open. */
async function leaveDocumentBehind(app) {
  const folder = join(app.userData, 'recovery');
  const find = () =>
    existsSync(folder) && readdirSync(folder).find((name) => /^\w+\.jsonl$/.test(name));
  await vi.waitFor(() => copyFileSync(join(folder, find()), join(folder, 'earlier.jsonl')), {
    timeout: 30_000,
  });
}

/**
 * Shows every screen of the editor and of the Batch window in turn. At each it calls
 * `visit(name, page, part)`, where `part` is a selector if only that part is new.
 */
export async function tourScreens(app, visit) {
  const { page } = app;
  const editor = editorOf(app);
  const folder = temporaryFolder();
  await writePictures(folder, ['first.png', 'second.png']);
  writeFileSync(join(folder, 'broken.png'), 'not a picture');
  const picture = join(folder, 'first.png');

  async function visitLayer(name, selector, where = page) {
    await where.locator(selector).waitFor();
    await visit(name, where, selector);
    await where.keyboard.press('Escape');
    await where.locator(selector).waitFor({ state: 'detached' });
  }
  async function visitDialog(command) {
    await app.menu(command);
    await visitLayer(command, '[role=dialog]');
  }

  await visit('start', page);
  await visitDialog('file.new');
  await visitDialog('help.diagnostics');
  await visitDialog('help.shortcuts');
  const volume = join(temporaryFolder(), 'block_4x4x2_uint8.raw');
  writeFileSync(volume, Buffer.alloc(32));
  await app.dialogs.open(volume);
  await visitDialog('file.openRawVolume');

  await folderOf(app).open(folder);
  await page.keyboard.press('3');
  await visit('grid', page);
  await folderOf(app).cell('second.png').dblclick();
  await editor.viewport.waitFor();
  await app.menu('operation.invert');
  await app.menu('looks.presets');
  await page.getByRole('list', { name: 'Presets' }).getByRole('button').first().waitFor();
  await visit('filmstrip and presets', page);
  await visitDialog('looks.savePreset');
  await page.getByRole('tab', { name: 'Operations' }).press('Enter');
  await app.menu('folder.reset');
  await app.menu('file.close');
  await page.getByRole('heading', { name: 'Lozenge' }).waitFor();

  await app.open(picture);
  await page.getByRole('tabpanel', { name: 'Operations' }).waitFor();
  await visit('editor', page);
  await app.dialogs.open(join(folder, 'broken.png'));
  await app.menu('file.open');
  await editor.button('Dismiss').waitFor();
  await visit('error', page, '[aria-label=Messages]');
  await leaveDocumentBehind(app);
  await visitDialog('file.recover');
  await editor.button('Dismiss').click();

  const imageData = randomPixels(8, 8, 'u8');
  const children = [{ name: 'Title', imageData, text: { text: 'Title' }, blendMode: 'dissolve' }];
  await app.electron.evaluate(holdFileWork);
  await app.dialogs.save(join(temporaryFolder(), 'copy.png'));
  await app.menu('file.saveFlattened');
  await page.getByRole('progressbar').waitFor();
  await app.dialogs.open(savePsd('poster.psd', { width: 8, height: 8, children }));
  await app.menu('file.open');
  await page.getByText('Opening poster.psd').waitFor();
  await page.evaluate(() => document.getAnimations().forEach((animation) => animation.finish()));
  await visit('work in progress', page, '[aria-label="Work in progress"]');
  await app.electron.evaluate(() => globalThis.letFinish());
  const losses = page.getByText('poster.psd was opened with changes');
  await losses.waitFor();
  await app.atRest();
  await visit('losses', page, '[aria-label=Messages]');
  await app.menu('file.close');
  await losses.waitFor({ state: 'detached' });

  for (const { id, label } of COMMANDS.filter(({ id }) => id.startsWith('tool.')).reverse()) {
    await page
      .getByRole('group', { name: 'Tools' })
      .getByRole('button', { name: label, exact: true })
      .press('Enter');
    await visit(id, page, '[aria-label="Tool options"]');
  }
  await page.getByRole('button', { name: /^Foreground/ }).press('Enter');
  await visitLayer('colour picker', '[data-popover-content]');
  await page.getByRole('contentinfo').getByRole('button').press('Enter');
  await visitLayer('zoom menu', '[role=menu]');

  await app.menu('edit.selectAll');
  await visitDialog('select.feather');
  await app.menu('select.none');
  await visitDialog('help.commands');
  await visitDialog('image.imageSize');
  await visitDialog('image.canvasSize');
  await app.menu('file.export');
  await page.locator('[data-bytes]').waitFor();
  await visitLayer('file.export', '[role=dialog]');
  await app.menu('image.addOperation');
  await visitLayer('operation search', '[data-popover-content]');

  for (const name of OPERATIONS) {
    if (name === 'inset') await app.dialogs.open(picture);
    await app.menu(`operation.${name}`);
    await page.getByRole('list', { name: 'Operations' }).waitFor();
    await visit(`operation.${name}`, page, 'aside .lower');
    await app.menu('edit.undo');
    await page.getByRole('list', { name: 'Operations' }).waitFor({ state: 'detached' });
  }

  for (const command of ['layer.duplicate', 'mask.add', 'layer.group']) await app.menu(command);
  await app.menu('operation.inset');
  await visitLayer('choice of source', '[role=dialog]');
  for (const name of ['History', 'Info', 'Layers']) {
    await page.getByRole('tab', { name, exact: true }).press('Enter');
    await visit(name, page, 'aside');
  }

  await app.menu('kernels.new');
  await editor.field('Kernel code').waitFor();
  await app.menu('animation.toggle');
  await page
    .getByRole('button', { name: /keyframe.*Strength|Strength.*keyframe/i })
    .first()
    .press('Enter');
  await visit('kernel and timeline', page);

  await app.menu('edit.undo');
  const opening = app.electron.waitForEvent('window', { timeout: 90_000 });
  await app.menu('batch.processFolder');
  const batch = await opening;
  batch.on('pageerror', (error) => app.pageErrors.push(error));
  const choose = async (name, path) => {
    await app.dialogs.open(path);
    await batch.getByRole('button', { name }).first().press('Enter');
  };
  await batch.getByRole('button', { name: 'Add Operation' }).first().waitFor();
  await visit('empty batch', batch);
  await choose('Add Folder…', folder);
  await choose('Choose Destination…', temporaryFolder());
  await batch.getByRole('option').filter({ hasText: 'second.png' }).waitFor();
  await visit('batch', batch);
  // A watch runs until it is stopped.
  await batch.getByLabel('Keep watching').press('Space');
  await batch.getByRole('button', { name: 'Start' }).press('Enter');
  await batch.getByText('Watching for new files · 3 of 3').waitFor();
  await visit('running batch', batch);
  for (const key of ['Tab', 'Tab', 'Enter']) await batch.keyboard.press(key);
  await batch.getByRole('button', { name: 'Retry Failed' }).waitFor();
  await visit('finished batch', batch);
  await (await app.electron.browserWindow(batch)).evaluate((window) => window.close());
}
