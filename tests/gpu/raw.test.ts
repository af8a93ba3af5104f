import { spawnSync } from 'node:child_process';
import { openImage } from '@main/formats';
import { longs, shorts } from '@main/formats/common/directories/fields';
import { toFormat } from '@shared/engine/to-format';
import { describe, expect, test } from 'vitest';
import { window } from '../reference/geometry';
import { decode, fileOf, meanDifference, newPath, run, shared } from '../support/codecs';
import { bytes, dngFile, PATTERNS, ratios, sceneOf, signedRatios } from '../support/dng';
import { crampedEngine, engine, planEdits, render } from '../support/gpu';
import { bytesOf, u32 } from '../support/metadata';
import { hasSharedImages } from '../support/paths';
import { drawPixels, expectPixels, pixelAt, seededRandom } from '../support/pictures';

const hasDcraw = !spawnSync('dcraw_emu').error;
const CANON = [0.6461, -0.1164, -0.0857, -0.3825, 1.1597, 0.2534, -0.0416, 0.154, 0.6039];
const SIZE = { width: 48, height: 36 };

const encoded = (light) =>
  light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055;
const linear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);
const lightAt = (pixels, x, y) =>
  pixelAt(pixels, x, y)
    .slice(0, 3)
    .map((level) => linear(level / 65535));

const open = (options, rawLook = 'neutral') =>
  openImage(fileOf(dngFile({ ...SIZE, ...options }), 'dng'), { rawLook });

/** Smooth, so that any way of filling in colours finds it, and unlike itself when turned. */
const slope = (x, y, color) => [0.5, 0.3, 0.15][color] * (1 + x / 200 + y / 90);
const drawn = (width, height, light) =>
  drawPixels(width, height, 'u16', (x, y) => [
    ...[0, 1, 2].map((color) => Math.round(65535 * encoded(light(x, y, color)))),
    65535,
  ]);
/** Of 65,535: what the edges of the slope may be off by. */
const NEAR = { tolerance: 500 };

describe('the neutral look gives the light that the sensor saw', () => {
  const camera = { scene: slope, neutral: [0.5, 1, 0.7], white: 15_000, margin: [6, 2] };

  test.each(['rggb', 'grbg', 'gbrg', 'bggr'])(
    'through %s, with a black for each site',
    async (name) => {
      const black = [500, 800, 650, 1100];
      const image = await open({
        ...camera,
        width: 47,
        height: 35,
        black,
        pattern: PATTERNS[name],
      });
      expectPixels(await render(image, []), drawn(47, 35, slope), NEAR);
    },
  );

  test.each([
    ['X-Trans', { pattern: PATTERNS.xTrans, margin: [6, 6], black: 1024 }, slope, 1500],
    ['every colour at each site', { pattern: 'linear', black: 256 }, slope, 20],
    ['no filters', { pattern: 'mono', neutral: [1] }, (x, y) => slope(x, y, 0), 20],
  ])('through %s, in a preview too', async (_, options, light, tolerance) => {
    const image = await open({ ...camera, ...options });
    expectPixels(await render(image, []), drawn(48, 36, light), { tolerance });
    const halved = drawn(24, 18, (x, y, color) => light(2 * x + 0.5, 2 * y + 0.5, color));
    expectPixels(await render(image, [], { level: 1 }), halved, { tolerance: 700 });
  });

  test('through a table that makes its readings linear, which LibRaw must unpack', async () => {
    const sensorTags = { 50712: shorts(...Array.from({ length: 4096 }, (_, level) => 2 * level)) };
    const halved = (...site) => slope(...site) / 2;
    const image = await open({ ...camera, white: 8190, black: 0, scene: halved, sensorTags });
    expectPixels(await render(image, []), drawn(48, 36, slope), NEAR);
  });

  test('through four colours', async () => {
    const cyan = [1, 2].map((row) => [0, 1, 2].map((column) => CANON[row * 3 + column] / 2));
    const image = await open({
      scene: () => 0.25,
      pattern: ['RG', 'CB'],
      neutral: [0.5, 1, 0.7, 0.9],
      matrix: [...CANON, ...cyan[0].map((value, column) => value + cyan[1][column])],
      sensorTags: { 50710: bytes([0, 1, 2, 3]) },
    });
    expect(image.sensor.colorCount).toBe(4);
    const grey = drawn(48, 36, () => 0.25);
    expectPixels(await render(image, []), grey, { tolerance: 20 });
  });

  // From a pixel of the upright picture to one of the 40 × 28 that are cropped out.
  test.each([
    [2, (x, y) => [39 - x, y]],
    [3, (x, y) => [39 - x, 27 - y]],
    [4, (x, y) => [x, 27 - y]],
    [5, (x, y) => [y, x]],
    [6, (x, y) => [y, 27 - x]],
    [7, (x, y) => [39 - y, 27 - x]],
    [8, (x, y) => [39 - y, x]],
  ])('cropped, and in orientation %i', async (orientation, place) => {
    const sensorTags = { 50719: longs(3, 5), 50720: longs(40, 28) };
    const image = await open({ ...camera, orientation, sensorTags });
    const [width, height] = orientation > 4 ? [28, 40] : [40, 28];
    for (const level of [0, 2]) {
      const side = 2 ** level;
      const expected = drawn(width / side, height / side, (x, y, color) => {
        const [across, down] = place((x + 0.5) * side - 0.5, (y + 0.5) * side - 0.5);
        return slope(across + 3, down + 5, color);
      });
      expectPixels(await render(image, [], { level }), expected, { tolerance: 250 });
    }
  });
});

