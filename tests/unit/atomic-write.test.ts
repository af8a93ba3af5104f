import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  chownSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FileExistsError, writeAtomically } from '@main/system/disk/atomic-write';
import { DiskFullError } from '@main/system/disk/file-errors';
import { clearLeftovers, temporaryName } from '@main/system/disk/temporary-files';
import { beforeEach, expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../support/paths';

let folder, path;
beforeEach(() => {
  folder = temporaryFolder();
  path = join(folder, 'out.png');
});

const put = (target, text, overwrite = true) =>
  writeAtomically(target, (temporary) => writeFile(temporary, text), { overwrite });

test('a write that fails leaves the old file and nothing else', async () => {
  writeFileSync(path, 'old');
  const fillDisk = async (temporary) => {
    await writeFile(temporary, 'half');
    throw Object.assign(new Error('no space'), { code: 'ENOSPC' });
  };
  const error = await writeAtomically(path, fillDisk, { overwrite: true }).catch(
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(DiskFullError);
  expect(error.message).toBe(`Cannot write ${path}: the disk is full.`);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out.png'], 'old']);
});

test('a file that appears during the write is not replaced', async () => {
  const race = async (temporary) => {
    await writeFile(temporary, 'ours');
    await writeFile(path, 'theirs');
  };
  await expect(writeAtomically(path, race, { overwrite: false })).rejects.toThrow(FileExistsError);
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['out.png'], 'theirs']);
});

test.skipIf(process.platform === 'win32')('links and modes survive', async () => {
  const link = join(folder, 'link.png');
  symlinkSync('out.png', link);
  await put(link, 'first');
  chmodSync(path, 0o640);
  await put(link, 'second');
  expect(lstatSync(link).isSymbolicLink()).toBe(true);
  expect([statSync(path).mode & 0o777, readFileSync(path, 'utf8')]).toEqual([0o640, 'second']);
});

test('the longest name can be written', async () => {
  await put(join(folder, 'n'.repeat(255)), 'text', false);
  expect(readdirSync(folder)).toEqual(['n'.repeat(255)]);
});

test('errors name the file and the cause', async () => {
  await expect(put(join(path, 'a.png'), '')).rejects.toThrow(
    /a\.png: its folder does not exist\.$/,
  );
  writeFileSync(path, 'in the way');
  await expect(put(join(path, 'a.png'), '')).rejects.toThrow(/its path is not a folder\.$/);
  await expect(put(folder, '')).rejects.toThrow(/is a folder\.$/);
});

test.skipIf(process.getuid?.() !== 0)('a file that root replaces keeps its owner', async () => {
  writeFileSync(path, 'old');
  chownSync(path, 1234, 5678);
  await put(path, 'new');
  expect(statSync(path)).toMatchObject({ uid: 1234, gid: 5678 });
});

const endedProcess = () => spawnSync(process.execPath, ['-v']).pid;

function leave({ pid = process.pid, machine = undefined, hoursAgo = 0 }) {
  const [start, ownMachine, , end] = temporaryName().split('-');
  const name = [start, machine ?? ownMachine, pid, end].join('-');
  const seconds = Date.now() / 1000 - hoursAgo * 3600;
  writeFileSync(join(folder, name), '');
  utimesSync(join(folder, name), seconds, seconds);
  return name;
}

test('only the leftovers of runs that have ended are cleared', async () => {
  const [pid, machine] = [endedProcess(), '00000000'];
  const live = [leave({ hoursAgo: 99 }), leave({ pid, machine, hoursAgo: 5 }), 'out.png'];
  leave({ pid });
  leave({ machine, hoursAgo: 7 });
  await put(path, 'text');
  expect(readdirSync(folder).sort()).toEqual(live.sort());
});

test.skipIf(process.platform !== 'linux')('a run that nothing collected has ended', async () => {
  // The child ends once its parent has become a program that never waits for it.
  const script = '(until [ "$(cat /proc/$$/comm)" = cat ]; do :; done) & echo $!; exec cat';
  const parent = spawn('sh', ['-c', script]);
  onTestFinished(() => void parent.kill());
  const pid = Number(await once(parent.stdout, 'data'));
  await expect.poll(() => readFileSync(`/proc/${pid}/stat`, 'utf8')).toContain(') Z ');
  leave({ pid });
  await clearLeftovers(folder);
  expect(readdirSync(folder)).toEqual([]);
});
