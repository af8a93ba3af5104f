import { sourcePicture } from '@shared/engine/picture';
import { bitMaskPicture } from '@shared/imaging/regions/bit-mask';
import { connectedFill, fillFromPoint } from '@shared/imaging/regions/connected-fill';
import { describe, expect, test } from 'vitest';
import {
  crampedEngine,
  createEngine,
  engine,
  expectRender,
  render,
  sourceOf,
} from '../support/gpu';
import { drawPixels, expectPixels, pixelAt, seededRandom } from '../support/pictures';

const WHITE = [255, 255, 255, 255];
const RED = [200, 0, 0, 255];

/** A plain flood fill over the white pixels. */
function flood(pixels, seed) {
  const { width, height } = pixels;
  const all = Array.from({ length: width * height }, (_, at) => [
    at % width,
    Math.floor(at / width),
  ]);
  const onBorder = ([x, y]) => x === 0 || y === 0 || x === width - 1 || y === height - 1;
  const waiting = seed === 'border' ? all.filter(onBorder) : [[seed.x, seed.y]];
  const reached = new Set();
  for (const [x, y] of waiting) {
    const outside = x < 0 || y < 0 || x >= width || y >= height;
    if (outside || reached.has(y * width + x) || pixelAt(pixels, x, y)[1] !== 255) continue;
    reached.add(y * width + x);
    waiting.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
  }
  return drawPixels(width, height, 'u8', (x, y) => Array(4).fill(reached.has(y * width + x) * 255));
}

async function expectFill(pixels, seed, engines = [engine, crampedEngine]) {
  for (const on of engines) {
    const fill = { seed, color: [1, 1, 1, 1], tolerance: 0 };
    const mask = await connectedFill(on, sourcePicture(sourceOf(pixels)), fill);
    expectPixels(await on.read(bitMaskPicture(mask)), flood(pixels, seed));
  }
}

/** A white corridor one pixel wide that winds from the top left corner to the middle. */
function spiral(side) {
  const pixels = drawPixels(side, side, 'u8', () => RED);
  let [x, y, dx, dy] = [0, 1, 1, 0];
  for (let turn = 0, length = side - 2; length > 0; turn++) {
    for (let step = 0; step < length; step++, x += dx, y += dy) {
      pixels.data.set(WHITE, (y * side + x) * 4);
    }
    [dx, dy] = [-dy, dx];
    length -= turn === 0 ? 1 : turn % 2 === 0 ? 2 : 0;
  }
  return pixels;
}

describe('connected fill', () => {
  // Near 0.59 white, noise falls into the most tangled regions that it can.
  test.each([
    [1, 1],
    [1, 40],
    [32, 5],
    [33, 31],
    [64, 64],
    [131, 77],
  ])('matches a flood fill on %i × %i of noise', async (width, height) => {
    const random = seededRandom(width);
    const seed = { x: width >> 1, y: height >> 1 };
    const noise = drawPixels(width, height, 'u8', (x, y) =>
      random() < 0.62 || (x === seed.x && y === seed.y) ? WHITE : RED,
    );
    await expectFill(noise, 'border');
    await expectFill(noise, seed);
  });

  test('holds with many workgroups joining runs at once', async () => {
    const random = seededRandom(3);
    const noise = drawPixels(700, 400, 'u8', () => (random() < 0.6 ? WHITE : RED));
    await expectFill(noise, 'border', [engine]);
  });

  test('follows a spiral to its end', async () => {
    const pixels = spiral(201);
    const corridor = pixels.data.filter((value, index) => index % 4 === 1 && value === 255).length;
    expect(corridor).toBeGreaterThan(19_000);
    expect(flood(pixels, 'border').data.filter(Boolean).length).toBe(corridor * 4);
    await expectFill(pixels, 'border', [engine]);
  });

  test('takes its colour from a point, and its mask serves another engine', async () => {
    const ramp = drawPixels(100, 3, 'u8', (x) => [x, 0, 0, 255]);
    const fill = { seed: { x: 40, y: 1 }, tolerance: 10 / 255 };
    const mask = await fillFromPoint(engine, sourcePicture(sourceOf(ramp)), fill);
    expectPixels(
      await createEngine().read(bitMaskPicture(mask)),
      drawPixels(100, 3, 'u8', (x) => Array(4).fill(x >= 30 && x <= 50 ? 255 : 0)),
    );
  });
});