test.each(['gbrg', 'xTrans'])('%s is the same with tiny tiles', async (name) => {
  const random = seededRandom(3);
  const options = { width: 29, height: 25, scene: () => random() * 1.1, orientation: 6 };
  const image = await open({ ...options, pattern: PATTERNS[name], margin: [6, 0] }, 'standard');
  for (const level of [0, 1]) {
    const cramped = await render(image, [], { on: crampedEngine, level });
    expectPixels(cramped, await render(image, [], { level }), { tolerance: 1 });
  }
});

test.each(['grbg', 'xTrans'])('%s has no seams between its blocks', async (name) => {
  const noise = (x, y) => seededRandom(x * 7919 + y * y * 31 + x * y)() * 0.8;
  const develop = async (left, top, width, height) => {
    const scene = (x, y) => noise(x + left, y + top);
    return render(await open({ width, height, scene, pattern: PATTERNS[name] }), []);
  };
  // Both kinds of sensor have a seam each way within this part.
  const [whole, part] = [await develop(0, 0, 540, 270), await develop(438, 186, 102, 84)];
  expectPixels(window(whole, 458, 206, 60, 44), window(part, 20, 20, 60, 44), { tolerance: 1 });
});

describe('light', () => {
  const camera = { neutral: [0.45, 1, 0.7], matrix: CANON };
  const ramp = (x) => 0.3 + x / 28;

  test.each(['standard', 'neutral'])(
    'beyond a full green site is white in the %s look, and can be brought back as grey',
    async (look) => {
      const image = await open({ ...camera, scene: ramp }, look);
      expect(Math.min(...pixelAt(await render(image, []), 30, 18))).toBeGreaterThan(65_000);
      const darker = await render(image, [{ op: 'exposure', stops: -2 }]);
      const greys = [16, 22, 28, 34, 40].map((x) => lightAt(darker, x, 18));
      for (const [index, [red, green, blue]] of greys.entries()) {
        expect(Math.max(red, blue, green) / Math.min(red, blue, green)).toBeLessThan(1.08);
        expect(green).toBeGreaterThan(1.03 * (greys[index - 1]?.[1] ?? 0));
      }
    },
  );

  test('is middle grey at a tenth of full, after the file’s baseline exposure', async () => {
    const tags = { 50730: signedRatios(1) };
    const pixels = await render(await open({ ...camera, scene: () => 0.05, tags }, 'standard'), []);
    for (const light of lightAt(pixels, 20, 20)) expect(light).toBeCloseTo(0.18, 3);
  });

  test('is balanced in kelvin, wherever the step stands', async () => {
    // The camera's response to CIE's lamp A, under which its setting for daylight was wrong.
    const lamp = [0, 3, 6].map((at) => CANON[at] * 1.0985 + CANON[at + 1] + CANON[at + 2] * 0.3558);
    const scene = (x, y, color) => (0.2 * lamp[color]) / camera.neutral[color];
    const image = await open({ ...camera, scene });
    const [red, , blue] = lightAt(await render(image, []), 20, 20);
    expect(red / blue).toBeGreaterThan(2);
    const edits = [{ op: 'flip' }, { op: 'raw', temperature: 2856, tint: 0 }];
    for (const light of lightAt(await render(image, edits), 20, 20))
      expect(light).toBeCloseTo(0.2 * lamp[1], 2);
  });

  test('is evened out by a phone’s gain maps', async () => {
    const doubles = (...values) => Buffer.from(Float64Array.from(values).buffer).swap64();
    const floats = (...values) => Buffer.from(Float32Array.from(values).buffer).swap32();
    const rightGains = [2, 1.5, 1.5, 1.2];
    const maps = rightGains.map((gain, site) => {
      const head = u32(site >> 1, site & 1, 36, 48, 0, 1, 2, 2, 2, 2);
      const data = bytesOf(head, doubles(1, 1, 0, 0), u32(1), floats(1, gain, 1, gain));
      return bytesOf(u32(9, 0x01030000, 1, data.length), data);
    });
    const scene = (x, y, color) => 0.1 / (1 + (([2, 1.5, 1.2][color] - 1) * (x + 0.5)) / 48);
    const sensorTags = { 51009: { type: 7, bytes: bytesOf(u32(4), ...maps) } };
    const image = await open({ scene, sensorTags, orientation: 6 }, 'standard');
    const grey = drawn(36, 48, () => 0.18);
    expectPixels(await render(image, []), grey, NEAR);
  });

  test('is stretched where sites are not square', async () => {
    const sensorTags = { 50718: ratios(2, 1), 50711: shorts(1) };
    const pixels = await render(await open({ scene: slope, sensorTags }), []);
    const stretched = drawn(96, 36, (x, y, color) => slope(x / 2 - 0.25, y, color));
    expectPixels(pixels, stretched, NEAR);
  });
});

