import { existsSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { _electron } from 'playwright-core';
import sharp from 'sharp';
import { expect, vi } from 'vitest';
import { editorCommand } from '../../main/system/runtime/launch';
import { samplePixels } from '../../shared/pixels/pixel-source';
import { stubDialogs } from './app-dialogs';
import { steadied } from './main-process';
import { temporaryFolder } from './paths';

export const VIEWPORT = '[data-camera]';

/** So that screenshots are the same on any display. A later switch overrides an earlier one. */
const PLAIN_SCREEN = ['--force-device-scale-factor=1', '--force-color-profile=srgb'];

/** For a GPU that works only in a later graphics mode, which the app would restart to reach. */
const { LOZENGE_TEST_GPU_MODE } = process.env;
const GPU_MODE = LOZENGE_TEST_GPU_MODE ? [`--gpu-mode=${LOZENGE_TEST_GPU_MODE}`] : [];

/**
 * Makes the editor take SwiftShader for a GPU. It then draws on a WebGPU canvas as it does with
 * one, which takes twice as long. With fewer of these switches the canvas stays blank.
 */
const AS_WITH_A_GPU = [
  '--gpu-mode=default',
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  ...['vulkan', 'angle', 'webgpu-adapter'].map((part) => `--use-${part}=swiftshader`),
];

/** Runs in the page. `gpuDevice` is then the last device that was given work. */
function watchDevice() {
  const { createCommandEncoder } = GPUDevice.prototype;
  GPUDevice.prototype.createCommandEncoder = function (...given) {
    globalThis.gpuDevice = this;
    return createCommandEncoder.apply(this, given);
  };
}

/** Unlike `expect.poll`, this works in hooks too. */
const eventually = (check) => vi.waitFor(check, { timeout: 60_000 });

/**
 * Starts the built editor with settings of its own. Launch once in `beforeAll`, and `quit` in
 * `afterAll`. `page` is Playwright's page, and `electron` evaluates code in the main process.
 */
export async function launchApp({ args = [], env = {}, userData = temporaryFolder() } = {}) {
  const command = editorCommand([
    `--user-data-dir=${userData}`,
    ...PLAIN_SCREEN,
    ...GPU_MODE,
    ...args,
  ]);
  const launched = await _electron.launch({
    executablePath: command.executable,
    args: command.args,
    // Trying a GPU can end in a relaunch, which Playwright cannot follow.
    env: { LOZENGE_ADAPTER: 'software', ...command.env, ...env },
    colorScheme: null,
    timeout: 90_000,
  });
  const electron = steadied(launched);
  const dialogs = await stubDialogs(electron);
  const page = await electron.firstWindow({ timeout: 90_000 });
  const pageErrors = [];
  page.on('pageerror', (error) => pageErrors.push(error));

  const titleNames = (path) =>
    eventually(async () => expect(await app.title()).toContain(basename(path)));

  const app = {
    electron,
    page,
    dialogs,
    userData,
    /** Uncaught errors in the page. */
    pageErrors,

    /** The native menu's item for a command, or undefined. Entries of a list are `ID.0`, `ID.1`… */
    menuItem: (id) =>
      electron.evaluate(({ Menu }, id) => {
        const item = Menu.getApplicationMenu()?.getMenuItemById(id);
        return item
          ? { label: item.label, enabled: item.enabled, checked: item.checked }
          : undefined;
      }, id),

    /** Clicks a native menu item, once it is enabled. It does not wait for the command to end. */
    async menu(id) {
      const click = ({ Menu }, id) => {
        const item = Menu.getApplicationMenu()?.getMenuItemById(id);
        if (item?.enabled) item.click();
        return item?.enabled ?? 'missing';
      };
      await eventually(async () => expect(await electron.evaluate(click, id), id).toBe(true));
    },

    title: () =>
      electron.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()
          .sort((a, b) => a.id - b.id)[0]
          .getTitle(),
      ),

    /** Opens a file through File > Open, and waits until it is on the screen. */
    async open(path) {
      await dialogs.open(path);
      await app.menu('file.open');
      await titleNames(path);
      await app.atRest();
    },

    /** Writes the active document through File > Save As, and waits until it is on disk. */
    async saveAs(path) {
      await dialogs.save(path);
      await app.menu('file.saveAs');
      await titleNames(path);
    },

    /** Closes every tab, discarding changes, and every message. */
    async closeAll() {
      await electron.evaluate(
        () => (globalThis.dialogStubs.answers.ask = Array(99).fill('Don’t Save')),
      );
      const closeOne = async () => {
        await electron.evaluate(({ Menu }) =>
          Menu.getApplicationMenu().getMenuItemById('file.close').click(),
        );
        return app.title();
      };
      await eventually(async () => expect(await closeOne()).toBe('Lozenge'));
      await electron.evaluate(() => (globalThis.dialogStubs.answers.ask = []));
      await dialogs.takeShown();
      await app.dismissMessages();
    },

    /** They lie over the picture, where they would take a later test's clicks. */
    dismissMessages: () =>
      page
        .getByRole('button', { name: 'Dismiss', exact: true })
        .evaluateAll((buttons) => buttons.forEach((button) => button.click())),

    /** Waits until every view in the page has shown its exact result for a few frames running. */
    atRest: () =>
      page.evaluate(async () => {
        for (let calm = 0; calm < 4;) {
          await new Promise(requestAnimationFrame);
          const views = [...document.querySelectorAll('[data-view-state]')];
          const resting = views.every((view) => view.dataset.viewState === 'at-rest');
          calm = views.length > 0 && resting ? calm + 1 : 0;
        }
      }),

    /** What the screen shows of an element, as 8-bit RGBA pixels. */
    async screenPixels(selector = VIEWPORT) {
      const clip = await page.locator(selector).first().boundingBox();
      const image = sharp(await page.screenshot({ clip }), { ignoreIcc: true });
      const { data, info } = await image.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
      return { width: info.width, height: info.height, format: 'u8', data: new Uint8Array(data) };
    },

    /** What the screen shows of the active picture, at 100% and without outlines. It must fit. */
    async picturePixels({ width, height }) {
      await app.menu('view.actualSize');
      await app.atRest();
      const outlines = page.locator(`${VIEWPORT} > .overlay`);
      await outlines.evaluate(({ style }) => (style.opacity = '0'));
      const screen = await app.screenPixels();
      await outlines.evaluate(({ style }) => (style.opacity = ''));
      const camera = JSON.parse(await page.locator(VIEWPORT).getAttribute('data-camera'));
      return samplePixels(
        screen,
        { x: Math.round(camera.x), y: Math.round(camera.y), width, height },
        1,
      );
    },

    /** Destroys the page's GPU device, as a driver's reset does. */
    loseDevice: () =>
      page.evaluate(async () => {
        const { lost } = gpuDevice;
        gpuDevice.destroy();
        await lost;
      }),

    log() {
      const path = join(userData, 'logs', 'lozenge.log');
      return existsSync(path) ? readFileSync(path, 'utf8') : '';
    },

    /** The process id of the worker that is running now. */
    workerId: () => Number([...app.log().matchAll(/started as process (\d+)/g)].at(-1)[1]),

    /** Ends the main process as `kill -9` does. */
    async kill() {
      const closed = electron.waitForEvent('close');
      process.kill(await electron.evaluate(() => process.pid), 'SIGKILL');
      await closed;
    },

    /** Quits without being asked about unsaved work. */
    async quit() {
      await electron
        .evaluate(({ BrowserWindow }) => {
          for (const window of BrowserWindow.getAllWindows()) window.removeAllListeners('close');
        })
        .catch(() => undefined);
      await electron.close();
    },
  };

  // The page handles commands once it has reported them.
  await eventually(async () =>
    expect((await app.menuItem('help.diagnostics'))?.enabled).toBe(true),
  );
  await page.addInitScript(watchDevice);
  await page.evaluate(watchDevice);
  return app;
}

export function launchAsWithGpu({ args = [], ...options } = {}) {
  if (LOZENGE_TEST_GPU_MODE) return launchApp({ args, ...options });
  return launchApp({ ...options, args: [...AS_WITH_A_GPU, ...args], env: { LOZENGE_ADAPTER: '' } });
}
