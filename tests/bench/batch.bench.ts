import { spawnSync } from 'node:child_process';
import { linkSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { hueSaturation, mapColors } from '../reference/color';
import * as core from '../reference/core';
import { blur } from '../reference/filters';
import { rotate, window } from '../reference/geometry';
import { cliPath, temporaryFolder } from '../support/paths';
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
import { findPhotographs, writeTiledJpegs } from './support/tiled-photographs';

const { adapter } = JSON.parse(spawnSync(process.execPath, [cliPath, 'doctor', '--json']).stdout);
const FILES = Number(process.env.BENCH_FILES) || (adapter.software ? 16 : 2000);
const CORES = Number(process.env.BENCH_CORES) || availableParallelism();
/** The slow peers get only enough files for their start not to count. */
const SHARP_FILES_PER_CORE = { light: 16, heavy: 4, web: 50 };
const MOGRIFY_FILES = Math.min(FILES, 4);
/** The share of a run's files that count as its start, when that is left out. */
const WARMING = 0.1;

const magickVersion = /ImageMagick \S+/.exec(spawnSync('mogrify', ['-version']).stdout ?? '')?.[0];
const CUDA_PROBE =
  'import torch, torchvision as v; torch.cuda.init(); print(v.__version__, end="")';
const torchvision = spawnSync('python3', ['-c', CUDA_PROBE], { encoding: 'utf8' }).stdout;
const peer = (name) => join(import.meta.dirname, 'peers', name);

const photographs = await findPhotographs();
if (photographs.length === 0) console.log('Set BENCH_PHOTOS to a folder of photographs.');
const source = temporaryFolder();
const meanBytes = photographs.length > 0 ? await writeTiledJpegs(photographs, source, FILES) : 0;
const first = join(source, '0.jpg');

const drawLogo = ['-draw', `image over 24,24 0,0 '${logoPath}'`];
const MOGRIFY = {
  light: ['-flop', '-resize', '50%', '-color-matrix', '0 0 1 1 0 0 0 1 0', ...drawLogo],
  heavy: [...'-background white -rotate 7 -blur 0x8 -modulate 100,120'.split(' '), ...drawLogo],
  web: ['-resize', '1600x'],
};

/** A part of the first output, and what the references make of the same part. */
const CHECKS = {
  async light() {
    const corner = await readPixels(first, { x: 3800, y: 0, width: 200, height: 200 });
    const turned = core.colorRotate(core.shrink(core.flip(corner)), { pattern: 'all' });
    return [{ x: 0, y: 0, width: 80, height: 80 }, core.inset(turned, logo, 24, 24)];
  },
  async heavy() {
    const middle = await readPixels(first, { x: 1900, y: 1400, width: 200, height: 200 });
    const blurred = blur(rotate(middle, { angle: 7, canvas: 'keep' }), 8);
    const graded = mapColors(blurred, (color) => hueSaturation(color, { saturation: 1.2 }));
    return [{ x: 2128, y: 1693, width: 80, height: 80 }, window(graded, 60, 60, 80, 80)];
  },
  async web() {
    const corner = await readPixels(first, { x: 0, y: 0, width: 250, height: 250 });
    return [{ x: 0, y: 0, width: 80, height: 80 }, core.shrink(corner, 2.5)];
  },
};

async function expectRight(recipe, output) {
  const [rect, reference] = await CHECKS[recipe]();
  const expected = window(reference, 0, 0, rect.width, rect.height);
  const compressed = await toSharp(expected).jpeg({ quality: 85 }).toBuffer();
  const jpegError = meanDifference(await readPixels(compressed, { ...rect, x: 0, y: 0 }), expected);
  expect(meanDifference(await readPixels(output, rect), expected)).toBeLessThan(jpegError + 0.5);
}

const title = `${adapter.name}, ${CORES} cores, ${FILES} JPEGs of 12 megapixels and ${figure(meanBytes / 1e6)} MB, images a second`;
const addRow = table(
  `${title} with process start. sharp ${sharp.versions.sharp}; ${magickVersion ?? 'no ImageMagick here'}.`,
  ['Recipe', 'First run', 'Second run', 'sharp', 'Against sharp', 'mogrify', 'Against mogrify'],
);
const addCudaRow = table(`${title} with start-up left out. torchvision ${torchvision}.`, [
  'Recipe',
  'First run',
  'Second run',
  'nvJPEG',
  'Against nvJPEG',
]);

function folderOfFirst(count) {
  const folder = temporaryFolder();
  for (let at = 0; at < count; at++) linkSync(join(source, `${at}.jpg`), join(folder, `${at}.jpg`));
  return folder;
}

/** `rate` is for the whole process, and `steady` from the times at which its files appeared. */
async function measure(commandFor, { env, files = FILES, check } = {}) {
  const destination = temporaryFolder();
  const pinning = process.env.BENCH_CORES ? ['taskset', '--cpu-list', `0-${CORES - 1}`] : [];
  const [program, ...args] = [...pinning, ...commandFor(destination)];
  const { seconds } = timeProcess(program, args, env);
  const times = readdirSync(destination)
    .filter((name) => name.endsWith('.jpg'))
    .map((name) => statSync(join(destination, name)).ctimeMs)
    .sort((a, b) => a - b);
  expect(times).toHaveLength(files);
  await check?.(join(destination, '0.jpg'));
  rmSync(destination, { recursive: true });
  const warm = times.slice(Math.floor(files * WARMING));
  return { rate: files / seconds, steady: (1000 * (warm.length - 1)) / (warm.at(-1) - warm[0]) };
}

/** Drivers keep the shaders that they compile, so the first run starts with none. */
async function measureLozenge(recipe) {
  const cache = temporaryFolder();
  const options = {
    env: { LOZENGE_CACHE: cache, MESA_SHADER_CACHE_DIR: cache, __GL_SHADER_DISK_CACHE_PATH: cache },
    check: (output) => expectRight(recipe, output),
  };
  const command = (out) => [
    process.execPath,
    cliPath,
    'batch',
    source,
    '-o',
    out,
    ...RECIPES[recipe],
  ];
  return [await measure(command, options), await measure(command, options)];
}

/** The better of two concurrencies. */
async function measureSharp(recipe) {
  const files = Math.min(FILES, SHARP_FILES_PER_CORE[recipe] * CORES);
  const inputs = folderOfFirst(files);
  let best = 0;
  for (const lanes of [CORES, 2 * CORES].map(String)) {
    const script = [process.execPath, peer('sharp-batch.js')];
    const { rate } = await measure((out) => [...script, recipe, inputs, out, logoPath, lanes], {
      env: { UV_THREADPOOL_SIZE: lanes },
      files,
    });
    best = Math.max(best, rate);
  }
  return best;
}

async function measureMogrify(recipe) {
  const inputs = Array.from({ length: MOGRIFY_FILES }, (_, at) => join(source, `${at}.jpg`));
  const command = (out) => [
    'mogrify',
    '-path',
    out,
    ...MOGRIFY[recipe],
    '-quality',
    '85',
    ...inputs,
  ];
  return (await measure(command, { files: MOGRIFY_FILES })).rate;
}

const against = (ours, theirs) =>
  theirs ? [figure(theirs), `${figure(ours / theirs)}×`] : ['', ''];

test.skipIf(photographs.length === 0).each(['light', 'heavy', 'web'])('%s', async (recipe) => {
  const [cold, warm] = await measureLozenge(recipe);
  addRow(
    recipe,
    figure(cold.rate),
    figure(warm.rate),
    ...against(warm.rate, await measureSharp(recipe)),
    ...against(warm.rate, magickVersion && (await measureMogrify(recipe))),
  );
  if (!torchvision || recipe === 'heavy') return;
  const script = ['python3', peer('nvjpeg_batch.py')];
  const { steady } = await measure((out) => [...script, recipe, source, out, logoPath]);
  addCudaRow(recipe, figure(cold.steady), figure(warm.steady), ...against(warm.steady, steady));
});
