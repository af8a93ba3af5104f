import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { editorOf } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { readPicture, writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

// The tests follow one another: each starts from the documents that the one before left open.

const [folder, userData] = [temporaryFolder(), temporaryFolder()];
const inFolder = (name) => join(folder, name);
const noise = randomPixels(64, 48, 'u8', { opaque: true });
const flipped = drawPixels(64, 48, 'u8', (x, y) => pixelAt(noise, 63 - x, y));
let app, editor;

async function launch() {
  app = await launchApp({ userData });
  editor = editorOf(app);
}

beforeAll(launch);
afterAll(() => app?.quit());

const tabs = () => app.page.getByRole('tablist', { name: 'Documents' }).getByRole('tab');
const opacity = () => app.page.getByRole('slider', { name: /opacity/i });
const offer = () => app.page.getByRole('dialog', { name: 'Recover Documents' });
const expectPicture = async (pixels) => expectPixels(await app.picturePixels(pixels), pixels);
const filesIn = (name) => readdirSync(join(userData, name));

/** Waits until the last line of some recovery file says this. */
async function kept(pattern) {
  const lastLines = () =>
    filesIn('recovery')
      .filter((name) => name.endsWith('.jsonl'))
      .map((name) =>
        readFileSync(join(userData, 'recovery', name), 'utf8')
          .split('\n')
          .at(-2),
      );
  await expect.poll(lastLines).toContainEqual(expect.stringMatching(pattern));
}

async function killChromium(type) {
  const metrics = await app.electron.evaluate(({ app }) => app.getAppMetrics());
  process.kill(metrics.find((process) => process.type === type).pid, 'SIGKILL');
}

const inWindow = (work, given) =>
  app.electron.browserWindow(app.page).then((window) => window.evaluate(work, given));

test('after kill -9, the next start offers every document with its history', async () => {
  await app.open(await writePicture(inFolder('looked-at.png'), flipped));
  await app.saveAs(inFolder('project.lozenge'));
  await app.open(await writePicture(inFolder('edited.png'), noise));
  for (const command of ['operation.flip', 'layer.duplicate', 'operation.invert', 'edit.undo']) {
    await app.menu(command);
    await app.atRest();
  }
  const history = await editor.history();
  await app.page.getByRole('tab', { name: 'Info' }).click();
  const bounds = { x: 20, y: 30, width: 1000, height: 700 };
  await inWindow((window, bounds) => window.setBounds(bounds), bounds);
  await kept(/edited\.png.*"index":2/);
  await expect
    .poll(() => JSON.parse(readFileSync(join(userData, 'settings.json'), 'utf8')))
    .toMatchObject({ window: bounds, preferences: { layout: { upper: 'info' } } });
  await app.kill();
  rmSync(inFolder('edited.png'));

  await launch();
  await offer().waitFor();
  expect(await offer().getByRole('listitem').allInnerTexts()).toMatchObject([
    expect.stringMatching(/project\.lozenge\s+No unsaved changes/),
    expect.stringMatching(/edited\.png\s+Unsaved changes · 3 steps/),
  ]);
  await editor.button('Not Now').click();
  await app.quit();

  // Putting it off costs nothing, although a clean exit clears out assets.
  await launch();
  await editor.button('Recover').click();
  await expect.poll(app.title).toBe('• edited.png – Lozenge');
  expect(await tabs().count()).toBe(2);
  expect(await inWindow((window) => window.getBounds())).toEqual(bounds);
  await app.page.getByRole('tab', { name: 'Info', selected: true }).waitFor();
  expect(await editor.history()).toEqual(history);
  await expectPicture(flipped);
  for (let step = 0; step < 2; step++) await app.menu('edit.undo');
  await expectPicture(noise);
  await app.menu('edit.redo');
  await expectPicture(flipped);
});

test('Discard asks first, and takes only the documents that are ticked', async () => {
  await kept(/edited\.png.*"index":1/);
  const path = (name) => join(userData, 'recovery', name);
  const text = filesIn('recovery')
    .filter((name) => name.endsWith('.jsonl'))
    .map((name) => readFileSync(path(name), 'utf8'))
    .find((text) => text.includes('edited.png'));
  const names = ['first', 'second'];
  for (const name of names) {
    writeFileSync(path(`${name}.jsonl`), text.replaceAll('edited.png', `${name}.png`));
  }
  const left = () => names.filter((name) => filesIn('recovery').includes(`${name}.jsonl`));
  const question = [{ message: 'Discard the unsaved changes to 1 document?' }];

  await app.dialogs.takeShown();
  await app.menu('file.recover');
  await offer().getByLabel('second.png').uncheck();
  await editor.button('Discard').click();
  await expect.poll(app.dialogs.takeShown).toMatchObject(question);
  expect(left()).toEqual(names);
  await app.dialogs.answer('Discard');
  await editor.button('Discard').click();
  await expect.poll(left).toEqual(['second']);
  expect(await app.dialogs.takeShown()).toMatchObject(question);

  await offer().waitFor({ state: 'detached' });
  await app.menu('file.recover');
  await offer().getByLabel('second.png').press('Enter');
  await expect.poll(app.title).toBe('• second.png – Lozenge');
  await app.dialogs.answer('Don’t Save');
  await app.menu('file.close');
  await expect.poll(left).toEqual([]);
  await tabs().filter({ hasText: 'edited.png' }).click();
  await app.dialogs.takeShown();
});

test('a recovered project is saved to its own file without a question', async () => {
  await app.menu('view.nextDocument');
  await expect.poll(app.title).toBe('project.lozenge – Lozenge');
  await app.menu('operation.flip');
  await expect.poll(app.title).toContain('•');
  await app.menu('file.save');
  await expect.poll(app.title).toBe('project.lozenge – Lozenge');
  expect(await app.dialogs.takeShown()).toEqual([]);
  await app.menu('view.nextDocument');
  await expect.poll(app.title).toContain('edited.png');
});

test('when changes cannot be kept the user is told, and they are kept once they can be', async () => {
  const recovery = join(userData, 'recovery');
  await kept(/edited\.png.*"active":true/);
  rmSync(recovery, { recursive: true, maxRetries: 5 });
  writeFileSync(recovery, '');
  await app.menu('view.nextDocument');
  await app.page.getByText('could not be kept safe from a crash').waitFor();
  rmSync(recovery);
  await expect.poll(() => existsSync(recovery)).toBe(true);
  await kept(/project\.lozenge.*"active":true.*"keep":0/);
  await kept(/edited\.png.*"keep":0/);
  await editor.button('Dismiss').evaluateAll((buttons) => buttons.forEach((one) => one.click()));
  await app.menu('view.nextDocument');
  await expect.poll(app.title).toContain('edited.png');
});

/** Starts to drag the opacity slider, does something, and drags on to the end. */
async function duringDrag(fault) {
  const slider = opacity();
  const before = await editor.history();
  await editor.drag(await editor.within(slider, 0.9), await editor.within(slider, 0.5), {
    whileHeld: fault,
  });
  await app.atRest();
  expect(await editor.history()).toHaveLength(3);
  expect((await editor.history()).slice(0, 2)).toEqual(before.slice(0, 2));
  const { data } = await app.picturePixels(flipped);
  expect(new Set(data).size).toBeGreaterThan(100);
  expect(data).not.toEqual(flipped.data);
  await app.menu('edit.undo');
  await expectPicture(flipped);
  expect(app.pageErrors).toEqual([]);
}

/** Runs `fault` on the window's device, and waits until the window draws with another. */
async function replacingDevice(fault) {
  const device = await app.page.evaluateHandle(() => gpuDevice);
  await fault(device);
  const replaced = () => device.evaluate((old) => gpuDevice !== old);
  await expect.poll(replaced).toBe(true);
}

test('a drag is kept for recovery, and goes on when the device is lost under it', () =>
  duringDrag(async () => {
    await kept(/"opacity"/);
    await replacingDevice((device) => device.evaluate((old) => old.destroy()));
  }));

test('a drag goes on when the GPU runs out of memory', () =>
  duringDrag(() =>
    replacingDevice(async (device) => {
      await device.evaluate((old) => {
        const [push, pop, scopes] = [old.pushErrorScope.bind(old), old.popErrorScope.bind(old), []];
        old.pushErrorScope = (filter) => scopes.push(filter) && push(filter);
        old.popErrorScope = () =>
          scopes.pop() === 'out-of-memory'
            ? pop().then(() => new GPUOutOfMemoryError('No memory'))
            : pop();
      });
      const { x, y } = await editor.within(opacity(), 0.4);
      await app.page.mouse.move(x, y);
    }),
  ));

test('the picture comes back when the GPU process is killed', async () => {
  const history = await editor.history();
  await replacingDevice(() => killChromium('GPU'));
  await expectPicture(flipped);
  expect(await editor.history()).toEqual(history);
});

test('the window comes back with its documents and history when its page is killed', async () => {
  await kept(/edited\.png.*"index":1/);
  await killChromium('Tab');
  // Playwright cannot follow a page past its death, so from here on the menus do everything.
  await kept(/edited\.png.*"keep":0/);
  await app.saveAs(inFolder('survivor.png'));
  expectPixels(await readPicture(inFolder('survivor.png')), flipped);
  await app.menu('edit.undo');
  await app.saveAs(inFolder('undone.png'));
  expectPixels(await readPicture(inFolder('undone.png')), noise);
  await app.menu('view.nextDocument');
  await expect.poll(app.title).toBe('project.lozenge – Lozenge');
});

test('a page that keeps dying is not reloaded unasked, and its documents are offered', async () => {
  const inPage = (code) =>
    app.electron.evaluate(
      ({ BrowserWindow }, code) =>
        BrowserWindow.getAllWindows()[0].webContents.executeJavaScript(code),
      code,
    );
  const crashes = () => app.log().match(/reason.+killed/g).length;
  await app.dialogs.takeShown();
  await app.dialogs.answer('Reopen');
  // A real dialog answers in a later turn. Electron dies if a page reloads in the turn of its crash.
  await app.electron.evaluate(({ dialog }) => {
    const ask = dialog.showMessageBox;
    dialog.showMessageBox = (...given) => new Promise(setImmediate).then(() => ask(...given));
  });
  await kept(/undone\.png/);
  // Only the crashes of the last minute count, so the one before may or may not.
  const shown = [];
  while (shown.length === 0) {
    const before = crashes();
    await killChromium('Tab');
    await expect.poll(crashes).toBeGreaterThan(before);
    await expect.poll(() => app.menuItem('help.diagnostics')).toMatchObject({ enabled: true });
    shown.push(...(await app.dialogs.takeShown()));
    await expect.poll(() => inPage('document.body.innerText')).toContain('undone.png');
  }
  expect(shown).toMatchObject([{ message: 'The editor keeps stopping unexpectedly.' }]);
  await expect
    .poll(() => inPage('document.querySelector("[role=dialog]")?.innerText'))
    .toMatch(/^Recover Documents.*project\.lozenge.*undone\.png/s);
  expect(await app.title()).toBe('Lozenge');

  await inPage('document.querySelector("[role=dialog] footer > :last-child").click()');
  await expect.poll(app.title).toBe('project.lozenge – Lozenge');
  await app.menu('view.nextDocument');
  await expect.poll(app.title).toBe('undone.png – Lozenge');
  await app.menu('edit.redo');
  await app.saveAs(inFolder('redone.png'));
  expectPixels(await readPicture(inFolder('redone.png')), flipped);
});

test('a clean exit leaves nothing to recover', async () => {
  await kept(/redone\.png/);
  await app.quit();
  expect([...filesIn('recovery'), ...filesIn('assets')]).toEqual([]);
  app = undefined;
});
