import { toFormat } from '@shared/engine/to-format';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { engine, gpu, planEdits, sourceOf } from '../support/gpu';
import { uncached } from './support/gpu-time';
import { photograph } from './support/photograph';
import { toSharp } from './support/recipes';
import { figure, medianOf, table } from './support/report';

const pixels = photograph(2048, 1536);
const photo = sourceOf(pixels, { opaque: true });
const addRow = table(`${gpu.description.name}: processor time for the steps of the batch recipes`, [
  'Step',
  'ns an input pixel',
]);
let runs = 0;

async function report(name, action) {
  const time = await medianOf(3, async () => {
    const before = process.cpuUsage();
    await action();
    const { user, system } = process.cpuUsage(before);
    return user + system;
  });
  addRow(name, figure((1000 * time) / (pixels.width * pixels.height)));
}

test
  .runIf(gpu.description.software)
  .each([
    { op: 'flip' },
    { op: 'shrink', factor: 2 },
    { op: 'rotate', angle: 7 },
    { op: 'blur', sigma: 8 },
    { op: 'hue-saturation', saturation: 1.2 },
  ])('%o', async (edit) => {
  const picture = toFormat((await planEdits(photo, [edit])).at(0), 'u8');
  await report(edit.op, () => engine.prepare(uncached(picture, runs++)));
  expect(engine.holds(uncached(picture, runs - 1))).toBe(true);
});

test('JPEG', async () => {
  let jpeg, decoded;
  const encode = () => toSharp(pixels).removeAlpha().jpeg({ quality: 85 }).toBuffer();
  await report('JPEG, encoding', async () => (jpeg = await encode()));
  const decode = () => sharp(jpeg).ensureAlpha().raw().toBuffer();
  await report('JPEG, decoding', async () => (decoded = await decode()));
  expect(decoded).toHaveLength(pixels.data.length);
});
