import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { editorCommand } from '@main/system/runtime/launch';
import { expect, onTestFinished, test, vi } from 'vitest';
import { launchApp, launchAsWithGpu } from '../support/app';
import { editorOf } from '../support/editor';
import { temporaryFolder } from '../support/paths';
import { writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

// Playwright cannot follow a relaunch, so this test reads what the app writes.
test('the app tries graphics modes until a picture shows, and keeps the file it was given', async () => {
  const userData = temporaryFolder();
  const read = (name) =>
    existsSync(join(userData, name)) ? readFileSync(join(userData, name), 'utf8') : '';
  const log = () => read('logs/lozenge.log');
  const settings = () => JSON.parse(read('settings.json') || '{}');
  const picture = await writePicture(join(userData, 'given.png'), randomPixels(8, 8));

  // The first makes it try even where there plainly is no GPU. There, the second gives it an
  // adapter whose canvas stays blank.
  const switches = ['--gpu-mode=default', '--enable-unsafe-webgpu'];
  const { executable, args, env } = editorCommand([
    `--user-data-dir=${userData}`,
    ...switches,
    picture,
  ]);
  spawn(executable, args, { env: { ...env, LOZENGE_ADAPTER: '' }, stdio: 'ignore' });
  onTestFinished(async () => {
    const last = Number([...log().matchAll(/start: .*process (\d+)/g)].at(-1)[1]);
    process.kill(last, 'SIGTERM');
    await vi.waitUntil(() => !existsSync(join(userData, 'SingletonSocket')), { timeout: 30_000 });
  });

  await expect.poll(log, { timeout: 100_000 }).toMatch(/mode works/);
  const tried = [...log().matchAll(/The (\w+) mode (?:failed|works)/g)].map(([, mode]) => mode);
  const order =
    process.platform === 'linux'
      ? ['default', 'vulkan', 'offscreen', 'software']
      : ['default', 'software'];
  expect(tried).toEqual(order.slice(0, tried.length));
  expect(settings().gpu?.mode ?? 'default').toBe(tried.at(-1));
  await expect.poll(() => settings().recentFiles).toEqual([picture]);
});

/** An editor that takes SwiftShader for a GPU, so that it has another mode to fall back on. */
async function launchInDefaultMode(userData) {
  const app = await launchAsWithGpu({ userData });
  onTestFinished(() => app.quit().catch(() => undefined));
  await app.electron.evaluate(({ app }) => {
    app.relaunch = ({ args }) => (globalThis.relaunch = args);
    const processes = process.getBuiltinModule('child_process');
    const { spawn } = processes;
    processes.spawn = (program, args, options) =>
      program === 'bash' ? app.relaunch({ args }) : spawn(program, args, options);
    process.getBuiltinModule('module').syncBuiltinESMExports();
  });
  await expect.poll(app.log).toContain('mode works');
  return app;
}

/** Runs in the page. The device in use is lost, and there is no adapter for another. */
function loseGpuForGood() {
  navigator.gpu.requestAdapter = async () => null;
  gpuDevice.destroy();
}

test('a restart in another graphics mode brings back unsaved work and its history', async () => {
  const userData = temporaryFolder();
  const noise = randomPixels(16, 12, 'u8', { opaque: true });
  const failing = await launchInDefaultMode(userData);
  await failing.open(await writePicture(join(temporaryFolder(), 'unsaved.png'), noise));
  await failing.menu('operation.flip');
  await expect.poll(failing.title).toContain('•');
  await failing.atRest();
  await failing.electron.evaluate(({ app }) => (app.exit = () => undefined));
  await failing.page.evaluate(loseGpuForGood);
  const relaunch = () => failing.electron.evaluate(() => globalThis.relaunch);
  await expect.poll(relaunch).toContainEqual(expect.stringMatching(/^--gpu-mode=(?!default)/));
  const args = (await relaunch()).slice((await relaunch()).indexOf('--resume-documents'));
  await failing.kill();

  const app = await launchApp({ userData, args });
  onTestFinished(() => app.quit());
  await expect.poll(app.title).toBe('• unsaved.png – Lozenge');
  const flipped = drawPixels(16, 12, 'u8', (x, y) => pixelAt(noise, 15 - x, y));
  expectPixels(await app.picturePixels(flipped), flipped);
  await app.menu('edit.undo');
  expectPixels(await app.picturePixels(noise), noise);
  expect(await app.page.getByRole('tablist', { name: 'Documents' }).getByRole('tab').count()).toBe(
    1,
  );
});

test('there is no restart while it would lose the code of a kernel', async () => {
  const app = await launchInDefaultMode(temporaryFolder());
  await app.open(await writePicture(join(temporaryFolder(), 'a.png'), randomPixels(8, 8)));
  await app.menu('kernels.new');
  const code = editorOf(app).field('Kernel code');
  await code.getByText('My Kernel').waitFor();
  await code.fill('// Not run yet');
  await app.atRest();
  await app.page.evaluate(loseGpuForGood);
  await app.page.getByText('You can still save your work').waitFor();
  expect(await app.electron.evaluate(() => globalThis.relaunch)).toBeUndefined();
  expect(await code.innerText()).toBe('// Not run yet');
});
