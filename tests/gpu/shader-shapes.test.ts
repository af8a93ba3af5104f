// Shaders and copies take one shape for a GPU and another for a CPU. Both run on either adapter.
import { sourcePicture } from '@shared/engine/picture';
import { samplePixels } from '@shared/pixels/pixel-source';
import { afterAll, describe, onTestFinished, test } from 'vitest';
import * as reference from '../reference/core';
import { blur } from '../reference/filters';
import { createEngine, gpu, render, sourceOf } from '../support/gpu';
import { expectPixels, randomPixels } from '../support/pictures';

describe.each([
  ['a GPU', false],
  ['a CPU', true],
])('shaped for %s', (_, software) => {
  const on = createEngine({ software, tileSize: 16, budget: 1 << 20 });
  afterAll(() => on.destroy());

  // Only a width that is a multiple of four lets a mirror read whole units.
  test.each([36, 37, 38])('mirrors are exact at a width of %i', async (width) => {
    const input = randomPixels(width, 19);
    const turned = reference.colorRotate(reference.flip(input), { width: 6 });
    const edits = [{ op: 'flip' }, { op: 'color-rotate', width: 6 }];
    expectPixels(await render(input, edits, { on }), turned);
    expectPixels(
      await render(input, [...edits, { op: 'flip', axis: 'both' }], { on }),
      reference.flip(turned, 'both'),
    );
  });

  test.each([36, 37])('a mirrored picture %i wide is shrunk', async (width) => {
    const input = randomPixels(width, 41);
    const edits = [
      { op: 'flip', axis: 'both' },
      { op: 'shrink', factor: 1.7 },
    ];
    const expected = reference.shrink(reference.flip(input, 'both'), 1.7);
    expectPixels(await render(input, edits, { on }), expected, { tolerance: 1 });
  });

  test('a wide blur goes to a coarse grid and back', async () => {
    const input = randomPixels(45, 38, 'u8', { opaque: true });
    const actual = await render(input, [{ op: 'blur', sigma: 6 }], { on });
    expectPixels(actual, blur(input, 6), { tolerance: 1 });
  });

  test('part of a picture is painted to its place in a texture', async () => {
    const { device } = gpu;
    const input = randomPixels(90, 40);
    const [rect, origin] = [
      { x: 13, y: 7, width: 61, height: 30 },
      { x: 10, y: 5 },
    ];
    const { COPY_SRC, COPY_DST } = GPUTextureUsage;
    const size = { width: 64, height: 32 };
    const texture = device.createTexture({
      size,
      format: 'rgba8unorm',
      usage: COPY_SRC | COPY_DST,
    });
    // A texture takes no narrower tiles than these.
    const painter = createEngine({ software, tileSize: 64 });
    onTestFinished(() => painter.destroy());
    await painter.paint(sourcePicture(sourceOf(input)), texture, origin, { rect });

    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ size: 256 * size.height, usage });
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 256 }, size);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ);
    const painted = { ...size, format: 'u8', data: new Uint8Array(buffer.getMappedRange()) };
    expectPixels(samplePixels(painted, { ...rect, x: 3, y: 2 }, 1), samplePixels(input, rect, 1));
  });
});
