import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { WorkerHost } from '@main/app/worker-host';
import { AssetStore } from '@main/storage/asset-store';
import { Log } from '@main/storage/log';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { filesIn, startLozenge, writePictures } from '../support/cli';
import { documentOf, image, step } from '../support/layers';
import { projectRoot, temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';
import { HANGING_KERNEL } from '../support/projects';

const failingGpu = pathToFileURL(join(projectRoot, 'tests', 'support', 'failing-gpu.mjs'));

async function runWithFault(fault, args) {
  const folder = temporaryFolder();
  await writePictures(folder, ['in/a.png', 'in/b.png', 'in/c.png']);
  const env = { NODE_OPTIONS: `--import=${failingGpu}`, LOZENGE_TEST_FAULT: fault };
  const outcome = await startLozenge(folder, [...args, '--op', 'flip'], { env }).ended;
  const faults = readFileSync(join(folder, 'faults.txt'), 'utf8').trim().split('\n').length;
  return { ...outcome, folder, faults };
}

async function expectFlipped(folder, input, output) {
  const source = await readPicture(join(folder, input));
  const flipped = drawPixels(24, 16, 'u8', (x, y) => pixelAt(source, 23 - x, y));
  expectPixels(await readPicture(join(folder, output)), flipped);
}

test('an export goes on through three lost devices, and says nothing of them', async () => {
  const { folder, ...outcome } = await runWithFault('lost:3', ['apply', 'in/a.png', '-o', 'a.png']);
  expect(outcome).toMatchObject({ status: 0, stderr: '', faults: 3 });
  await expectFlipped(folder, 'in/a.png', 'a.png');
});

test('a batch goes on when the GPU runs out of memory again and again', async () => {
  const { folder, status, faults } = await runWithFault('memory:3', ['batch', 'in', '-o', 'out']);
  expect([status, faults >= 3]).toEqual([0, true]);
  for (const name of ['a', 'b', 'c'])
    await expectFlipped(folder, `in/${name}.png`, `out/${name}.png`);
});

test('a GPU that never works ends in a sentence, and in no file', async () => {
  const { folder, status, stderr } = await runWithFault('memory:99', [
    'apply',
    'in/a.png',
    '-o',
    'a.png',
  ]);
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/^.*a\.png: The GPU ran out of memory\.\n$/),
  ]);
  expect(filesIn(folder)).toEqual(['faults.txt', 'in/a.png', 'in/b.png', 'in/c.png']);
});

describe('a kernel that hangs on some pixels', () => {
  async function runHanging(line) {
    const folder = temporaryFolder();
    await writePictures(folder, ['in/wide.png'], { width: 41, height: 1 });
    await writePictures(folder, ['in/narrow.png']);
    writeFileSync(join(folder, 'hang.wgsl'), HANGING_KERNEL);
    const args = [...line.split(' '), '--op', 'kernel:file=hang.wgsl'];
    // A real GPU would freeze the screen.
    const env = { LOZENGE_ADAPTER: 'software', LOZENGE_GPU_SECONDS: '4' };
    const outcome = await startLozenge(folder, args, { env }).ended;
    return { ...outcome, written: filesIn(join(folder, 'out')) };
  }

  test('ends apply with a sentence, and no file', async () => {
    expect(await runHanging('apply in/wide.png -o out/wide.png')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^in.wide.png: The GPU gave no answer in 4 seconds.*\n$/),
      written: [],
    });
  });

  test('fails an export from the editor, whose next worker exports again', async () => {
    const folder = temporaryFolder();
    await writePictures(folder, ['wide.png'], { width: 41, height: 1 });
    const [assets, log] = [
      new AssetStore(temporaryFolder()),
      new Log(join(temporaryFolder(), 'log')),
    ];
    const file = await assets.addBytes('hang.wgsl', Buffer.from(HANGING_KERNEL));
    const source = await assets.addFile(join(folder, 'wide.png'));
    vi.stubEnv('LOZENGE_GPU_SECONDS', '4');
    vi.stubEnv('LOZENGE_ADAPTER', 'software');
    const worker = new WorkerHost({ assetFolder: assets.folder, env: process.env, log });
    onTestFinished(() => worker.stop());
    const write = (steps) =>
      worker.request('saving.write', {
        document: documentOf([image(source, 0, 0, { steps })], 'layer'),
        options: {},
        path: join(folder, 'out.png'),
      });

    await expect(write([step('kernel', { file })])).rejects.toThrow('The GPU gave no answer');
    vi.unstubAllEnvs();
    await expect.poll(() => readFileSync(log.path, 'utf8')).toContain('stopped');
    expect(filesIn(folder)).toEqual(['wide.png']);
    await write([]);
    expectPixels(
      await readPicture(join(folder, 'out.png')),
      await readPicture(join(folder, 'wide.png')),
    );
  });

  test('fails only its own file in a batch, whose report gets a folder', async () => {
    expect(await runHanging('batch in -o out --report out/reports/r.csv')).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/wide.png could not be processed: the GPU gave no answer/),
      written: ['narrow.png', 'reports/r.csv'],
    });
  });
});