describe.skipIf(!hasSharedImages)('on real pictures', () => {
  // LibRaw's AHD and Markesteijn, on the same mosaics of the stored values.
  test.each([
    ['rggb', { '05': 34.7, 19: 37.4 }, 2.5],
    ['xTrans', { 19: 36.3 }, 2],
  ])('demosaicing %s beats LibRaw', async (name, others, margin) => {
    for (const [number, other] of Object.entries(others)) {
      const { pixels: original } = await decode(shared(`kodak/${number}.png`));
      const { width, height } = original;
      const scene = sceneOf(original, (value) => value);
      const pixels = await render(
        await open({ width, height, scene, pattern: PATTERNS[name] }),
        [],
      );
      let squares = 0;
      for (let y = 10; y < height - 10; y++) {
        for (let x = 10; x < width - 10; x++)
          lightAt(pixels, x, y).forEach(
            (one, color) => (squares += (one - scene(x, y, color)) ** 2),
          );
      }
      const psnr = -10 * Math.log10(squares / (3 * (width - 20) * (height - 20)));
      expect(psnr).toBeGreaterThan(other + margin);
    }
  });

  test.skipIf(!hasDcraw).each(['canon-g2.crw', 'colorchart.dng'])(
    'the neutral look of %s agrees with dcraw_emu',
    async (name) => {
      const [path, theirs] = [shared(`raw/${name}`), newPath('tif')];
      run('dcraw_emu', ...'-w -W -c 0 -h -T -g 2.4 12.92 -Z'.split(' '), theirs, path);
      const plan = await planEdits(await openImage(path, { rawLook: 'neutral' }), []);
      const ours = await engine.read(toFormat(plan.at(1), 'u8'));
      expect(meanDifference(ours, (await decode(theirs)).pixels)).toBeLessThan(1);
    },
  );
});
