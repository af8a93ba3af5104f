// Runs on any system. LOZENGE_EXECUTABLE names an installed editor, and without it the Linux
// archive is unpacked.

import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { baseElectronSwitches } from '@main/system/runtime/launch';
import { dependencies } from '../../package.json';
import { run } from '../../scripts/setup/programs';
import { ensureDisplay } from '../support/display';
import { temporaryFolder } from '../support/paths';
import { startInstalled } from './support/installed-editor';
import { expectAllFlipped, expectFlipped, writePhotos } from './support/photos';
import { packageFor } from './support/release';

const { platform, arch } = process;
const cwd = temporaryFolder();
let executable = process.env.LOZENGE_EXECUTABLE;
let resources, launcher;

function lozenge(...args) {
  const options = { cwd, env: { ...process.env, LOZENGE_CACHE: temporaryFolder() } };
  if (platform === 'win32') run('cmd', ['/c', `${launcher}.cmd`, ...args], options);
  else run(launcher, args, options);
}

beforeAll(async () => {
  if (!executable) {
    const folder = temporaryFolder();
    run('tar', ['-xf', packageFor('tar.gz'), '--strip-components=1'], { cwd: folder });
    executable = join(folder, 'lozenge-editor');
    launcher = join(folder, 'lozenge');
  }
  resources = join(dirname(executable), platform === 'darwin' ? '../Resources' : 'resources');
  launcher ??= join(resources, 'bin', 'lozenge');
  await writePhotos(join(cwd, 'photos'));
});

test('the fuses are set', async () => {
  const { version, ...wire } = await getCurrentFuseWire(executable);
  const states = Object.entries(wire).map(([index, state]) => [
    FuseV1Options[index] ?? `fuse ${index}`,
    { 0: false, 1: true }[String.fromCharCode(state)],
  ]);
  expect(version).toBe('1');
  expect(Object.fromEntries(states)).toEqual({
    RunAsNode: false,
    EnableCookieEncryption: false,
    EnableNodeOptionsEnvironmentVariable: false,
    EnableNodeCliInspectArguments: false,
    EnableEmbeddedAsarIntegrityValidation: false,
    OnlyLoadAppFromAsar: false,
    LoadBrowserProcessSpecificV8Snapshot: false,
    GrantFileProtocolExtraPrivileges: false,
    // WasmTrapHandlers, which is newer than electron-builder's list. On is Electron's default.
    'fuse 8': true,
  });
});

test('it holds native code for this platform alone', () => {
  const modules = join(resources, 'app', 'node_modules');
  const native = [
    ...readdirSync(join(modules, 'webgpu', 'dist')),
    ...readdirSync(join(modules, '@img')).filter((name) => name.startsWith('sharp-')),
  ];
  expect(native.length).toBeGreaterThan(1);
  for (const name of native) expect(name).toMatch(new RegExp(`${platform}-(${arch}|universal)$`));
  expect(existsSync(join(resources, 'default_app.asar'))).toBe(false);
});

test('it has the licences of what is bundled and what is copied', () => {
  const text = readFileSync(join(resources, 'THIRD-PARTY-LICENCES.txt'), 'utf8');
  const bundled = ['svelte', 'zod', 'commander', 'ag-psd', 'yauzl', '@fontsource-variable/inter'];
  const modules = join(resources, 'app', 'node_modules');
  const copied = readdirSync(modules, { recursive: true })
    .filter((path) => basename(path) === 'package.json')
    .flatMap((path) => JSON.parse(readFileSync(join(modules, path), 'utf8')).name ?? []);
  expect(copied).toEqual(expect.arrayContaining(Object.keys(dependencies)));
  const notices = text.split(/^={80}\n/m).slice(1);
  expect(notices.map((notice) => notice.split(/\s/)[0])).toEqual(
    expect.arrayContaining(['Node.js', 'mozjpeg', 'libjxl', 'LGPL-3.0', ...bundled, ...copied]),
  );
  expect(notices.filter((notice) => notice.length < 200)).toEqual([]);
  expect(text).toMatch(/^ +GNU GENERAL PUBLIC LICENSE$/m);
  const folder = platform === 'darwin' ? resources : dirname(resources);
  expect(readdirSync(folder)).toEqual(
    expect.arrayContaining(['LICENSE.electron.txt', 'LICENSES.chromium.html']),
  );
});

test.runIf(platform === 'win32')('it carries the Visual C++ runtime that Dawn imports', () => {
  const folder = join(resources, 'app', 'node_modules', 'webgpu', 'dist', `win32-${arch}`);
  const dawn = readFileSync(join(folder, 'dawn.node'), 'latin1').toLowerCase();
  const imported = dawn.match(/(msvcp|vcruntime)\w+\.dll/g);
  expect(readdirSync(folder)).toEqual(expect.arrayContaining(imported));
});

test.runIf(platform === 'darwin')('it does not open on a macOS that cannot load Dawn', () => {
  const list = join(resources, '..', 'Info.plist');
  expect(parseInt(run('plutil', ['-extract', 'LSMinimumSystemVersion', 'raw', list]))).toBe(15);
});

test('the command line runs a batch', async () => {
  lozenge('batch', 'photos', '-o', 'done', '--op', 'flip');
  await expectAllFlipped(join(cwd, 'done'));
});

test('the editor opens, edits and saves', async () => {
  onTestFinished(await ensureDisplay());
  lozenge('apply', 'photos/a.png', '-o', 'a.lozenge');
  const args = [...baseElectronSwitches(), 'a.lozenge'];
  const editor = await startInstalled(executable, args, { cwd, userData: temporaryFolder() });
  onTestFinished(editor.stop);
  await editor.flipAndSave(join(cwd, 'a.lozenge'));
  lozenge('apply', 'a.lozenge', '-o', 'saved.png');
  await expectFlipped(join(cwd, 'saved.png'), 'a.png');
});
