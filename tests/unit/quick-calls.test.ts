import fs from 'node:fs';
import { join } from 'node:path';
import { entryAt, readInto, statIfPresent, withOpenFile } from '@main/system/disk/quick-calls';
import { afterEach, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../support/paths';

const path = join(temporaryFolder(), 'file');
fs.writeFileSync(path, 'hello');

let now = 0;
/** Each call that is made on this thread seems to take this long. Returns a spy on such calls. */
function diskTaking(milliseconds) {
  now += 1e6;
  vi.spyOn(performance, 'now').mockImplementation(() => (now += milliseconds));
  return vi.spyOn(fs, 'lstatSync');
}
afterEach(() => vi.restoreAllMocks());

test('a quick disk is asked directly, and events still get their turn', async () => {
  const direct = diskTaking(0.1);
  for (let call = 0; call < 200; call++) await entryAt(path);
  expect(direct.mock.calls.length).toBeGreaterThan(190);
  expect(direct.mock.calls.length).toBeLessThan(200);
});

test('a slow disk is left to other threads', async () => {
  const direct = diskTaking(3);
  for (let call = 0; call < 100; call++) await entryAt(path);
  expect(direct.mock.calls.length).toBeLessThan(10);
});

test.each([0, 3])('the answers are the same either way (%i ms)', async (milliseconds) => {
  diskTaking(milliseconds);
  expect((await entryAt(path)).size).toBe(5);
  expect([await entryAt(join(path, 'x')), await statIfPresent(`${path}x`)]).toEqual([
    undefined,
    undefined,
  ]);
  await expect(withOpenFile(`${path}x`, vi.fn())).rejects.toMatchObject({ code: 'ENOENT' });
  const parts = await withOpenFile(path, async (descriptor, { size }) => [
    size,
    String(await readInto(descriptor, Buffer.alloc(3))),
    String(await readInto(descriptor, Buffer.alloc(3))),
  ]);
  expect(parts).toEqual([5, 'hel', 'lo']);
});
