import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OPERATIONS } from '@shared/operations/registry';
import sharp from 'sharp';
import { beforeAll, expect, test } from 'vitest';
import { filesIn, lozenge, writePictures } from '../support/cli';
import { temporaryFolder } from '../support/paths';
import { readPicture } from '../support/picture-files';
import { drawPixels, pixelAt } from '../support/pictures';

const root = temporaryFolder();
const run = (line) => lozenge(root, ...line.split(' '));
const read = (name) => readPicture(join(root, name));

beforeAll(async () => {
  await writePictures(root, ['in.png', 'own.png']);
  await writePictures(root, ['recipes/logo.png'], { width: 3, height: 2 });
  const operations = [{ op: 'inset', source: 'logo.png' }];
  const outputs = [{ format: 'jpg', quality: 5 }];
  writeFileSync(join(root, 'recipes/r.json'), JSON.stringify({ version: 1, operations, outputs }));
  writeFileSync(join(root, 'broken.png'), readFileSync(join(root, 'in.png')).subarray(0, 200));
});

test('apply takes edits in the order written, with paths relative to the recipe, and makes its folder', async () => {
  const outcome = await run(
    'apply in.png -o new/folder/out.png --op flip:axis=vertical --recipe recipes/r.json --op flip',
  );
  expect(outcome).toEqual({ status: 0, stdout: '', stderr: '' });
  const [source, logo] = [await read('in.png'), await read('recipes/logo.png')];
  expect(await read('new/folder/out.png')).toEqual(
    drawPixels(24, 16, 'u8', (x, y) =>
      x > 20 && y < 2 ? pixelAt(logo, 23 - x, y) : pixelAt(source, 23 - x, 15 - y),
    ),
  );
});

test('a flag overrides the recipe’s output', async () => {
  await run('apply in.png -o rough.jpg --recipe recipes/r.json');
  await run('apply in.png -o fine.jpg --recipe recipes/r.json --quality 100');
  const size = (name) => readFileSync(join(root, name)).length;
  expect(size('fine.jpg')).toBeGreaterThan(size('rough.jpg') + 100);
});

test('apply replaces its input only when asked', async () => {
  const before = await read('own.png');
  const refusal = await run('apply own.png -o recipes/../own.png --op flip');
  expect(refusal).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--if-exists overwrite'),
  });
  await run('apply own.png -o own.png --op flip --if-exists overwrite');
  expect(pixelAt(await read('own.png'), 0, 0)).toEqual(pixelAt(before, 23, 0));
});

test('a value runs from the first frame to the last', async () => {
  await run(
    'apply in.png -o moving.webp --lossless --op inset:source=recipes/logo.png,x=0..20 --frames 3 --fps 10',
  );
  const file = readFileSync(join(root, 'moving.webp'));
  expect(await sharp(file).metadata()).toMatchObject({ pages: 3, delay: [100, 100, 100] });
  const data = await sharp(file, { pages: -1 }).ensureAlpha().raw().toBuffer();
  const corners = [0, 1, 2].map((frame) =>
    pixelAt({ width: 24, height: 48, data }, frame * 10, frame * 16),
  );
  expect(corners).toEqual(Array(3).fill(pixelAt(await read('recipes/logo.png'), 0, 0)));
});

test.each([
  ['apply in.png -o no.png --op flpi', 2, 'Did you mean "flip"?'],
  ['apply in.png -o no.png --quality 0', 2, '--quality must be a whole number from 1 to 100'],
  ['apply in.png -o no.xyz', 2, 'no.xyz'],
  ['apply in.png', 2, '--output'],
  ['aply', 2, 'Did you mean "apply"?'],
  ['batch . -o no --shard 0/2', 2, '--shard must be I/N'],
  ['batch . -o no --name ../{name}', 2, 'outside the destination'],
  ['batch . -o no --op inset:source=absent.png', 1, 'absent.png: there is no such file'],
  ['batch in.png -o no --adapter absent', 1, 'No GPU adapter matches "absent"'],
  ['apply broken.png -o no.png', 1, 'Cannot open broken.png'],
  ['apply in.png -o own.png/no.png', 1, 'own.png/no.png: part of its path is not a folder'],
  ['info absent.png', 1, 'absent.png: there is no such file'],
])('%s ends with %i and one sentence', async (line, status, message) => {
  const before = filesIn(root);
  const outcome = await run(line);
  expect(outcome).toEqual({ status, stdout: '', stderr: expect.stringContaining(message) });
  expect(outcome.stderr.trim().split('\n')).toHaveLength(1);
  expect(filesIn(root)).toEqual(before);
});

test.skipIf(process.platform !== 'linux')(
  'the editor says so when there is no display',
  async () => {
    expect(await run('in.png')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no display'),
    });
  },
);

test('info, ops and doctor print JSON, and help lists every operation', async () => {
  const json = async (line) => JSON.parse((await run(`${line} --json`)).stdout);
  expect(await json('info in.png')).toMatchObject({
    width: 24,
    height: 16,
    depth: 8,
    frames: 1,
    layers: 1,
    profile: null,
  });
  expect((await json('ops shrink')).parameters[0]).toMatchObject({ name: 'factor', default: 2 });
  expect(await json('doctor --adapter software')).toMatchObject({
    adapter: { type: 'software' },
    problems: [],
  });
  const { stdout } = await run('apply --help');
  for (const { name } of OPERATIONS) expect(stdout).toContain(`\n  ${name} `);
});
