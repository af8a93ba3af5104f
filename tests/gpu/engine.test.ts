import { openGpu } from '@main/system/gpu/open-gpu';
import { Engine } from '@shared/engine/engine';
import { pass, sourcePicture } from '@shared/engine/picture';
import { ShaderError } from '@shared/engine/pipelines';
import { GpuError } from '@shared/base/errors';
import { SRGB } from '@shared/pixels/color/color-space';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as reference from '../reference/core';
import {
  crampedEngine,
  createEngine,
  engine,
  gpu,
  planEdits,
  render,
  sourceOf,
} from '../support/gpu';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

function ownEngine(options) {
  const own = createEngine(options);
  onTestFinished(() => own.destroy());
  return own;
}

const movingEdit = fc.oneof(
  fc.record({ op: fc.constant('flip'), axis: fc.constantFrom('horizontal', 'vertical', 'both') }),
  fc.record({ op: fc.constant('color-rotate'), width: fc.integer({ min: 2, max: 20 }) }),
  fc.record({
    op: fc.constant('shrink'),
    filter: fc.constant('pick'),
    factor: fc.constantFrom(1, 1.25, 2),
  }),
);

test('any stack of moving operations is exact, fused or not', async () => {
  const apply = (pixels, edit) => {
    if (edit.op === 'flip') return reference.flip(pixels, edit.axis);
    if (edit.op === 'shrink') return reference.shrink(pixels, edit.factor, 'pick');
    return reference.colorRotate(pixels, edit);
  };
  const fusedTiny = ownEngine({ tileSize: 4, budget: 4096 });
  const side = fc.integer({ min: 1, max: 50 });
  await fc.assert(
    fc.asyncProperty(
      side,
      side,
      fc.array(movingEdit, { minLength: 1, maxLength: 5 }),
      async (width, height, edits) => {
        const input = randomPixels(width, height, width % 2 ? 'u8' : 'u16', { seed: height });
        for (const on of [fusedTiny, crampedEngine]) {
          expectPixels(await render(input, edits, { on }), edits.reduce(apply, input));
        }
      },
    ),
    { seed: 7, numRuns: 12 },
  );
});

test('computed results do not depend on tiles, the cache or fusion', async () => {
  const input = randomPixels(300, 70, 'u8', { opaque: true });
  const images = { logo: randomPixels(30, 20, 'u8', { seed: 3 }) };
  const edits = [
    { op: 'flip' },
    { op: 'shrink', factor: 1.7 },
    { op: 'color-rotate' },
    { op: 'inset', source: 'logo', x: 50, y: 9, scale: 1.4, opacity: 0.6 },
  ];
  const usual = await render(input, edits, { images });
  for (const on of [crampedEngine, ownEngine({ tileSize: 32, budget: 1 })]) {
    expectPixels(await render(input, edits, { images, on }), usual);
  }
});

test('a stack longer than one shader holds still runs', async () => {
  const input = randomPixels(9, 7);
  expectPixels(await render(input, Array(31).fill({ op: 'flip' })), reference.flip(input));
});

test('neighbouring passes run as one dispatch', async () => {
  const before = engine.counts.dispatches;
  await render(randomPixels(300, 300), [
    { op: 'flip' },
    { op: 'color-rotate' },
    { op: 'flip', axis: 'vertical' },
  ]);
  expect(engine.counts.dispatches - before).toBe(1);
});

test.each([2, 40, 600])(
  'shrinking by %i stays within a budget far smaller than the picture',
  async (factor) => {
    const budget = 256 * 1024;
    const on = ownEngine({ tileSize: 16, budget });
    const input = drawPixels(600, 600, 'u8', () => [10, 120, 250, 255]);
    const result = await render(input, [{ op: 'shrink', factor }], { on });
    expectPixels(
      result,
      drawPixels(600 / factor, 600 / factor, 'u8', () => [10, 120, 250, 255]),
    );
    expect(on.memory).toBeLessThanOrEqual(budget);
  },
);

test('a request uploads only the tiles that it needs', async () => {
  const on = ownEngine({ tileSize: 16 });
  const input = randomPixels(160, 160);
  const plan = await planEdits(input, [{ op: 'flip' }], { on });
  const part = await on.read(plan.at(0), { rect: { x: 17, y: 18, width: 3, height: 2 } });
  expectPixels(
    part,
    drawPixels(3, 2, 'u8', (x, y) => pixelAt(input, 142 - x, 18 + y)),
  );
  expect(on.counts.tilesUploaded).toBe(1);
});

