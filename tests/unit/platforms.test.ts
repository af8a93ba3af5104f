// What differs between Windows, macOS and Linux. held-files.test.ts has the renaming of files.
import { execFile, spawn } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { collectionOf, namedFace } from '../support/font-files';
import { temporaryFolder } from '../support/paths';
import { runOn } from '../support/platform';

const SYSTEMS = ['win32', 'darwin', 'linux'];

const loadLibrary = vi.hoisted(() => vi.fn());
const dawn = vi.hoisted(() => ({ names: [] }));

vi.mock('node:child_process', () => ({ execFile: vi.fn(), spawn: vi.fn(() => ({ on() {} })) }));
vi.mock('koffi', () => ({ default: { load: loadLibrary } }));
vi.mock('@main/system/gpu/vulkan-loader', async (original) => ({
  ...(await original()),
  loadVulkan: () => true,
}));
/** Chooses as Dawn does, whose Direct3D and Metal backends have no fallback adapter. */
vi.mock('webgpu', () => ({
  globals: {},
  create: (flags) => ({
    async requestAdapter({ forceFallbackAdapter, powerPreference }) {
      const fallbacks = process.platform === 'linux' ? dawn.names.slice(-1) : [];
      const [card, integrated, ...rest] = dawn.names;
      const sorted = powerPreference === 'low-power' ? [integrated, card, ...rest] : dawn.names;
      const names = forceFallbackAdapter ? fallbacks : sorted;
      if (names.length === 0) return null;
      const wanted = flags.find((flag) => flag.startsWith('adapter='))?.slice(8) ?? '';
      const device = names.find((name) => name.includes(wanted));
      if (!device) throw names.map((name) => `\n * backend: 'any', name: '${name}'`).join('');
      const requestDevice = async () => ({ queue: { submit() {} } });
      return { info: { device }, limits: {}, features: new Set(), requestDevice };
    },
  }),
}));

const realSetImmediate = setImmediate;
afterEach(() => {
  vi.restoreAllMocks();
  vi.clearAllMocks();
  globalThis.setImmediate = realSetImmediate;
});

describe('adapters', () => {
  const CARDS = ['Radeon Pro', 'Iris Plus'];

  test.each([
    ['win32', ['Microsoft Basic Render Driver'], 'Direct3D 12'],
    ['darwin', [], 'Metal'],
    ['linux', ['SwiftShader'], 'Vulkan'],
  ])('on %s, each word finds one', async (platform, software, backend) => {
    runOn(platform, { LOZENGE_ADAPTER: '' });
    dawn.names = [...CARDS, ...software];
    const { openGpu } = await import('@main/system/gpu/open-gpu');
    const found = async (wanted) => (await openGpu(wanted)).description;
    expect(await found()).toMatchObject({ name: CARDS[0], software: false, backend });
    expect(await found('iris')).toMatchObject({ name: CARDS[1] });
    expect(await found('low-power')).toMatchObject({ name: CARDS[1] });
    expect(await found('software')).toMatchObject({
      name: expect.stringMatching(new RegExp(software[0] ?? CARDS[0], 'i')),
      software: software.length > 0,
    });
  });

  test.each(SYSTEMS)('on %s, llvmpipe is for Linux alone', async (platform) => {
    runOn(platform, { LOZENGE_ADAPTER: '', LOZENGE_DEBUG: '' });
    dawn.names = ['SwiftShader', 'llvmpipe'];
    const { findLlvmpipes } = await import('@main/system/gpu/adapters');
    expect(!(await findLlvmpipes().next()).done).toBe(platform === 'linux');
    // Only there is standard error shut, through the C library.
    expect(loadLibrary).toHaveBeenCalledTimes(platform === 'linux' ? 1 : 0);
    const { adviceFor } = await import('@main/jobs/diagnosis');
    expect(adviceFor({ name: 'SwiftShader' }) !== null).toBe(platform === 'linux');
  });

  test.each([
    ['win32', /for your GPU\.$/],
    ['darwin', /for your GPU\.$/],
    ['linux', /npm run setup/],
  ])('on %s, having none ends in advice that works there', async (platform, advice) => {
    runOn(platform);
    dawn.names = [];
    const { findAdapter } = await import('@main/system/gpu/adapters');
    await expect(findAdapter('software')).rejects.toThrow(advice);
  });
});

