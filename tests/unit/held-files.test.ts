import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { join } from 'node:path';
import { writeTextAtomically } from '@main/system/disk/atomic-write';
import { expect, onTestFinished, test, vi } from 'vitest';
import { temporaryFolder } from '../support/paths';

vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  return { ...real, rename: vi.fn(real.rename) };
});
vi.mock('node:timers/promises', () => ({ setTimeout: () => Promise.resolve() }));

/** Replaces a file on that system, where the first renames fail with these codes. */
async function replace(platform, codes) {
  const folder = temporaryFolder();
  const path = join(folder, 'out.txt');
  writeFileSync(path, 'old');
  const system = vi.spyOn(process, 'platform', 'get').mockReturnValue(platform);
  onTestFinished(() => {
    system.mockRestore();
    rename.mockReset();
  });
  for (const code of codes) rename.mockRejectedValueOnce(Object.assign(new Error(code), { code }));
  const error = await writeTextAtomically(path, 'new').catch((thrown) => thrown);
  expect(readdirSync(folder)).toEqual(['out.txt']);
  return [readFileSync(path, 'utf8'), error?.code];
}

test.each([
  ['win32', ['EPERM', 'EBUSY', 'EACCES'], 'new', undefined],
  ['win32', Array(50).fill('EBUSY'), 'old', 'busy'],
  ['win32', ['EIO'], 'old', 'disk-failed'],
  ['darwin', ['EPERM'], 'old', 'not-permitted'],
  ['linux', ['EPERM'], 'old', 'not-permitted'],
])('only Windows waits for a file that is held, and not for ever (%#)', async (...row) => {
  const [platform, codes, ...expected] = row;
  expect(await replace(platform, codes)).toEqual(expected);
});