test('a source stays in the cache while more than the budget is computed from it', async () => {
  const on = ownEngine({ tileSize: 16, budget: 256 * 1024 });
  const source = sourceOf(randomPixels(112, 112, 'u8', { opaque: true }));
  for (const sigma of [1, 1.2, 1.4]) await render(source, [{ op: 'blur', sigma }], { on });
  expect(on.counts.tilesComputed).toBeGreaterThan(4 * 256);
  expect(on.counts.tilesUploaded).toBe(7 * 7);
});

test('every sink takes the same turns, however its pixels travel', async () => {
  const on = ownEngine({ turnPixels: 2 ** 24, sliceWork: 2 ** 30 });
  const code = 'fn pixel(at: vec2i) -> vec4f { return vec4f(f32(at.y % 256) / 255); }';
  const traits = { size: { width: 7000, height: 600 }, depth: 'u8', space: SRGB };
  const sinks = {
    prepare: (picture) => on.prepare(picture),
    read: async (picture) => expect(pixelAt(await on.read(picture), 9, 599)[0]).toBe(87),
    async bands(picture) {
      const tops = [];
      for await (const { top } of on.bands(picture)) tops.push(top);
      expect(tops).toEqual([0, 512]);
    },
  };
  for (const [name, take] of Object.entries(sinks)) {
    const before = on.counts.dispatches;
    await take({ ...pass({ kernel: { code }, inputs: {}, result: 'u8', ...traits }), key: name });
    expect(on.counts.dispatches - before, name).toBe(1);
  }
});

test('bands cover the picture in order', async () => {
  const input = randomPixels(40, 50, 'u16');
  const plan = await planEdits(input, [{ op: 'flip', axis: 'vertical' }]);
  const [tops, values] = [[], []];
  for await (const band of ownEngine({ tileSize: 8, turnPixels: 800 }).bands(plan.at(0))) {
    tops.push(band.top);
    values.push(...band.data);
  }
  expect(tops).toEqual([0, 20, 40]);
  expect(values).toEqual([...reference.flip(input, 'vertical').data]);
});

test('requests that overlap each get their own pixels', async () => {
  const inputs = [1, 2, 3, 4].map((seed) => randomPixels(60, 40, 'u8', { seed }));
  const results = await Promise.all(
    inputs.map((input) => render(input, [{ op: 'flip' }], { on: crampedEngine })),
  );
  results.forEach((result, index) => expectPixels(result, reference.flip(inputs[index])));
});

test('a cancelled request leaves no half-made tile in the cache', async () => {
  const on = ownEngine({ tileSize: 16, budget: 16 * 1024 });
  const input = randomPixels(200, 200, 'u8', { opaque: true });
  const controller = new AbortController();
  const whole = sourceOf(input);
  let reads = 0;
  const source = {
    ...whole,
    read: (request) => (++reads === 3 && controller.abort(), whole.read(request)),
  };
  const picture = (
    await planEdits(source, [{ op: 'shrink', factor: 20, filter: 'pick' }], { on })
  ).at(0);
  await expect(on.read(picture, { signal: controller.signal })).rejects.toMatchObject({
    name: 'AbortError',
  });
  expectPixels(await on.read(picture), reference.shrink(input, 20, 'pick'));
});

describe('failures', () => {
  test('a kernel that does not compile names its own line, and the engine goes on', async () => {
    const input = randomPixels(4, 4);
    const source = sourcePicture(sourceOf(input));
    const code = 'fn pixel(at: vec2i) -> vec4f {\n  return missing(at);\n}';
    const error = await engine
      .read(pass({ kernel: { code }, inputs: { source }, result: 'moved' }))
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(ShaderError);
    expect(error.messages[0]).toMatchObject({ line: 2, text: expect.stringContaining('missing') });
    expectPixels(await engine.read(source), input);
  });

  test('a lost device is an error, never blank pixels, and a new engine repeats the work', async () => {
    const doomed = await openGpu();
    const on = new Engine(doomed.device, { software: gpu.description.software });
    const input = randomPixels(20, 20);
    const picture = (await planEdits(input, [{ op: 'flip' }], { on })).at(0);
    doomed.close();
    await expect(on.read(picture)).rejects.toBeInstanceOf(GpuError);
    expectPixels(await engine.read(picture), reference.flip(input));
  });

  test('a result past the size limit is refused before any work', async () => {
    const images = { logo: randomPixels(400, 400) };
    const edits = [{ op: 'inset', source: 'logo', scale: 1000 }];
    await expect(render(randomPixels(4, 4), edits, { images })).rejects.toThrow('400000 × 400000');
  });
});
