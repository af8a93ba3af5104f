import { execFileSync } from 'node:child_process';
import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { findSwiftShader } from '@main/system/runtime/locations';
import { describe, expect, test } from 'vitest';
import { batch, filesIn, namesIn, startLozenge, writePictures } from '../support/cli';
import { projectRoot, temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { pixelAt } from '../support/pictures';

const FAULTS = JSON.stringify(join(projectRoot, 'tests/support/batch-faults.cjs'));

async function start(names, ...flags) {
  const root = temporaryFolder();
  const at = (name) => join(root, name);
  await writePictures(at('in'), names);
  const env = { NODE_OPTIONS: `--require ${FAULTS}`, CHILD_LIST: at('children') };
  const args = ['batch', 'in', '--json', '--op', 'flip', ...flags];
  return { root, at, ...startLozenge(root, args, { env }) };
}

const visibleIn = (folder) =>
  (existsSync(folder) ? readdirSync(folder) : []).filter((name) => name[0] !== '.').sort();

test('a file that crashes its process, or loses the device, fails alone', async () => {
  const { at, ended } = await start(
    ['a.png', 'crash.png', 'd.png', 'lose-device.png', 'm.png', 'n.png'],
    '-o',
    'out',
  );
  const { status, stdout } = await ended;
  const failures = JSON.parse(stdout).files.filter((file) => file.status === 'failed');
  expect(failures.map(({ message }) => message)).toEqual([
    expect.stringMatching(/crash\.png could not be processed: the process crashed/),
    expect.stringMatching(/lose-device\.png could not be processed: the GPU/),
  ]);
  expect([status, namesIn(at('out'))]).toEqual([1, ['a.png', 'd.png', 'm.png', 'n.png']]);
});

test.runIf(findSwiftShader())(
  'a driver that crashes as it opens gives way to the bundled one',
  async () => {
    const root = temporaryFolder();
    await writePictures(join(root, 'in'), ['a.png', 'b.png']);
    const env = { NODE_OPTIONS: `--require ${FAULTS}`, DRIVER_CRASHES: '1', LOZENGE_ADAPTER: '' };
    const { ended } = startLozenge(root, ['batch', 'in', '-o', 'out', '--op', 'flip'], { env });
    expect([(await ended).status, visibleIn(join(root, 'out'))]).toEqual([0, ['a.png', 'b.png']]);
  },
);

test('a full disk stops the run with one message', async () => {
  const { at, ended } = await start(
    ['a.png', 'fill-disk.png', 'x.png', 'y.png', 'z.png'],
    '-o',
    'out',
    '--jobs',
    '1',
  );
  const { status, stdout, stderr } = await ended;
  expect(stderr.match(/Cannot write out.*\.png: the disk is full/g)).toHaveLength(1);
  const { done, failed, cancelled } = JSON.parse(stdout);
  expect([status, failed, cancelled > 0, namesIn(at('out')).length]).toEqual([1, 0, true, done]);
});

describe.skipIf(process.platform === 'win32')('a signal', () => {
  function isRunning(pid) {
    try {
      if (process.platform === 'linux')
        return !readFileSync(`/proc/${pid}/stat`, 'utf8').includes(') Z ');
      return execFileSync('ps', ['-p', pid]).length > 0;
    } catch {
      return false;
    }
  }

  test('kill -9 leaves whole files and no process, and the same command finishes and tidies', async () => {
    const { root, at, child, ended } = await start(['a.png', 'b.png', 'hang.png'], '-o', 'out');
    await expect.poll(() => visibleIn(at('out'))).toEqual(['a.png', 'b.png']);
    child.kill('SIGKILL');
    await ended;
    const children = readFileSync(at('children'), 'utf8').trim().split('\n');
    await expect.poll(() => children.filter(isRunning)).toEqual([]);
    expect(namesIn(at('out'))).toHaveLength(3);
    expect(await readPicture(at('out/b.png'))).toMatchObject({ width: 24 });

    expect(await batch(root, 'in', '-o', 'out', '--op', 'flip')).toMatchObject({
      done: 1,
      skipped: 2,
    });
    expect(namesIn(at('out'))).toEqual(['a.png', 'b.png', 'hang.png']);
  });

  test('kill -9 in place is finished by the same command, from another cache folder', async () => {
    const flags = ['-o', 'in', '--if-exists', 'overwrite'];
    const root = temporaryFolder();
    const at = (name) => join(root, 'in', name);
    await writePictures(at(''), ['a.png', 'hang.png']);
    const before = [await readPicture(at('a.png')), await readPicture(at('hang.png'))];
    const bytes = readFileSync(at('a.png'));
    const env = { NODE_OPTIONS: `--require ${FAULTS}`, LOZENGE_CACHE: temporaryFolder() };
    const { child, ended } = startLozenge(root, ['batch', 'in', '--op', 'flip', ...flags], { env });
    await expect.poll(() => bytes.equals(readFileSync(at('a.png')))).toBe(false);
    child.kill('SIGKILL');
    await ended;

    const finishing = await batch(root, 'in', '--op', 'flip', ...flags);
    expect(finishing).toMatchObject({ status: 0, done: 1, skipped: 1 });
    expect(readdirSync(at('')).sort()).toEqual(['a.png', 'hang.png']);
    const after = [await readPicture(at('a.png')), await readPicture(at('hang.png'))];
    expect(after.map((picture) => pixelAt(picture, 0, 0))).toEqual(
      before.map((picture) => pixelAt(picture, 23, 0)),
    );
  });

  test('Ctrl+C does not wait for the file in hand, and still reports', async () => {
    const { at, child, ended } = await start(['a.png', 'hang.png'], '-o', 'out');
    await expect.poll(() => visibleIn(at('out'))).toEqual(['a.png']);
    child.kill('SIGINT');
    const { status, stdout } = await ended;
    expect([status, namesIn(at('out'))]).toEqual([130, ['a.png']]);
    expect(JSON.parse(stdout)).toMatchObject({ done: 1, cancelled: 1 });
  });

  test('ends a watch, which waited for a whole file and never took an output for an input', async () => {
    const { root, at, child, output, ended } = await start(
      ['a.png'],
      '-o',
      'in',
      '--watch',
      '--name',
      '{name}-{index}',
    );
    await expect.poll(() => visibleIn(at('in'))).toContain('a-1.png');
    await writePictures(root, ['b.png', 'c.png']);
    const bytes = readFileSync(at('b.png'));
    writeFileSync(at('in/b.png'), bytes.subarray(0, 300));
    await expect.poll(() => output.stderr).toContain('b.png');
    expect(visibleIn(at('in'))).not.toContain('b-2.png');
    appendFileSync(at('in/b.png'), bytes.subarray(300));
    await expect.poll(() => visibleIn(at('in'))).toContain('b-2.png');
    renameSync(at('c.png'), at('in/c.png'));
    await expect.poll(() => visibleIn(at('in'))).toContain('c-3.png');

    child.kill('SIGINT');
    const { status, stdout } = await ended;
    expect({ status, ...JSON.parse(stdout) }).toMatchObject({ status: 0, done: 3, failed: 0 });
    expect(filesIn(at('in'))).toEqual(['a-1.png', 'a.png', 'b-2.png', 'b.png', 'c-3.png', 'c.png']);
  });
});
