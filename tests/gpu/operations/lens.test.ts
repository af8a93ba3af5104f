import { existsSync } from 'node:fs';
import { openImage } from '@main/formats';
import { TAG } from '@main/formats/common/directories/fields';
import { knownLens } from '@main/formats/common/lenses/profile';
import { lensDataFile } from '@main/system/runtime/locations';
import { LINEAR_SRGB } from '@shared/pixels/color/color-space';
import { evaluate } from '@shared/pixels/lens-profile';
import { describe, expect, test } from 'vitest';
import { tryForLensData } from '../../../scripts/setup/lens-data';
import { fileOf } from '../../support/codecs';
import { ascii, directory, dngFile, ratios } from '../../support/dng';
import { crampedEngine, expectRender, render, sourceOf } from '../../support/gpu';
import { bytesOf, exifOf, u32 } from '../../support/metadata';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

await tryForLensData();

const [WIDTH, HEIGHT] = [60, 40];
const RADIUS = Math.hypot(WIDTH, HEIGHT) / 2;
const outward = (x, y) => [x + 0.5 - WIDTH / 2, y + 0.5 - HEIGHT / 2];
const LINEAR = { space: LINEAR_SRGB };

/** Each pixel's colour says where it is: red and blue across, and green down. */
const places = drawPixels(WIDTH, HEIGHT, 'f32', (x, y) => {
  const [across, down] = outward(x, y).map((offset) => offset + 100);
  return [across, down, across, 1];
});
const takenFrom = (pixels, x, y) => pixelAt(pixels, x, y).map((value) => value - 100);

test('with nothing to do it changes nothing', () => {
  const input = randomPixels(19, 7);
  return expectRender(input, [{ op: 'lens' }], input);
});

test('distortion and fringes take each colour from where it landed, and leave no edge empty', async () => {
  const edit = { op: 'lens', distortion: 0.5, red: 1, blue: -1 };
  const pixels = await render(sourceOf(places, LINEAR), [edit]);
  // The middles of the long sides stay where they were.
  const bent = (view, distance) => view * (1 - 0.1 * ((view * distance) / RADIUS) ** 2);
  let view = 1;
  for (let round = 0; round < 20; round++) view /= bent(view, HEIGHT / 2);
  for (const [x, y] of [
    [3, 3],
    [50, 10],
    [30, 36],
    [20, 25],
  ]) {
    const [across, down] = outward(x, y);
    const scale = bent(view, Math.hypot(across, down));
    const expected = [across * scale * 1.003, down * scale, across * scale * 0.997];
    expected.forEach((value, color) =>
      expect(takenFrom(pixels, x, y)[color]).toBeCloseTo(value, 2),
    );
  }
});

test('vignetting keeps to the middle of the photo after a crop', async () => {
  const grey = sourceOf(
    drawPixels(WIDTH, HEIGHT, 'f32', () => [0.1, 0.1, 0.1, 1]),
    LINEAR,
  );
  const crop = { op: 'crop', x: 10, y: 0, width: 50, height: 16 };
  const expected = drawPixels(50, 16, 'f32', (x, y) => {
    const gain = 1 + 3 * (Math.hypot(...outward(x + 10, y)) / RADIUS) ** 2;
    return [0.1 * gain, 0.1 * gain, 0.1 * gain, 1];
  });
  await expectRender(grey, [crop, { op: 'lens', vignetting: 1 }], expected, { tolerance: 1e-4 });
});

test('it is the same with tiny tiles', async () => {
  const input = sourceOf(randomPixels(45, 30, 'u8', { opaque: true }));
  const edits = [{ op: 'lens', distortion: -1, red: 1 }];
  const cramped = await render(input, edits, { on: crampedEngine });
  expectPixels(cramped, await render(input, edits), { tolerance: 1 });
});

