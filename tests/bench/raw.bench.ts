import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dngFile, sceneOf } from '../support/dng';
import { cliPath, temporaryFolder } from '../support/paths';
import { photograph } from './support/photograph';
import { meanDifference, readPixels, timeProcess } from './support/recipes';
import { figure, table } from './support/report';
import { window } from '../reference/geometry';

const { adapter } = JSON.parse(spawnSync(process.execPath, [cliPath, 'doctor', '--json']).stdout);
const CORES = availableParallelism();
const FILES = adapter.software ? CORES : 12 * CORES;
const SIZE = { width: 6000, height: 4000 };
const peer = spawnSync('dcraw_emu').error ? 'libraw-wasm' : 'dcraw_emu';

const picture = photograph(SIZE.width, SIZE.height);
const camera = { black: 512, white: 16_383, neutral: [0.5, 1, 0.7] };
const dng = dngFile({ ...SIZE, ...camera, scene: sceneOf(picture) });
const source = temporaryFolder();
const paths = Array.from({ length: FILES }, (_, index) => join(source, `${index}.dng`));
for (const [index, path] of paths.entries()) {
  // Every file is different, so that none is served from a cache.
  dng.writeUInt16LE(index, dng.length - 2);
  writeFileSync(path, dng);
}

const addRow = table(
  `${adapter.name}, ${CORES} cores, ${FILES} uncompressed DNGs of 24 megapixels, images a second with process start. ` +
    `Lozenge writes JPEGs. ${peer} uses AHD, one process a core, and writes nothing.`,
  ['Look', 'First run', 'Lozenge', peer, `Against ${peer}`],
);

function develop(look) {
  const out = temporaryFolder();
  const flags = ['batch', source, '-o', out, '--raw-look', look];
  const { seconds } = timeProcess(process.execPath, [cliPath, ...flags]);
  expect(readdirSync(out).filter((name) => name.endsWith('.jpg'))).toHaveLength(FILES);
  return { rate: FILES / seconds, first: join(out, '0.jpg') };
}

test('raw', async () => {
  const script = join(import.meta.dirname, 'peers', 'libraw-batch.js');
  const some = paths.slice(0, 3 * CORES);
  const theirs = some.length / timeProcess(process.execPath, [script, peer, ...some]).seconds;
  for (const look of ['standard', 'neutral']) {
    // A driver keeps the shaders that it has compiled, so the first run may be slower.
    const [firstRun, ours] = [develop(look), develop(look)];
    const rates = [firstRun.rate, ours.rate, theirs].map(figure);
    addRow(look, ...rates, `${figure(ours.rate / theirs)}×`);
    if (look !== 'neutral') continue;
    const actual = await readPixels(ours.first, { x: 2900, y: 1900, width: 200, height: 200 });
    // What is left is the grain that the JPEG loses.
    expect(meanDifference(actual, window(picture, 2900, 1900, 200, 200))).toBeLessThan(3);
  }
});
