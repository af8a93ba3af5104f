import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { sourcePicture } from '@shared/engine/picture';
import { samplePixels } from '@shared/pixels/pixel-source';
import { toFormat } from '@shared/engine/to-format';
import { histogram } from '@shared/imaging/statistics/histogram';
import { beforeEach, expect, test } from 'vitest';
import * as core from '../reference/core';
import { blur } from '../reference/filters';
import { createEngine, engine, gpu, planEdits, sourceOf } from '../support/gpu';
import { expectPixels, randomPixels } from '../support/pictures';
import { gpuMilliseconds, uncached, wakeGpu } from './support/gpu-time';
import { photograph } from './support/photograph';
import { figure, medianOf, milliseconds, table } from './support/report';

const SIDE = gpu.description.software ? 2048 : 8192;
const RUNS = gpu.description.software ? 3 : 9;
const BYTES = SIDE * SIDE * 4;

const cuda = spawnSync('python3', [
  join(import.meta.dirname, 'peers', 'cuda_peers.py'),
  String(SIDE),
]);
const peers = cuda.status === 0 ? JSON.parse(cuda.stdout) : undefined;

const pixels = photograph(SIDE, SIDE);
const photo = sourceOf(pixels, { opaque: true });
const logo = randomPixels(1024, 1024);
const images = { logo: sourceOf(logo) };

const addRow = table(
  `${gpu.description.name}, ${SIDE} × ${SIDE} RGBA8, resident. ` +
    (peers ? `A copy takes ${figure(peers.copy)} ms; ${peers.versions}.` : 'No CUDA peers here.'),
  ['Work', 'ms', 'Share of copy bandwidth', 'Peer, ms', 'Speed against peer'],
);

function report(name, time, { bytes, peer }) {
  const share =
    peers && bytes ? `${Math.round((100 * (bytes / time)) / ((2 * BYTES) / peers.copy))}%` : '';
  const other = peers?.[peer];
  addRow(
    name,
    figure(time),
    share,
    other ? figure(other) : '',
    other ? `${figure(other / time)}×` : '',
  );
}

let runs = 0;
const isComputing = (label) => label !== 'copy tiles';

beforeEach(() => wakeGpu(gpu.device, 1000));

/** As an export does it: the whole picture goes to the host, band by band. */
async function timeEdits(edits) {
  const picture = toFormat((await planEdits(photo, edits, { images })).at(0), 'u8');
  const exportIt = async () => {
    let rows = 0;
    for await (const { height } of engine.bands(uncached(picture, runs++))) rows += height;
    expect(rows).toBe(picture.height);
  };
  const time = await medianOf(RUNS, () => gpuMilliseconds(gpu.device, exportIt, isComputing));
  return { picture, time };
}

const corner = (side) => ({ x: 0, y: 0, width: side, height: side });
const cornerOf = (whole, side) => samplePixels(whole, corner(side), 1);

// The references are slow, so each checks a corner that crosses a tile's edge.
const CHECKED = 272;
test.each([
  [
    { op: 'flip' },
    () => core.flip(samplePixels(pixels, { ...corner(CHECKED), x: SIDE - CHECKED }, 1)),
  ],
  [{ op: 'color-rotate' }, () => core.colorRotate(cornerOf(pixels, CHECKED))],
  [{ op: 'inset', source: 'logo', mode: 'replace' }, () => logo],
])('%o', async (edit, expected) => {
  const { picture, time } = await timeEdits([edit]);
  expectPixels(
    await engine.read(picture, { rect: corner(CHECKED) }),
    cornerOf(expected(), CHECKED),
  );
  report(edit.op, time, { bytes: 2 * BYTES, peer: edit.op });
});

test.each([
  [
    'shrink by 4, Lanczos',
    { op: 'shrink', factor: 4 },
    70,
    () => core.shrink(cornerOf(pixels, 320), 4),
  ],
  ['blur, sigma 8', { op: 'blur', sigma: 8 }, CHECKED, () => blur(cornerOf(pixels, 320), 8)],
])('%s', async (name, edit, side, expected) => {
  const { picture, time } = await timeEdits([edit]);
  expectPixels(await engine.read(picture, { rect: corner(side) }), cornerOf(expected(), side), {
    tolerance: 1,
  });
  report(name, time, { peer: edit.op });
});

test('eight per-pixel operations', async () => {
  const edits = [
    { op: 'brightness-contrast', brightness: 0.05, contrast: 0.1 },
    { op: 'levels', gamma: 1.2 },
    { op: 'hue-saturation', saturation: 1.2 },
    { op: 'color-rotate' },
    { op: 'invert' },
    { op: 'flip' },
    { op: 'grayscale' },
    { op: 'threshold' },
  ];
  const alone = [];
  for (const edit of edits) alone.push({ op: edit.op, ...(await timeEdits([edit])) });
  const [slowest] = alone.sort((a, b) => b.time - a.time);
  const { picture, time } = await timeEdits(edits);
  const unfused = createEngine({ fuse: false });
  const request = { rect: corner(CHECKED) };
  const [actual, expected] = [
    await engine.read(picture, request),
    await unfused.read(picture, request),
  ];
  unfused.destroy();
  // A value on the threshold may fall either way.
  expect(actual.data.filter((value, index) => value !== expected.data[index]).length).toBeLessThan(
    30,
  );
  report(`${slowest.op}, the slowest of eight`, slowest.time, { bytes: 2 * BYTES });
  report(`all eight: ${figure(time / slowest.time)}× the slowest`, time, { bytes: 2 * BYTES });
});

test.each([
  ['photograph', () => pixels],
  ['flat colour', () => ({ ...pixels, data: new Uint8Array(BYTES).fill(200) })],
])('histogram of a %s', async (name, make) => {
  const input = make();
  const picture = sourcePicture(input === pixels ? photo : sourceOf(input));
  let counts;
  const time = await medianOf(RUNS, () =>
    gpuMilliseconds(gpu.device, async () => (counts = await histogram(engine, picture))),
  );
  const reds = new Uint32Array(256);
  for (let index = 0; index < BYTES; index += 4) reds[input.data[index]]++;
  expect(counts.red).toEqual(reds);
  report(`histogram, ${name}`, time, { bytes: BYTES });
});

const addTransfer = table('Host array to host array', ['Transfer', 'GB/s']);

test('transfers', async () => {
  const speed = async (action) =>
    figure(BYTES / 1e6 / (await medianOf(5, () => milliseconds(action))));
  const into = { ...pixels, data: new Uint8Array(BYTES) };
  let picture;
  addTransfer('memcpy', await speed(() => into.data.set(pixels.data)));
  // The C library bypasses the cache only for very long copies, and the engine's are this short.
  const piece = 2 ** 24;
  const inPieces = () => {
    for (let at = 0; at < BYTES; at += piece)
      into.data.set(pixels.data.subarray(at, at + piece), at);
  };
  addTransfer('memcpy, 16 MiB at a time', await speed(inPieces));
  addTransfer(
    'upload',
    await speed(() => engine.prepare((picture = sourcePicture(sourceOf(pixels))))),
  );
  into.data.fill(0);
  addTransfer('readback', await speed(() => engine.read(picture, { into })));
  expect(Buffer.compare(into.data, pixels.data)).toBe(0);
  if (gpu.description.software) return;
  const joining = () => gpuMilliseconds(gpu.device, () => engine.read(picture, { into }));
  report('joining tiles into rows for the host', await medianOf(5, joining), { bytes: 2 * BYTES });
});
