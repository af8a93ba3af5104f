import { spawn, spawnSync } from 'node:child_process';
import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { app } from 'electron';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../../support/paths';
import { runOn } from '../../support/platform';

vi.mock('node:child_process', () => ({ spawn: vi.fn(), spawnSync: vi.fn() }));
vi.mock('electron', () => ({
  app: {
    commandLine: { appendSwitch: vi.fn(), getSwitchValue: vi.fn() },
    getVersion: () => '1',
    disableDomainBlockingFor3DAPIs() {},
    releaseSingleInstanceLock() {},
    relaunch: vi.fn(),
    exit: vi.fn(),
  },
}));

beforeEach(() => void vi.clearAllMocks());

/** Follows the restarts of an editor in which every mode fails, and describes each window. */
async function windows(platform, session, switches = []) {
  runOn(platform, { DISPLAY: '', WAYLAND_DISPLAY: '', LOZENGE_ADAPTER: '', ...session });
  const { GpuChoice } = await import('@main/app/graphics/gpu-choice');
  const { readLaunchArguments, switchValue } = await import('@main/app/launch-arguments');
  const settings = { values: {}, change() {}, flushed() {} };
  const seen = [];
  for (let args = ['--gpu-mode=default', ...switches, '.', 'a.png']; args && seen.length < 9;) {
    vi.clearAllMocks();
    const launch = readLaunchArguments(['electron', ...args], { folder: '.', packaged: false });
    expect(launch.files).toEqual([expect.stringMatching(/a\.png$/)]);
    const display = switchValue(launch.switches, 'ozone-platform') ?? session.chosen ?? '';
    app.commandLine.getSwitchValue.mockReturnValue(display);

    const choice = new GpuChoice(launch, settings, { write() {} });
    const opens = choice.apply();
    const vulkan = app.commandLine.appendSwitch.mock.calls.join().includes('Vulkan');
    const parts = [choice.mode, display, vulkan && 'Vulkan', choice.copiesFrames && 'copied'];
    seen.push(opens ? parts.filter(Boolean).join(' ') : 'restart');
    if (opens) await choice.fallBack('', launch.files);

    // Electron's own way would keep the setuid sandbox from starting.
    expect(platform === 'linux' ? app.relaunch : spawn).not.toHaveBeenCalled();
    const shell = spawn.mock.lastCall?.[1];
    args =
      shell?.slice(shell.indexOf(process.execPath) + 1) ?? app.relaunch.mock.lastCall?.[0].args;
    expect(app.exit).toHaveBeenCalledTimes(args ? 1 : 0);
  }
  return seen;
}

const X11 = { DISPLAY: ':0', chosen: 'x11' };
const WAYLAND = { WAYLAND_DISPLAY: 'wayland-0', chosen: 'wayland' };
const XWAYLAND = { ...WAYLAND, DISPLAY: ':0' };
const ON_X11 = ['vulkan x11 Vulkan', 'offscreen x11 Vulkan', 'software x11 copied'];
const ON_WAYLAND = ['default wayland', 'offscreen wayland copied', 'software wayland copied'];

test.each([
  ['Windows', 'win32', {}, [], ['default', 'software copied']],
  ['macOS, with XQuartz', 'darwin', { DISPLAY: ':0' }, [], ['default', 'software copied']],
  ['X11', 'linux', X11, [], ['default x11', ...ON_X11]],
  ['Xwayland', 'linux', XWAYLAND, [], ['default wayland', ...ON_X11]],
  ['Xwayland, remembering', 'linux', XWAYLAND, ['--gpu-mode=vulkan'], ['restart', ...ON_X11]],
  ['Wayland by request', 'linux', XWAYLAND, ['--ozone-platform=wayland'], ON_WAYLAND],
  ['Wayland alone', 'linux', WAYLAND, [], ON_WAYLAND],
  ['Wayland alone, remembering', 'linux', WAYLAND, ['--gpu-mode=vulkan'], ON_WAYLAND],
  [
    'Wayland with no session',
    'linux',
    { ...WAYLAND, chosen: 'x11' },
    [],
    ['restart', ...ON_WAYLAND],
  ],
])('the graphics modes of %s', async (_, platform, session, switches, expected) => {
  expect(await windows(platform, session, switches)).toEqual(expected);
});

test.each([
  ['win32', undefined, ['force_high_performance_gpu']],
  ['win32', 'low-power', ['force_low_power_gpu']],
  ['darwin', undefined, []],
  ['darwin', 'low-power', ['force_low_power_gpu']],
])('on %s, the adapter %s gives Chromium %j, and a restart tries every mode', async (...row) => {
  const [platform, adapter, switches] = row;
  runOn(platform);
  const { GpuChoice } = await import('@main/app/graphics/gpu-choice');
  const launch = { files: [], switches: ['--gpu-mode=default', '--lang=de'] };
  const choice = new GpuChoice(launch, { values: {} }, {}, adapter);
  choice.apply();
  expect(app.commandLine.appendSwitch.mock.calls.flat()).toEqual(switches);
  choice.restart();
  const args = ['--lang=de', expect.any(String), '--resume-documents'];
  expect(app.relaunch).toHaveBeenCalledWith({ args });
});

test('an AppImage restarts from its file, and never starts another program’s', async () => {
  for (const [APPDIR, expected] of [
    [join(process.execPath, '..'), 'some.AppImage'],
    ['/tmp/.mount_other', process.execPath],
  ]) {
    runOn('linux', { APPIMAGE: 'some.AppImage', APPDIR });
    (await import('@main/app/graphics/restart')).restart(['a.png']);
    expect(spawn.mock.lastCall[1].slice(-2)).toEqual([expected, 'a.png']);
  }
});

describe('advice about the sandbox', () => {
  async function advice(platform, { namespaces, setuid }) {
    const folder = temporaryFolder();
    const helper = join(folder, 'chrome-sandbox');
    writeFileSync(helper, '');
    chmodSync(helper, setuid ? 0o4755 : 0o755);
    runOn(platform, { ELECTRON_OVERRIDE_DIST_PATH: folder });
    const { getuid } = process;
    process.getuid = () => 1000;
    onTestFinished(() => void (process.getuid = getuid));
    spawnSync.mockReturnValue({ status: namespaces ? 0 : 1 });
    return (await import('@main/system/runtime/launch')).sandboxAdvice();
  }

  test('is one command, where users may not make namespaces', async () => {
    expect(await advice('linux', {})).toMatch(
      /\n {2}sudo chown root (.*chrome-sandbox'?) && sudo chmod 4755 \1$/,
    );
  });

  test.each([
    ['win32', false],
    ['darwin', false],
    ['linux', true],
  ])('is not given on %s, with namespaces: %s', async (platform, namespaces) => {
    expect(await advice(platform, { namespaces })).toBeUndefined();
  });

  test.runIf(process.getuid?.() === 0)('is not given once it has been followed', async () => {
    expect(await advice('linux', { setuid: true })).toBeUndefined();
  });
});
