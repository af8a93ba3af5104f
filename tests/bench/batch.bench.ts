import { spawnSync } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { hueSaturation, mapColors } from '../reference/color';
import * as core from '../reference/core';
import { blur } from '../reference/filters';
import { rotate, window } from '../reference/geometry';
import { cliPath, temporaryFolder } from '../support/paths';
import { photograph } from './support/photograph';
import {
  logo,
  logoPath,
  meanDifference,
  readPixels,
  RECIPES,
  timeProcess,
  toSharp,
} from './support/recipes';
import { figure, table } from './support/report';

const { adapter } = JSON.parse(spawnSync(process.execPath, [cliPath, 'doctor', '--json']).stdout);
const FILES = adapter.software ? 8 : 200;
const CORES = availableParallelism();
const magickVersion = /ImageMagick \S+/.exec(spawnSync('mogrify', ['-version']).stdout ?? '')?.[0];

const source = temporaryFolder();
const pictures = [];
for (let seed = 0; seed < 8; seed++) {
  pictures.push(
    await toSharp(photograph(4000, 3000, seed))
      .removeAlpha()
      .jpeg({ quality: 90 })
      .toBuffer(),
  );
}
for (let index = 0; index < FILES; index++) {
  // A comment makes every file different, so that none is served from a cache.
  const comment = Buffer.of(0xff, 0xfe, 0, 3, index);
  const jpeg = pictures[index % 8];
  writeFileSync(
    join(source, `${index}.jpg`),
    Buffer.concat([jpeg.subarray(0, 2), comment, jpeg.subarray(2)]),
  );
}
const first = join(source, '0.jpg');

const MOGRIFY = {
  light: ['-flop', '-resize', '50%', '-color-matrix', '0 0 1 1 0 0 0 1 0'],
  heavy: ['-background', 'white', '-rotate', '7', '-blur', '0x8', '-modulate', '100,120'],
};

/** A part of the first output, and what the references make of the same part. */
const CHECKS = {
  async light() {
    const corner = await readPixels(first, { x: 3800, y: 0, width: 200, height: 200 });
    const turned = core.colorRotate(core.shrink(core.flip(corner)), { pattern: 'all' });
    return [{ x: 0, y: 0, width: 24, height: 90 }, core.inset(turned, logo, 24, 24)];
  },
  async heavy() {
    const middle = await readPixels(first, { x: 1900, y: 1400, width: 200, height: 200 });
    const blurred = blur(rotate(middle, { angle: 7, canvas: 'keep' }), 8);
    const graded = mapColors(blurred, (color) => hueSaturation(color, { saturation: 1.2 }));
    return [{ x: 2128, y: 1693, width: 80, height: 80 }, window(graded, 60, 60, 80, 80)];
  },
};

const addRow = table(
  `${adapter.name}, ${CORES} cores, ${FILES} JPEGs of 12 megapixels, images a second with process start. ` +
    `sharp ${sharp.versions.sharp}; ${magickVersion ?? 'no ImageMagick here'}.`,
  ['Recipe', 'First run', 'Lozenge', 'sharp', 'Against sharp', 'mogrify', 'Against mogrify'],
);

function rateOf(command, argumentsFor, { env, files = FILES } = {}) {
  const destination = temporaryFolder();
  const { seconds } = timeProcess(command, argumentsFor(destination), env);
  expect(readdirSync(destination).filter((name) => name.endsWith('.jpg'))).toHaveLength(files);
  return { rate: files / seconds, destination };
}

test.each(['light', 'heavy'])('%s', async (recipe) => {
  const runOurs = () =>
    rateOf(process.execPath, (out) => [cliPath, 'batch', source, '-o', out, ...RECIPES[recipe]]);
  // A driver keeps the shaders that it has compiled, so a recipe's first run may be slower.
  const [firstRun, ours] = [runOurs(), runOurs()];
  const [rect, expected] = await CHECKS[recipe]();
  const actual = await readPixels(join(ours.destination, '0.jpg'), rect);
  // What is left is the JPEG's own error.
  expect(meanDifference(actual, window(expected, 0, 0, rect.width, rect.height))).toBeLessThan(2.5);

  const script = join(import.meta.dirname, 'peers', 'sharp-batch.js');
  const sharpRates = [CORES, 2 * CORES].map((concurrency) => {
    const argumentsFor = (out) => [script, recipe, source, out, logoPath, String(concurrency)];
    return rateOf(process.execPath, argumentsFor, {
      env: { UV_THREADPOOL_SIZE: String(concurrency) },
    }).rate;
  });
  const inputs = readdirSync(source)
    .slice(0, 8)
    .map((name) => join(source, name));
  const drawLogo = ['-draw', `image over 24,24 0,0 '${logoPath}'`, '-quality', '85'];
  const mogrify =
    magickVersion &&
    rateOf('mogrify', (out) => ['-path', out, ...MOGRIFY[recipe], ...drawLogo, ...inputs], {
      files: 8,
    }).rate;

  const against = (rate) => (rate ? [figure(rate), `${figure(ours.rate / rate)}×`] : ['', '']);
  addRow(
    recipe,
    figure(firstRun.rate),
    figure(ours.rate),
    ...against(Math.max(...sharpRates)),
    ...against(mogrify),
  );
});