test.each([
  ['win32', 23, 14],
  ['darwin', 1, undefined],
  ['linux', 1, undefined],
])('on %s, a GPU is polled by a timer only after %i ms', async (platform, usual, patient) => {
  runOn(platform);
  const { calmPolling, pollPatiently } = await import('@main/system/gpu/polling');
  let now = 0;
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  const queued = [];
  globalThis.setImmediate = (poll) => queued.push(poll);
  const timer = vi.spyOn(globalThis, 'setTimeout').mockImplementation(() => undefined);
  calmPolling({ submit() {} });
  const dawnsPoll = (() => setImmediate(dawnsPoll)).bind(null);
  Object.defineProperty(dawnsPoll, 'name', { value: '' });

  /** The last whole millisecond of a wait at which a quick poll was asked for. */
  function lastQuickPoll() {
    let last;
    now = 0;
    timer.mockClear();
    for (setImmediate(dawnsPoll); queued.length > 0; queued.pop()()) last = now++;
    expect(timer).toHaveBeenCalledOnce();
    return last;
  }
  expect(lastQuickPoll()).toBe(usual);
  pollPatiently();
  expect(lastQuickPoll()).toBe(patient);
});

test.each([
  ['win32', ['roaming'], ['local', 'Lozenge'], 'electron.exe', 'node.exe'],
  [
    'darwin',
    [homedir(), 'Library', 'Application Support'],
    [homedir(), 'Library', 'Caches', 'Lozenge'],
    'Electron.app/Contents/MacOS/Electron',
    'node',
  ],
  ['linux', ['config'], ['cache', 'lozenge'], 'electron', 'node'],
])('on %s, things are in their usual places', async (platform, data, cache, electron, node) => {
  const runtime = temporaryFolder();
  writeFileSync(join(runtime, 'vk_swiftshader_icd.json'), '');
  runOn(platform, {
    APPDATA: 'roaming',
    LOCALAPPDATA: 'local',
    XDG_CONFIG_HOME: 'config',
    XDG_CACHE_HOME: 'cache',
    LOZENGE_CACHE: '',
    ELECTRON_OVERRIDE_DIST_PATH: runtime,
  });
  const places = await import('@main/system/runtime/locations');
  expect(places.userDataFolder()).toBe(join(...data, 'Lozenge'));
  expect(places.cacheFolder()).toBe(join(...cache));
  expect(places.electronExecutable()).toBe(join(runtime, electron));
  expect(places.nodeFileName).toBe(node);
  expect(places.electronSwiftShader() !== undefined).toBe(platform === 'linux');
});

test.each([
  ['win32', '', '', true],
  ['darwin', '', '', true],
  ['linux', '', '', false],
  ['linux', ':0', '', true],
  ['linux', '', 'wayland-0', true],
])('on %s, with displays "%s" and "%s", a window can open: %s', async (...row) => {
  const [platform, DISPLAY, WAYLAND_DISPLAY, expected] = row;
  runOn(platform, { DISPLAY, WAYLAND_DISPLAY });
  const { hasDisplay } = await import('@main/system/runtime/launch');
  expect(hasDisplay()).toBe(expected);
});

test.each([
  ['win32', 'GNOME', []],
  ['darwin', '', ['caffeinate']],
  ['linux', 'GNOME', ['systemd-inhibit']],
  ['linux', '', []],
])('on %s, with the desktop "%s", a batch stays awake with %j', async (...row) => {
  const [platform, XDG_CURRENT_DESKTOP, programs] = row;
  runOn(platform, { XDG_CURRENT_DESKTOP });
  (await import('@main/cli/keep-awake')).keepAwake();
  expect(spawn.mock.calls.map(([program]) => program)).toEqual(programs);
});

test.each(SYSTEMS)('on %s, a hidden folder is hidden', async (platform) => {
  runOn(platform, { SystemRoot: 'system' });
  execFile.mockImplementation((...given) => given.at(-1)(new Error('It does not matter.')));
  const folder = join(temporaryFolder(), '.a & b');
  await (await import('@main/system/disk/hidden')).markHidden(folder);
  const attrib = [join('system', 'System32', 'attrib.exe'), ['+h', folder]];
  const calls = execFile.mock.calls.map((call) => call.slice(0, 2));
  expect(calls).toEqual(platform === 'win32' ? [attrib] : []);
});

