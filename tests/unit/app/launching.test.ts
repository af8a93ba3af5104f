import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { modesToTry } from '@main/app/graphics/modes';
import { readLaunchArguments } from '@main/app/launch-arguments';
import { expect, test } from 'vitest';

const DAY = 24 * 60 * 60 * 1000;
const usual = { platform: 'linux', hasGpu: true, hasX11: true, version: '1', now: 100 * DAY };
const fellBack = { mode: 'software', version: '1', since: 99 * DAY };

test.each([
  ['a first launch', {}, 'default vulkan offscreen software'],
  ['macOS', { platform: 'darwin' }, 'default software'],
  ['no GPU', { hasGpu: false }, 'software'],
  ['a request for software', { adapter: 'Software', told: 'vulkan' }, 'software'],
  ['a relaunch', { told: 'vulkan' }, 'vulkan offscreen software'],
  ['a recent fallback', { remembered: fellBack }, 'software'],
  [
    'an old fallback',
    { remembered: { ...fellBack, since: 0 } },
    'default vulkan offscreen software',
  ],
  ['a new version', { remembered: fellBack, version: '2' }, 'default vulkan offscreen software'],
  [
    'a named adapter',
    { remembered: fellBack, adapter: 'nvidia' },
    'default vulkan offscreen software',
  ],
])('graphics modes for %s', (_, circumstances, expected) => {
  expect(modesToTry({ ...usual, ...circumstances }).join(' ')).toBe(expected);
});

test('arguments give files and an adapter, wherever the switches stand', () => {
  const folder = resolve('pictures');
  const url = pathToFileURL(resolve('b c.png')).href;
  const argv = ['electron', '--inspect=0', '.', 'a.png', '--adapter', 'intel', url, '--', '-d.png'];
  expect(readLaunchArguments(argv, { folder, packaged: false })).toEqual({
    files: [resolve(folder, 'a.png'), resolve('b c.png'), resolve(folder, '-d.png')],
    adapter: 'intel',
    switches: ['--inspect=0', '--adapter=intel'],
  });
  expect(readLaunchArguments(['lozenge', 'a.png'], { folder, packaged: true }).files).toHaveLength(
    1,
  );
});

test('an address that cannot be read does not stop the app from starting', () => {
  const { files } = readLaunchArguments(['lozenge', 'file:///100%.png'], {
    folder: '.',
    packaged: true,
  });
  expect(files).toEqual([expect.stringContaining('100%.png')]);
});
