// What differs between systems in setting up and packaging.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { build } from 'electron-builder';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { projectRoot, temporaryFolder } from '../../support/paths';
import { runOn } from '../../support/platform';

vi.mock('node:child_process', () => ({ spawnSync: vi.fn() }));
vi.mock('node:fs/promises', async (original) => ({
  ...(await original()),
  cp: vi.fn(),
  mkdir: vi.fn(),
  rm: vi.fn(),
  writeFile: vi.fn(async () => {}),
}));
vi.mock('electron-builder', () => ({
  build: vi.fn(),
  Platform: { current: () => ({ createTarget() {} }) },
}));
vi.mock('../../../scripts/build/icon', () => ({ renderIcon() {} }));
vi.mock('../../../scripts/setup/lens-data', () => ({ ensureLensData() {}, LENSFUN_CREDIT: '' }));
vi.mock('../../../scripts/package/licences', () => ({ thirdPartyLicences: () => '' }));

beforeEach(() => void vi.clearAllMocks());

function write(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/** The start of a Windows binary that Visual C++ 14.`toolset` linked. */
function linkedBy(toolset) {
  const binary = Buffer.alloc(128);
  binary.writeUInt32LE(64, 0x3c);
  binary.set([14, toolset], 64 + 26);
  return binary;
}

/** Has electron-builder pack an app, on a machine whose Visual Studio has these runtimes. */
async function pack(platform, toolsets) {
  const [programs, resources] = [temporaryFolder(), temporaryFolder()];
  write(join(programs, 'Microsoft Visual Studio', 'Installer', 'vswhere.exe'), '');
  spawnSync.mockReturnValue({ status: 0, stdout: `${programs}\r\n` });
  for (const toolset of toolsets) {
    const folder = join(programs, `VC/Redist/MSVC/14.${toolset}`, process.arch, 'Microsoft.VC.CRT');
    for (const name of ['concrt140', 'msvcp140', 'vcruntime140_1']) {
      write(join(folder, `${name}.dll`), linkedBy(toolset));
    }
  }
  const dawn = join(resources, 'app/node_modules/webgpu/dist', `win32-${process.arch}`);
  write(join(dawn, 'dawn.node'), linkedBy(51));
  write(join(resources, 'app', 'package.json'), '{}');

  runOn(platform, { 'ProgramFiles(x86)': programs });
  await (await import('../../../scripts/package/builder')).runBuilder([]);
  const [{ config }] = build.mock.lastCall;
  await config.afterPack({ packager: { getResourcesDir: () => resources } });
  return { config, dawn };
}

describe.each([
  ['win32', ['nsis'], 'Visual C++'],
  ['darwin', ['dmg'], 'macOS 15'],
  ['linux', ['deb', 'tar.gz'], 'glibc'],
])('on %s', (platform, targets, need) => {
  const [windows, mac, linux] = ['win32', 'darwin', 'linux'].map((name) => name === platform);

  test('only its own targets are made', async () => {
    runOn(platform);
    const { chooseTargets } = await import('../../../scripts/package/targets');
    expect(chooseTargets([])).toEqual(targets);
    expect(() => chooseTargets([linux ? 'dmg' : 'deb'])).toThrow('There is no target');
  });

  test('the app has what Dawn needs, and takes no file types from other programs', async () => {
    const { config, dawn } = await pack(platform, [44, 51]);
    const runtime = windows ? ['msvcp140.dll', 'vcruntime140_1.dll'] : [];
    expect(readdirSync(dawn)).toEqual(['dawn.node', ...runtime]);
    for (const name of runtime) expect(readFileSync(join(dawn, name))).toEqual(linkedBy(51));
    expect(config.mac.minimumSystemVersion).toBe('15.0');
    const owned = config.fileAssociations.filter(({ rank }) => windows || rank === 'Owner');
    expect(owned.map(({ ext }) => ext)).toEqual(windows ? [] : ['lozenge']);
  });

  test('Electron’s licences go where they will be found', async () => {
    runOn(platform);
    // Whichever Node runs this test, take it for one that could be packaged.
    const node = vi.spyOn(process, 'config', 'get').mockReturnValue({ variables: {} });
    onTestFinished(() => node.mockRestore());
    await (await import('../../../scripts/package/resources')).stageResources();
    const licences = mac ? ['LICENSE.electron.txt', 'LICENSES.chromium.html'] : [];
    const copied = cp.mock.calls.map(([, to]) => basename(to));
    expect(copied).toEqual([windows ? 'node.exe' : 'node', ...licences]);
  });

  test(`setting up ${linux ? 'looks' : 'does not look'} for Linux’s libraries`, async () => {
    runOn(platform, { ELECTRON_OVERRIDE_DIST_PATH: temporaryFolder() });
    spawnSync.mockReturnValue({ status: 0, stdout: '' });
    const { ensureWindowPackages } = await import('../../../scripts/setup/system-packages');
    ensureWindowPackages({ xvfb: false });
    expect(spawnSync.mock.calls.map(([program]) => program)).toEqual(linux ? ['ldd'] : []);

    const complain = vi.spyOn(console, 'error').mockReturnValue();
    onTestFinished(() => complain.mockRestore());
    await (await import('../../../scripts/setup/electron-runtime')).tryForSoftwareAdapter();
    expect(complain).toHaveBeenCalledTimes(linux ? 1 : 0);
  });

  test(`setting up ${linux ? 'considers' : 'does not consider'} llvmpipe`, async () => {
    runOn(platform);
    spawnSync.mockReturnValue({ status: 0, stdout: '{ "name": "A GPU" }' });
    await (await import('../../../scripts/setup/llvmpipe')).tryForLlvmpipe({ again: true });
    expect(spawnSync).toHaveBeenCalledTimes(linux && process.arch === 'x64' ? 1 : 0);
  });

  test(`a Dawn that cannot be loaded asks for ${need}`, async () => {
    runOn(platform);
    const refusal = Object.assign(new Error('Symbol not found'), { code: 'ERR_DLOPEN_FAILED' });
    const open = vi.spyOn(process, 'dlopen').mockImplementation(() => {
      throw refusal;
    });
    onTestFinished(() => open.mockRestore());
    const { loadDawn } = await import('@main/system/gpu/load-dawn');
    await expect(loadDawn()).rejects.toThrow(need);
  });
});

test.each(['win32', 'darwin'])('on %s, Electron is not made from Linux’s', async (platform) => {
  runOn(platform);
  const { assembleRuntime } = await import('../../../scripts/setup/assembled-runtime');
  await expect(assembleRuntime(temporaryFolder())).rejects.toThrow('for Linux x64');
});

test('a Visual C++ runtime that is older than Dawn is not packaged', async () => {
  await expect(pack('win32', [44])).rejects.toThrow('14.51 or later');
});

test('the Windows installer is the default only for projects', async () => {
  const { fileTypeMacro } = await import('../../../scripts/package/windows');
  expect(fileTypeMacro()).toMatch(/"svg" "[^"]+" 0$/m);
  expect(fileTypeMacro().match(/\w+(?=" "[^"]+" 1$)/gm)).toEqual(['lozenge']);
});

test('every library in libvips has its notice, and a new one stops the packaging', async () => {
  const { partNotices } = await vi.importActual('../../../scripts/package/licences');
  const texts = Object.fromEntries(partNotices(projectRoot).map(({ name, text }) => [name, text]));
  expect(texts.mozjpeg).toContain('based in part on the work of the Independent JPEG Group');

  const root = temporaryFolder();
  write(join(root, 'package.json'), '{ "dependencies": { "vips": "1" } }');
  write(join(root, 'node_modules/vips/package.json'), '{ "name": "vips" }');
  const table = '| Library | Used under the terms of |\n| aom | BSD |\n| lib-new | MIT |\n';
  write(join(root, 'node_modules/vips/README.md'), table);
  expect(() => partNotices(root)).toThrow('vips holds lib-new.');
});