describe('fonts', () => {
  const catalog = async () => (await import('@main/system/fonts/catalog')).Catalog.read();
  const families = async () => (await catalog()).families;
  const [CHINESE, BRITISH, AMERICAN] = [0x804, 0x809, 0x409];

  test('on Windows are those of both folders, by their English names', async () => {
    const root = temporaryFolder();
    const files = {
      'Fonts/MSYH.TTC': collectionOf(
        [
          [3, CHINESE, 1, '微软雅黑'],
          [3, AMERICAN, 1, 'Microsoft YaHei'],
        ],
        [[3, BRITISH, 1, 'Microsoft YaHei UI']],
      ),
      'Fonts/light.ttf': namedFace([
        [3, AMERICAN, 1, 'Segoe UI Light'],
        [3, AMERICAN, 2, 'Regular'],
        [3, AMERICAN, 16, 'Segoe UI'],
      ]),
      'Fonts/empty.ttf': Buffer.alloc(0),
      'Fonts/cut.ttf': namedFace([[3, AMERICAN, 1, 'Cut']]).subarray(0, 30),
      'Microsoft/Windows/Fonts/only.otf': namedFace([[3, CHINESE, 1, '楷体']]),
      'Microsoft/Windows/Fonts/old.ttf': namedFace([[1, 0, 1, 'Caf\x8e']]),
    };
    for (const [name, bytes] of Object.entries(files)) {
      mkdirSync(join(root, name, '..'), { recursive: true });
      writeFileSync(join(root, name), bytes);
    }
    runOn('win32', { SystemRoot: root, LOCALAPPDATA: root });
    expect((await families()).join()).toBe(
      'Café,Microsoft YaHei,Microsoft YaHei UI,Segoe UI,Segoe UI Light,楷体',
    );
  });

  test('on Linux have the names of the user’s language, and English ones', async () => {
    runOn('linux');
    const stdout = [
      '/a.ttf|0|IPAゴシック,IPAGothic|ja,en|IPAGothic|80|100|0|TrueType',
      '/b.ttf|0|Inter|en||[0 210]|100|0|TrueType',
      '/b.ttf|65536|Inter|en|Inter-SemiBold|180|100|0|TrueType',
      '/c.pcf.gz|0|Fixed|en||80|100|0|PCF',
    ]
      .join('\n')
      .replaceAll('|', '\t');
    execFile.mockImplementation((...given) => given.at(-1)(null, { stdout }));
    expect(await families()).toEqual(['Inter', 'IPAGothic', 'IPAゴシック']);
    expect((await catalog()).facesOf('inter')).toMatchObject([{ index: 65536, weight: 600 }]);
  });

  test.each([
    ['win32', 'Fonts', 'Times New Roman'],
    ['darwin', 'Library/Fonts', 'Times'],
    ['linux', '.fonts', 'DejaVu Serif'],
  ])('on %s without fontconfig, Serif is found in %s as %s', async (platform, folder, name) => {
    const root = temporaryFolder();
    mkdirSync(join(root, folder), { recursive: true });
    for (const family of ['Arial', name])
      writeFileSync(join(root, folder, `${family}.ttf`), namedFace([[3, AMERICAN, 1, family]]));
    runOn(platform, { SystemRoot: root, HOME: root, USERPROFILE: root });
    execFile.mockImplementation((...given) => given.at(-1)(new Error('There is no fc-list.')));
    const fonts = await catalog();
    const first = async (family) =>
      (await fonts.candidates({ family, weight: 400, italic: false }).next()).value.families;
    expect(await first('Serif')).toEqual([name]);
    expect(await first('arial')).toEqual(['Arial']);
  });
});

test.each(SYSTEMS)(
  'on %s, wildcards and patterns work as its shell leads one to expect',
  async (platform) => {
    const root = temporaryFolder();
    mkdirSync(join(root, 'drafts'));
    for (const name of ['[1] a.JPG', '[1] b.jpg', '1 c.jpg', 'drafts/d.jpg'])
      writeFileSync(join(root, name), '');
    runOn(platform);
    const { expandWildcards } = await import('@main/cli/wildcards');
    const given = [join(root, '[1] *.jpg'), join(root, '*.png')];
    const expanded = ['[1] a.JPG', '[1] b.jpg', '*.png'].map((name) => join(root, name));
    expect(await expandWildcards(given)).toEqual(platform === 'win32' ? expanded : given);

    const { findFiles } = await import('@main/batch/find-files');
    const sources = { paths: [root], recursive: true, include: ['drafts\\*'], exclude: [] };
    const { files } = await findFiles(sources, undefined, new AbortController().signal);
    expect(files.map(({ relative }) => relative)).toEqual(
      platform === 'win32' ? ['drafts/d.jpg'] : [],
    );
  },
);
