import { spawn } from 'node:child_process';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, vi } from 'vitest';

const until = (check) => vi.waitFor(check, { timeout: 180_000, interval: 250 });

/**
 * Starts a packaged editor, and follows it through restarts until a graphics mode works. Its fuses
 * keep a debugger out of the main process, so only the pages can be reached, and menus and dialogs
 * have to be worked as a user works them.
 */
export async function startInstalled(executable, args, { userData, ...options }) {
  const switches = ['--remote-debugging-port=0', `--user-data-dir=${userData}`];
  const child = spawn(executable, [...switches, ...args], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  let printed = '';
  child.stderr.on('data', (text) => (printed += text));
  const logFile = join(userData, 'logs', 'lozenge.log');
  const log = () => (existsSync(logFile) ? readFileSync(logFile, 'utf8') : '');

  let browser, stopped;
  const stop = async () => {
    if (stopped) return;
    stopped = true;
    await browser?.close();
    const last = Number(
      log()
        .match(/(?<=start: .*process )\d+/g)
        ?.at(-1) ?? child.pid,
    );
    try {
      process.kill(last, 'SIGKILL');
    } catch {
      // It has ended by itself.
    }
  };
  const pageNamed = (file) =>
    until(() => {
      const pages = browser.contexts().flatMap((context) => context.pages());
      const page = pages.find((candidate) => candidate.url().includes(file));
      if (!page) throw new Error(`No window shows ${file}.\n${printed}`);
      page.setDefaultTimeout(60_000);
      return page;
    });

  try {
    await until(() => expect(log(), `${log()}\n${printed}`).toContain('mode works'));
    const [port] = readFileSync(join(userData, 'DevToolsActivePort'), 'utf8').split('\n');
    browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
    const page = await pageNamed('index.html');
    const atRest = () => page.locator('[data-view-state=at-rest]').first().waitFor();
    const rendererPid = async () => {
      const session = await browser.newBrowserCDPSession();
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      return processInfo.find(({ type }) => type === 'renderer').id;
    };
    const flip = async () => {
      await atRest();
      await page.getByRole('button', { name: 'Add Operation' }).click();
      await page.getByRole('option', { name: /^Flip/ }).click();
      await page.getByRole('list', { name: 'Operations' }).getByText('Flip').first().waitFor();
    };
    /** The open file must be a project, whose saving needs no dialog. */
    const flipAndSave = async (project) => {
      const before = statSync(project).mtimeMs;
      await flip();
      await page.keyboard.press('ControlOrMeta+s');
      await until(() => expect(statSync(project).mtimeMs).not.toBe(before));
    };
    const modes = () => log().match(/\w+(?= mode (failed|works))/g);
    return { rendererPid, page, pageNamed, atRest, flip, flipAndSave, modes, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
