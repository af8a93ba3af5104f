import { readFileSync } from 'node:fs';
import { openInput } from '@main/jobs/open/input';
import { writePsdBuffer } from 'ag-psd';
import { describe, expect, test } from 'vitest';
import { fileOf } from '../support/codecs';
import { engine, plannerFor } from '../support/gpu';
import { drawPixels, pixelAt } from '../support/pictures';
import { savePsd } from '../support/psd';

const filled = (color) => drawPixels(2, 2, 'u8', () => color);
const versionInfo = (hasRealMergedData) => ({
  hasRealMergedData,
  writerName: '',
  readerName: '',
  fileVersion: 1,
});

async function converted(path) {
  const input = await openInput(path);
  try {
    return pixelAt(await engine.read((await input.plan(plannerFor(engine), {})).at(0)), 0, 0);
  } finally {
    await input.close();
  }
}

/** One pixel with an empty layer, laid out by hand. A negative count of layers says that it has alpha. */
function onePixel(mode, samples, { alpha = false, resource } = {}) {
  const hex = (value, bytes) => value.toString(16).padStart(bytes * 2, '0');
  const sized = (data) => hex(data.length / 2, 4) + data;
  const record = `${'00'.repeat(18)}3842494d6e6f726dff000000${sized('00'.repeat(12))}`;
  const version = `3842494d04210000${sized(`0000000101${'00'.repeat(11)}0100`)}`;
  const parts = [
    `384250530001${hex(0, 6)}${hex(samples.length, 2)}${hex(1, 4)}${hex(1, 4)}0008${hex(mode, 2)}`,
    sized(''),
    sized(version + (resource ? `3842494d${hex(resource.id, 2)}0000${sized(resource.data)}` : '')),
    sized(sized((alpha ? 'ffff' : '0001') + record) + sized('')),
    `0000${samples.map((sample) => hex(sample, 1)).join('')}`,
  ];
  return fileOf(Buffer.from(parts.join(''), 'hex'), 'psd');
}

function expectNear(color, expected, tolerance) {
  const errors = color.map((value, at) => Math.abs(value - expected[at]));
  expect(Math.max(...errors), String(color)).toBeLessThanOrEqual(tolerance);
}

describe('converting a Photoshop file', () => {
  const [layer, merged] = [
    [200, 10, 10, 255],
    [10, 200, 10, 255],
  ];
  const psd = (imageResources) => ({
    ...{ width: 2, height: 2, imageResources, imageData: filled(merged) },
    children: [{ imageData: filled(layer) }],
  });

  test.each([
    ['a true merged picture', { versionInfo: versionInfo(true) }, merged],
    ['a placeholder', { versionInfo: versionInfo(false) }, layer],
    ['no word on its merged picture', {}, layer],
  ])('with %s', async (_, resources, expected) => {
    expect(await converted(savePsd('in.psd', psd(resources)))).toEqual(expected);
    expect(await converted(fileOf(writePsdBuffer(psd(resources), { psb: true }), 'psb'))).toEqual(
      expected,
    );
  });

  test('whose merged picture is missing uses the layers', async () => {
    const bytes = readFileSync(savePsd('in.psd', psd({ versionInfo: versionInfo(true) })));
    let end = 26;
    for (let section = 0; section < 3; section++) end += 4 + bytes.readUInt32BE(end);
    expect(await converted(fileOf(bytes.subarray(0, end), 'psd'))).toEqual(layer);
  });

  test('in Lab', async () => {
    // Under D50, sRGB's red is at 54.3, 80.8, 69.9.
    expectNear(await converted(onePixel(9, [138, 209, 198])), [255, 0, 0, 255], 2);
    expectNear(
      await converted(onePixel(9, [127, 128, 128, 128], { alpha: true })),
      [0, 0, 0, 128],
      1,
    );
  });

  test('in CMYK takes the white out of what is half transparent', async () => {
    const [red, green, blue] = await converted(onePixel(4, [255, 55, 55, 255]));
    const half = await converted(onePixel(4, [255, 155, 155, 255, 128], { alpha: true }));
    expectNear(half, [red, green, blue, 128], 2);
  });

  test('in duotone has the colours of its inks', async () => {
    const shades = Array.from({ length: 256 }, (_, grey) =>
      grey === 90 ? [138, 209, 198] : [grey, 128, 128],
    );
    const data = `00010001${'00'.repeat(10)}0100${Buffer.from(shades.flat()).toString('hex')}`;
    expectNear(
      await converted(onePixel(8, [90], { resource: { id: 1066, data } })),
      [255, 0, 0, 255],
      2,
    );
    expect(await converted(onePixel(8, [90]))).toEqual([90, 90, 90, 255]);
  });
});
