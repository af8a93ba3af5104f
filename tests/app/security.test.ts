import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { preloadScript, rendererFolder } from '@main/system/runtime/locations';
import { createDocument } from '@shared/document/create';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchApp } from '../support/app';
import { temporaryFolder } from '../support/paths';
import { writePicture } from '../support/picture-files';
import { randomPixels } from '../support/pictures';

const folder = temporaryFolder();
const unchosen = join(folder, 'unchosen.png');
/** Stands for the network. */
const server = createServer((_request, response) => response.end('reached'));
let connections = 0;
let address;
let app;

beforeAll(async () => {
  await once(server.on('connection', () => connections++).listen(0, '127.0.0.1'), 'listening');
  address = `http://127.0.0.1:${server.address().port}/`;
  await writePicture(unchosen, randomPixels(4, 4));
  app = await launchApp();
});

afterAll(async () => {
  await app?.quit();
  server.close();
});

let nextId = 1e6;

/** Sends a request past the page's typed client. Gives the value, or the failure's message. */
function send(name, value) {
  return app.page.evaluate(
    (request) =>
      new Promise((resolve) => {
        window.lozengeBridge.listen(({ id, kind, value, failure }) => {
          if (id === request.id && kind !== 'progress') resolve(failure?.message ?? value);
        });
        window.lozengeBridge.send(request);
      }),
    { kind: 'request', id: nextId++, name, value },
  );
}

async function choose(name) {
  await app.dialogs.open(await writePicture(join(folder, name), randomPixels(8, 8)));
  const [{ grant, path }] = await send('files.chooseImages', { title: 'Open', multiple: false });
  return { grant, path, document: createDocument(await send('files.import', { grant })) };
}

test('the page is sandboxed and isolated, on the app’s own protocol', async () => {
  expect(app.page.url()).toBe('lozenge://app/index.html');
  const window = await app.electron.browserWindow(app.page);
  expect(
    await window.evaluate(({ webContents }) => webContents.getLastWebPreferences()),
  ).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webSecurity: true,
  });
  expect(await app.page.evaluate('[typeof require, typeof process]')).toEqual([
    'undefined',
    'undefined',
  ]);
});

test('the app runs within its policy, which forbids inline script', async () => {
  await app.menu('file.openSample');
  await app.atRest();
  expect(app.log()).not.toMatch(/window:|blocked:/);
  const ran = await app.page.evaluate(() => {
    document.head.append(
      Object.assign(document.createElement('script'), { text: 'window.ran = true' }),
    );
    return window.ran;
  });
  expect(ran).toBeUndefined();
});

test('the protocol serves only the renderer’s own files', async () => {
  const outside = encodeURIComponent(relative(rendererFolder, unchosen));
  const status = (url) =>
    app.electron.evaluate(async ({ net }, url) => (await net.fetch(url)).status, url);
  expect(await status('lozenge://app/index.html')).toBe(200);
  expect(await status(`lozenge://app/${outside}`)).toBe(404);
});

test('permissions are denied', async () => {
  expect(await app.page.evaluate(() => Notification.requestPermission())).toBe('denied');
  const read = () => navigator.clipboard.readText().catch(({ name }) => name);
  expect(await app.page.evaluate(read)).toBe('NotAllowedError');
});

test('a page can name only what the user chose', async () => {
  const { grant, document } = await choose('chosen.png');
  expect(await send('files.import', { grant: unchosen })).toContain('not valid');
  expect(await send('files.import', { grant: randomUUID() })).toContain('not chosen by the user');
  expect(await send('images.describe', { reference: unchosen })).toContain('not valid');
  expect(await send('images.import', { path: unchosen })).toContain('There is no request');

  const steps = [{ id: 'step', op: 'inset', enabled: true, values: { source: unchosen } }];
  const naming = { ...document, layers: [{ ...document.layers[0], steps }] };
  expect(await send('saving.preview', { document: naming, options: { format: 'png' } })).toContain(
    'is not one of',
  );

  const stray = join(folder, 'stray.png');
  await send('saving.write', { grant, path: stray, document, options: {} });
  expect(existsSync(stray)).toBe(false);

  const madeUp = (path) => window.lozengeBridge.grantDropped([new File([], path)]);
  expect(await app.page.evaluate(madeUp, unchosen)).toEqual([]);
});

test('a page cannot replace a file that was opened, unless the user agrees', async () => {
  const { grant, path, document } = await choose('precious.png');
  writeFileSync(path, 'precious');
  expect(await send('saving.write', { grant, document, options: {} })).toBe('cancelled');
  expect(readFileSync(path, 'utf8')).toBe('precious');
});

test.skipIf(process.platform === 'win32')('names of files and layers stay text', async () => {
  const name = '<img src=x id=planted> & $&';
  await app.open(await writePicture(join(folder, `${name}.png`), randomPixels(8, 8)));
  const shownIn = (role, label) =>
    app.page.getByRole(role, { name: label }).getByText(name).first();
  await shownIn('tablist', 'Documents').waitFor();
  await shownIn('list', 'Layers').waitFor();
  expect((await app.menuItem('file.openRecent.0')).label).toContain(
    '<img src=x id=planted> && $&&',
  );

  writeFileSync(join(folder, `${name}.jpg`), 'no picture');
  await app.dialogs.open(join(folder, `${name}.jpg`));
  await app.menu('file.open');
  await app.page.getByText(`${name}.jpg: the file is damaged`).waitFor();
  expect(await app.page.locator('#planted').count()).toBe(0);
});

test('main does not listen to a window that it did not open for itself', async () => {
  const outcome = await app.electron.evaluate(async ({ BrowserWindow }, preload) => {
    const stranger = new BrowserWindow({ show: false, webPreferences: { preload } });
    await stranger.loadURL('lozenge://app/index.html');
    const script = 'lozengeBridge.grantDropped([]).then(() => "answered", () => "refused")';
    return stranger.webContents.executeJavaScript(script).finally(() => stranger.destroy());
  }, preloadScript);
  expect(outcome).toBe('refused');
});

test('nothing reaches the network, opens a window or leaves the page', async () => {
  const reach = (url) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'reached',
      () => 'refused',
    );
  expect(await app.page.evaluate(reach, address)).toBe('refused');
  expect(await app.page.evaluate(reach, pathToFileURL(unchosen).href)).toBe('refused');
  const fromMain = ({ net }, url) =>
    net.fetch(url).then(
      () => 'reached',
      () => 'refused',
    );
  expect(await app.electron.evaluate(fromMain, address)).toBe('refused');
  expect(await app.page.evaluate((url) => window.open(url), address)).toBeNull();

  const window = await app.electron.browserWindow(app.page);
  const prevented = await window.evaluate(({ webContents }, url) => {
    void webContents.executeJavaScript(`location.href = ${JSON.stringify(url)}`);
    return new Promise((resolve) =>
      webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented)),
    );
  }, address);
  expect(prevented).toBe(true);
  expect(connections).toBe(0);
});
