import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { afterAll } from 'vitest';
import { cliPath, temporaryFolder } from './paths';
import { writePicture } from './picture-files';
import { randomPixels } from './pictures';

/** The command line's surroundings: no display, and a cache of the test's own. */
export const cliEnvironment = {
  ...process.env,
  DISPLAY: '',
  WAYLAND_DISPLAY: '',
  LOZENGE_CACHE: temporaryFolder(),
};

const children = [];
afterAll(() => children.forEach((child) => child.kill('SIGKILL')));

/** Starts the built command line. `ended` gives `{ status, stdout, stderr }`. */
export function startLozenge(cwd, args, { env = {}, input = '' } = {}) {
  const options = { cwd, env: { ...cliEnvironment, ...env } };
  const child = spawn(process.execPath, [cliPath, ...args], options);
  children.push(child);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  }
  child.stdin.on('error', () => undefined).end(input);
  return { child, output, ended: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

export function lozenge(cwd, ...args) {
  return startLozenge(cwd, args).ended;
}

/** Runs `lozenge batch`, and adds its report to the outcome. */
export async function batch(cwd, ...args) {
  const outcome = await lozenge(cwd, 'batch', '--json', ...args);
  if (!outcome.stdout) throw new Error(outcome.stderr);
  return { ...outcome, ...JSON.parse(outcome.stdout) };
}

let seed = 0;

/** Writes a different small picture under each name. */
export async function writePictures(folder, names, { width = 24, height = 16 } = {}) {
  for (const name of names) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const pixels = randomPixels(width, height, 'u8', { seed: seed++, opaque: true });
    await writePicture(join(folder, name), pixels);
  }
}

const isRecord = (name) => name.includes('.lozenge-record');

/** What is in a folder, in order, but for a batch's record. */
export function namesIn(folder) {
  return readdirSync(folder)
    .filter((name) => !isRecord(name))
    .sort();
}

/** The same for every file below it, hidden ones too, with `/` between folders. */
export function filesIn(folder) {
  return (existsSync(folder) ? readdirSync(folder, { recursive: true }) : [])
    .filter((name) => statSync(join(folder, name), { throwIfNoEntry: false })?.isFile())
    .filter((name) => !isRecord(name))
    .map((name) => name.replaceAll(sep, '/'))
    .sort();
}

export function contentsOf(folder) {
  return filesIn(folder).map((name) => [name, readFileSync(join(folder, name), 'base64')]);
}
