import { SRGB } from '@shared/pixels/color/color-space';
import { centred, fit } from '@shared/view/camera';
import { compileViewAhead } from '@shared/view/compile-ahead';
import { thumbnail } from '@shared/view/display';
import { DEFAULT_STYLE } from '@shared/view/presenter';
import { Viewer } from '@shared/view/viewer';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as reference from '../reference/core';
import { createEngine, engine, gpu, planEdits, sourceOf } from '../support/gpu';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const VIEW = { width: 128, height: 96 };

function openViewer(on = engine) {
  const { device } = gpu;
  const target = device.createTexture({
    size: [VIEW.width, VIEW.height],
    format: 'rgba8unorm',
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  let state;
  const errors = [];
  const viewer = new Viewer(on, {
    space: SRGB,
    target: () => target,
    requestFrame: (draw) => setTimeout(draw),
    onState: (next) => (state = next),
    onError: (error) => errors.push(error),
  });
  viewer.setStyle({ ...DEFAULT_STYLE, surround: [0, 0, 1] });
  onTestFinished(() => viewer.destroy());

  async function screenAtRest() {
    await expect.poll(() => state, { interval: 10 }).toBe('at-rest');
    const bytesPerRow = VIEW.width * 4;
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: bytesPerRow * VIEW.height, usage });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture: target }, { buffer, bytesPerRow }, VIEW);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    return { ...VIEW, format: 'u8', data: new Uint8Array(buffer.getMappedRange()).slice() };
  }
  return { viewer, errors, screenAtRest };
}

async function screenOf(plan, camera) {
  const { viewer, errors, screenAtRest } = openViewer();
  viewer.look(camera, VIEW);
  await viewer.show(plan);
  const screen = await screenAtRest();
  expect(errors).toEqual([]);
  return screen;
}

const opaque = (pixels) => sourceOf(pixels, { opaque: true });
const board = (width, height) =>
  drawPixels(width, height, 'u8', (x, y) => ((x + y) % 2 ? [255, 255, 255, 255] : [0, 0, 0, 255]));

test.each([1, 3])('zoom %i shows the exact pixels, with no readback', async (zoom) => {
  const input = randomPixels(600, 300, 'u8', { opaque: true });
  const flipped = reference.flip(input);
  const before = engine.counts.tilesReadBack;
  const plan = await planEdits(opaque(input), [{ op: 'flip' }]);
  const screen = await screenOf(plan, { zoom, x: -240 * zoom, y: 6 });
  const expected = drawPixels(VIEW.width, VIEW.height, 'u8', (x, y) =>
    y < 6
      ? [0, 0, 255, 255]
      : pixelAt(flipped, 240 + Math.floor(x / zoom), Math.floor((y - 6) / zoom)),
  );
  expectPixels(screen, expected);
  expect(engine.counts.tilesReadBack).toBe(before);
});

test.each([0.93, 0.7, 0.5, 0.31, 0.11])(
  'a checkerboard is an even grey at zoom %d',
  async (zoom) => {
    const plan = await planEdits(opaque(board(1300, 1000)), []);
    const { data } = await screenOf(plan, centred(plan, VIEW, zoom));
    const worst = data.reduce(
      (most, value, index) => (index % 4 < 3 ? Math.max(most, Math.abs(value - 188)) : most),
      0,
    );
    expect(worst).toBeLessThanOrEqual(2);
  },
);

test('at rest, a zoomed-out view is the full-size result reduced', async () => {
  const red = drawPixels(512, 384, 'u8', () => [255, 0, 0, 255]);
  const values = { width: 4, height: 4 };
  const plan = await planEdits(opaque(red), [{ op: 'color-rotate', ...values }]);
  const expected = reference.shrink(reference.colorRotate(red, values), 4, 'box');
  expectPixels(await screenOf(plan, fit(plan, VIEW)), expected, { tolerance: 1 });
});

test('transparency is blended over the checkerboard', async () => {
  const plan = await planEdits(
    drawPixels(32, 32, 'u8', (x) => [255, 0, 0, x < 16 ? 0 : 128]),
    [],
  );
  const screen = await screenOf(plan, { zoom: 1, x: 0, y: 0 });
  expect([0, 8, 16, 24].map((x) => pixelAt(screen, x, 0))).toEqual([
    [255, 255, 255, 255],
    [204, 204, 204, 255],
    [255, 127, 127, 255],
    [230, 102, 102, 255],
  ]);
});

test('a drag ends on its last plan, and going back is served from the cache', async () => {
  const { viewer, screenAtRest } = openViewer();
  const input = randomPixels(VIEW.width, VIEW.height, 'u8', { opaque: true });
  const source = opaque(input);
  const planFor = (width) => planEdits(source, [{ op: 'color-rotate', width }]);
  viewer.look({ zoom: 1, x: 0, y: 0 }, VIEW);
  await viewer.show(await planFor(4));
  await screenAtRest();
  for (const width of [5, 6, 7]) void viewer.show(await planFor(width), { moving: true });
  expectPixels(await screenAtRest(), reference.colorRotate(input, { width: 7 }));

  const before = engine.counts.dispatches;
  await viewer.show(await planFor(4));
  expectPixels(await screenAtRest(), reference.colorRotate(input, { width: 4 }));
  expect(engine.counts.dispatches).toBe(before);
});

test('a source that fails is reported, and the last good picture stays', async () => {
  const { viewer, errors, screenAtRest } = openViewer();
  const input = randomPixels(VIEW.width, VIEW.height, 'u8', { opaque: true });
  viewer.look({ zoom: 1, x: 0, y: 0 }, VIEW);
  await viewer.show(await planEdits(opaque(input), []));
  const broken = { ...sourceOf(input), read: () => Promise.reject(new Error('gone')) };
  await viewer.show(await planEdits(broken, []));
  expectPixels(await screenAtRest(), input);
  expect(errors.map((error) => error.message)).toEqual(['gone']);
});

test('a photograph is shown with the shaders that were compiled ahead', async () => {
  const on = createEngine({ software: false, budget: 2 ** 24 });
  onTestFinished(() => on.destroy());
  await compileViewAhead(on, SRGB, 'rgba8unorm');
  const compiled = vi.spyOn(Object.getPrototypeOf(gpu.device), 'createShaderModule');
  onTestFinished(() => compiled.mockRestore());
  const { viewer, screenAtRest } = openViewer(on);
  const plan = await planEdits(opaque(board(1100, 700)), [], { on });
  viewer.look(fit(plan, VIEW), VIEW);
  await viewer.show(plan);
  expect(pixelAt(await screenAtRest(), 64, 48)[0]).toBeCloseTo(188, -1);
  expect(compiled).not.toHaveBeenCalled();
});

test('a thumbnail keeps the shape and the light', async () => {
  const small = await engine.read(thumbnail(await planEdits(board(400, 200), []), 40));
  expectPixels(
    small,
    drawPixels(40, 20, 'u8', () => [188, 188, 188, 255]),
    { tolerance: 1 },
  );
});
