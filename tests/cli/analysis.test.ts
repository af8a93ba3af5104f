import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { referenceHistogram } from '../reference/statistics';
import { lozenge } from '../support/cli';
import { temporaryFolder } from '../support/paths';
import { readPicture, writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const folder = temporaryFolder();
const inFolder = (name) => join(folder, name);
const run = (line) => lozenge(folder, ...line.split(' '));
const NOISE = randomPixels(20, 10);
const greys = (level) => drawPixels(20, 10, 'u8', (x, y) => [...Array(3).fill(level(x, y)), 255]);

beforeAll(async () => {
  await writePicture(inFolder('noise.png'), NOISE);
  await writePicture(
    inFolder('grey.png'),
    greys(() => 100),
  );
  await writePicture(
    inFolder('spots.png'),
    greys((x, y) => (x === 3 && y >= 8 ? 100 + y : 100)),
  );
  await writePicture(inFolder('small.png'), randomPixels(5, 4));
});

test('info --histogram counts every pixel', async () => {
  const { histogram } = JSON.parse((await run('info noise.png --json --histogram 64')).stdout);
  const expected = Object.entries(referenceHistogram(NOISE, { bins: 64 }));
  expect(histogram).toEqual(Object.fromEntries(expected.map(([name, bins]) => [name, [...bins]])));
});

describe('compare', () => {
  test('reports and draws what is past the tolerance', async () => {
    const { status, stdout } = await run(
      'compare grey.png spots.png --json --tolerance 8 --diff d.png',
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toEqual({
      ...{ match: false, tolerance: 8, largest: 9, pixels: 200, differing: 1, fraction: 0.005 },
      mean: expect.closeTo(17 / 200, 9),
      psnr: expect.closeTo(10 * Math.log10((255 ** 2 * 200) / (64 + 81)), 9),
      positions: [{ x: 3, y: 9 }],
    });
    const drawn = await readPicture(inFolder('d.png'));
    expect([pixelAt(drawn, 3, 8), pixelAt(drawn, 3, 9)]).toEqual([
      [25, 25, 25, 255],
      [151, 0, 0, 255],
    ]);
  });

  test.each([
    ['grey.png grey.png', 0, /identical/],
    [
      'grey.png spots.png --max-fraction 0.01',
      0,
      /2 pixels \(1%\)\s+First at\s+\(3, 8\), \(3, 9\)/,
    ],
    ['grey.png small.png', 1, /grey.png is 20 × 10, and small.png is 5 × 4/],
    ['grey.png spots.png --tolerance much', 2, /--tolerance must be a number from 0 to 255/],
    ['grey.png spots.png --diff spots.png', 2, /would replace spots.png/],
  ])('%s', async (line, expected, message) => {
    const { status, stdout, stderr } = await run(`compare ${line}`);
    expect([status, stdout + stderr]).toEqual([expected, expect.stringMatching(message)]);
  });
});

describe('kernels', () => {
  beforeAll(() => {
    const header = '// @param amount: i32 = 4 range -32..32\n// @reach 32\n';
    const code =
      'fn pixel(at: vec2i) -> vec4f {\n  return source(at - vec2i(params.amount, 0));\n}';
    mkdirSync(inFolder('recipes'));
    writeFileSync(inFolder('recipes/shift.wgsl'), header + code);
    writeFileSync(inFolder('broken.wgsl'), header + code.replace('source', 'sorce'));
    const operations = [{ op: 'kernel', file: 'shift.wgsl', amount: -3 }];
    writeFileSync(inFolder('recipes/r.json'), JSON.stringify({ version: 1, operations }));
  });

  test('a batch runs one that lies beside its recipe', async () => {
    expect((await run('batch noise.png -o out --recipe recipes/r.json')).status).toBe(0);
    const expected = drawPixels(20, 10, 'u8', (x, y) => {
      const color = pixelAt(NOISE, x + 3, y);
      return color[3] === 0 ? [0, 0, 0, 0] : color;
    });
    expectPixels(await readPicture(inFolder('out/noise.png')), expected);
  });

  test.each([
    [
      'batch noise.png -o no --op kernel:file=recipes/shift.wgsl,amont=1',
      2,
      /Did you mean "amount"/,
    ],
    ['apply noise.png -o no.png --op kernel:file=broken.wgsl', 1, /broken.wgsl, line 4, column 10/],
  ])('%s', async (line, status, message) => {
    expect(await run(line)).toMatchObject({ status, stderr: expect.stringMatching(message) });
  });
});

describe('stacks', () => {
  test('a folder is read in the order of its numbers, and a misfit is named', async () => {
    mkdirSync(inFolder('slices'));
    for (const number of [9, 10, 100]) {
      await writePicture(
        inFolder(`slices/z${number}.png`),
        greys(() => number),
      );
    }
    writeFileSync(inFolder('slices/notes.txt'), 'Not a slice.');
    const line = 'apply slices -o side.png --op project-stack:mode=max,yaw=90';
    expect(await run(line)).toMatchObject({ status: 0, stderr: '' });
    const expected = drawPixels(3, 10, 'u8', (x) => [...Array(3).fill([9, 10, 100][x]), 255]);
    expectPixels(await readPicture(inFolder('side.png')), expected);

    await writePicture(inFolder('slices/z50.png'), randomPixels(5, 4));
    expect((await run(line)).stderr).toMatch(/z50.png is 5 × 4 at 8 bits, but .* 20 × 10/);
  });

  test('a raw volume is read by its type, and must have its size', async () => {
    const bytes = Buffer.alloc(8);
    [-1000, -500, -900, 1550].forEach((value, index) => bytes.writeInt16BE(value, 2 * index));
    writeFileSync(inFolder('ct.raw'), bytes);
    const project = (layout) =>
      run(
        `apply ct.raw --raw ${layout} -o ct.png --depth 8 --op project-stack:mode=max,stretch=true`,
      );
    expect((await project('2x1x2:i16be')).status).toBe(0);
    expect([...(await readPicture(inFolder('ct.png'))).data]).toEqual([
      10, 10, 10, 255, 255, 255, 255, 255,
    ]);
    expect(await project('2x1x2')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('has 8 bytes'),
    });
  });
});