test('a DNG’s own correction is made once: by the standard look, or else by the operation', async () => {
  const terms = Buffer.from(Float64Array.of(1, 0, 0, 0, 0, 0.5, 0.5).buffer).swap64();
  const opcodes = { type: 7, bytes: bytesOf(u32(1, 3, 0x01030000, 0, terms.length), terms) };
  const scene = (x, y) => 0.1 / (1 + (Math.hypot(...outward(x, y)) / RADIUS) ** 2);
  const file = dngFile({ width: WIDTH, height: HEIGHT, scene, sensorTags: { 51022: opcodes } });
  const image = await openImage(fileOf(file, 'dng'));
  const cornerOverMiddle = async (...edits) => {
    const pixels = await render(image, edits);
    return pixelAt(pixels, 3, 3)[1] / pixelAt(pixels, 30, 20)[1];
  };
  expect(await cornerOverMiddle()).toBeCloseTo(1, 2);
  expect(await cornerOverMiddle({ op: 'lens' })).toBeCloseTo(1, 2);
  expect(await cornerOverMiddle({ op: 'raw', look: 'neutral' })).toBeLessThan(0.8);
  expect(await cornerOverMiddle({ op: 'raw', look: 'neutral' }, { op: 'lens' })).toBeCloseTo(1, 2);
});

describe.skipIf(!existsSync(lensDataFile))('Lensfun’s data', () => {
  const profileOf = (make, model, lens, focal, aperture = 4) => {
    const details = directory({
      [TAG.lens]: lens && ascii(lens),
      [TAG.focalLength]: ratios(focal),
      [TAG.fNumber]: ratios(aperture),
    });
    const names = directory({ [TAG.make]: ascii(make), [TAG.model]: ascii(model) });
    return knownLens({ exif: exifOf(...names, [TAG.exif, details]) });
  };

  test.each([
    ['Canon', 'PowerShot G2', undefined, 7, true],
    ['Canon', 'Canon EOS 80D', 'EF-S18-55mm f/3.5-5.6 IS STM', 18, true],
    ['NIKON CORPORATION', 'NIKON D750', '24.0-120.0 mm f/4.0', 50, true],
    ['FUJIFILM', 'X-T3', 'XF18-55mmF2.8-4 R LM OIS', 30, true],
    ['OLYMPUS CORPORATION', 'E-M1MarkII', 'OLYMPUS M.12-40mm F2.8', 12, true],
    ['Panasonic', 'DC-G9', 'LUMIX G VARIO 12-32/F3.5-5.6', 12, true],
    // Several lenses are called this, the next is for a smaller sensor, and the last is made up.
    ['NIKON CORPORATION', 'NIKON D7000', '50.0 mm f/1.8', 50, false],
    ['SONY', 'ILCE-7M3', 'E PZ 16-50mm F3.5-5.6 OSS', 16, false],
    ['Canon', 'Canon EOS 80D', 'EF24-106mm f/4L IS USM', 24, false],
  ])('%s %s with %s at %d mm is known: %s', (make, model, lens, focal, known) => {
    expect(profileOf(make, model, lens, focal) !== undefined).toBe(known);
  });

  test('moves the middle of a long side nowhere, as its models do, and brightens less when stopped down', () => {
    const at = (focal, aperture) =>
      profileOf('Canon', 'Canon EOS 5D Mark IV', 'EF24-105mm f/4L IS USM', focal, aperture);
    const [wide, long] = [at(24), at(105)].map(({ landing }) => landing[1]);
    expect(evaluate(wide, 2 / Math.hypot(3, 2))).toBeCloseTo(1, 5);
    // It has barrel distortion at one end, and pincushion at the other.
    expect(evaluate(wide, 1)).toBeLessThan(0.99);
    expect(evaluate(long, 1)).toBeGreaterThan(1.005);
    expect(evaluate(at(24, 4).falloff, 1)).toBeLessThan(0.8 * evaluate(at(24, 11).falloff, 1));
  });
});