describe('remove-background', () => {
  const op = 'remove-background';
  const within = (x, y, inset) => x >= inset && x < 40 - inset && y >= inset && y < 30 - inset;
  const CLEAR = [0, 0, 0, 0];
  const product = (x, y) => (within(x, y, 12) ? WHITE : RED);

  test('keeps a white label, and takes a noisy backdrop', async () => {
    const backdrop = (x, y) => [255 - ((x * y) % 7), 250, 255 - (x % 9), 255];
    const input = drawPixels(40, 30, 'u8', (x, y) => (within(x, y, 5) ? product : backdrop)(x, y));
    const expected = drawPixels(40, 30, 'u8', (x, y) => (within(x, y, 5) ? product(x, y) : CLEAR));
    await expectRender(input, [{ op, defringe: 0 }], expected);
  });

  test('finds the backdrop when the subject covers a corner, or takes it as given', async () => {
    const green = [0, 177, 64, 255];
    const draw = (corner, rest) => drawPixels(40, 30, 'u8', (x, y) => (x + y < 25 ? corner : rest));
    await expectRender(draw(RED, green), [{ op }], draw(RED, CLEAR));
    await expectRender(draw(RED, green), [{ op, color: 'rgb(200 0 0)' }], draw(CLEAR, green));
  });

  test('defringing turns a half-covered rim into the subject at half alpha', async () => {
    const draw = (rim, outside) =>
      drawPixels(40, 30, 'u8', (x, y) => (within(x, y, 6) ? RED : within(x, y, 5) ? rim : outside));
    const expected = draw([200, 0, 0, 128], CLEAR);
    await expectRender(draw([227, 127, 127, 255], WHITE), [{ op }], expected, { tolerance: 1 });
  });

  test('defringing fades a speck that is lighter than a nearly white backdrop', async () => {
    const input = drawPixels(40, 30, 'u8', (x, y) =>
      within(x, y, 6) ? RED : x === 5 && y === 15 ? [255, 220, 220, 255] : [246, 246, 246, 255],
    );
    const cover = Math.hypot(9, 26, 26) / Math.hypot(46, 246, 246);
    expect(pixelAt(await render(input, [{ op }]), 5, 15)[3]).toBe(Math.round(255 * cover));
  });

  test('feathers by the distance to the backdrop', async () => {
    const isBackdrop = (x, y) => Math.hypot(x - 20, y - 15) > 11;
    const input = drawPixels(40, 30, 'u8', (x, y) => (isBackdrop(x, y) ? WHITE : RED));
    const expected = drawPixels(40, 30, 'u8', (x, y) => {
      if (isBackdrop(x, y)) return CLEAR;
      let nearest = Infinity;
      for (let at = 0; at < 1200; at++) {
        const [u, v] = [at % 40, Math.floor(at / 40)];
        if (isBackdrop(u, v)) nearest = Math.min(nearest, Math.hypot(u - x, v - y));
      }
      const t = Math.min(1, nearest / 4.5);
      return [...pixelAt(input, x, y).slice(0, 3), Math.round(255 * t * t * (3 - 2 * t))];
    });
    await expectRender(input, [{ op, feather: 3.5 }], expected, { tolerance: 1 });
  });

  test('a preview shows the same cut-out', async () => {
    const input = drawPixels(40, 30, 'u8', (x, y) => (within(x, y, 6) ? product(x, y) : WHITE));
    const preview = await render(input, [{ op }], { level: 1 });
    expect([2, 3, 10].map((x) => pixelAt(preview, x, 7)[3])).toEqual([0, 255, 255]);
  });
});
