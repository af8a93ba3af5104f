import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';

const [root, userData, scratch] = [temporaryFolder(), temporaryFolder(), temporaryFolder()];
let app;

afterAll(() => app?.quit());

const launch = (args) => launchApp({ userData, args, env: { LOZENGE_ADAPTER: '' } });
const field = (page, label) => page.getByLabel(label, { exact: true });
const button = (page, name) => page.getByRole('button', { name, exact: true });
const isDark = (page) => page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);

async function openWindow(command) {
  const opening = app.electron.waitForEvent('window', { timeout: 90_000 });
  await app.menu(command);
  return opening;
}

test('preferences take effect, at once or after a restart that keeps the documents', async () => {
  writeFileSync(join(userData, 'settings.json'), '{ "theme": "light", "adapter": "software" }');
  await writePictures(root, ['a.png']);
  app = await launch();
  await app.open(join(root, 'a.png'));
  await app.menu('operation.flip');

  let window = await openWindow('edit.preferences');
  await field(window, 'Dark').click();
  await expect.poll(() => isDark(app.page)).toBe(true);
  await field(window, 'My defaults').click();
  await field(window, 'Format').selectOption('JPEG XL');
  await field(window, 'Quality').fill('40');
  await window.keyboard.press('Enter');
  expect(await button(window, 'Restart Now').count()).toBe(0);

  await field(window, 'GPU memory').selectOption('128 MB');
  await app.dialogs.open(join(root, 'a.png'));
  await button(window, 'Choose…').click();
  await window.getByText('no file can be made in it').waitFor();
  await app.dialogs.open(scratch);
  await button(window, 'Choose…').click();
  await expect.poll(() => field(window, 'Scratch folder').textContent()).toContain(scratch);

  // Playwright cannot follow a restart, so the next editor is started from here.
  await app.electron.evaluate(({ app }) => {
    app.relaunch = () => undefined;
    Object.assign(process.env, { APPIMAGE: '/bin/true', APPDIR: '/' });
  });
  const closed = app.electron.waitForEvent('close');
  await button(window, 'Restart Now').evaluate((element) => element.click());
  await closed;
  const untouched = statSync(scratch).mtimeMs;
  app = await launch(['--resume-documents']);
  await expect.poll(() => app.title()).toContain('• a.png');
  await app.atRest();
  expect(await isDark(app.page)).toBe(true);

  await app.menu('help.diagnostics');
  const report = () => field(app.page, 'Report').inputValue();
  await expect.poll(report).toContain(`tileBudget ${128 * 2 ** 20}`);
  await button(app.page, 'Close').click();
  await app.page.getByRole('dialog').waitFor({ state: 'detached' });
  await app.menu('file.export');
  await app.page.locator('[data-bytes]').waitFor();
  expect(await field(app.page, 'Format').inputValue()).toBe('jxl');
  expect(await app.page.getByRole('textbox', { name: 'Quality' }).inputValue()).toBe('40');
  // JPEG XL is encoded by way of a scratch file.
  expect(statSync(scratch).mtimeMs).toBeGreaterThan(untouched);
  await button(app.page, 'Cancel').click();

  window = await openWindow('batch.processFolder');
  expect(await field(window, 'Format').inputValue()).toBe('jxl');
  expect(await field(window, 'Quality').inputValue()).toBe('40');

  rmSync(scratch, { recursive: true });
  window = await openWindow('edit.preferences');
  await window.getByText('This folder is not there').waitFor();
  expect(await button(window, 'Restart Now').count()).toBe(0);
  expect(app.pageErrors).toEqual([]);
});
