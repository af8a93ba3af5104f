import { readdirSync, readFileSync } from 'node:fs';
import { fuse } from '@shared/engine/fusion';
import { sourcePicture } from '@shared/engine/picture';
import { timeKernel } from '@shared/operations/custom/time-kernel';
import { parseKernel } from '@shared/operations/custom/user-kernel';
import { kernelCall } from '@shared/operations/custom/kernel';
import { describe, expect, test } from 'vitest';
import { crampedEngine, engine, expectRender, planEdits, render, sourceOf } from '../support/gpu';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const INPUT = randomPixels(37, 21);
const OTHER = randomPixels(20, 30, 'u8', { seed: 2 });
const SHIFT = `// @name Shift
// @param amount: f32 = 4 range -32..32
// @reach 32
fn pixel(at: vec2i) -> vec4f {
  return source(at - vec2i(i32(params.amount), 0));
}`;

const body = (code) => `fn pixel(at: vec2i) -> vec4f {\n${code}\n}`;
const edit = (values) => ({ op: 'kernel', file: 'k.wgsl', ...values });
const using = (code, options) => ({ files: { 'k.wgsl': code }, images: { OTHER }, ...options });
const run = (code, values, options) => render(INPUT, [edit(values)], using(code, options));
const draw = (color) => drawPixels(INPUT.width, INPUT.height, 'u8', color);
const expectKernel = (code, values, color, options) =>
  expectRender(INPUT, [edit(values)], draw(color), using(code, options));

describe('a kernel', () => {
  test('takes defaults, given values and animated ones', async () => {
    const shifted = (by) => (x, y) => pixelAt(INPUT, x - by, y);
    await expectKernel(SHIFT, {}, shifted(4));
    await expectKernel(SHIFT, { amount: '-32' }, shifted(-32));
    await expectKernel(SHIFT, { amount: '0..20' }, shifted(5), { moment: { frame: 1, frames: 5 } });
  });

  test('has every type of parameter, under any name', async () => {
    const code = `// @param size: i32 = 3
      // @param showTint: bool = false
      // @param tint: color = red
      ${body('return select(vec4f(0), vec4f(params.tint.rg, f32(params.size) / 255, params.tint.a), params.showTint);')}`;
    const values = { size: 7, showTint: 'true', tint: '#10203080' };
    await expectKernel(code, values, () => [16, 32, 7, 128]);
  });

  test('may take its parameters as a whole', async () => {
    const code = `// @param red: f32 = 0.2
      ${body('let all = params; return vec4f(all.red, params.red * 2, 0, 1);')}`;
    await expectKernel(code, {}, () => [51, 102, 0, 255]);
  });

  test('reads anywhere, and a second picture of another size', async () => {
    const code = `// @reach all\n${body('return vec4f(source(size() - 1 - at).rg, second(at * 2).ba);')}`;
    await expectKernel(code, { source: 'OTHER' }, (x, y) => [
      ...pixelAt(INPUT, 36 - x, 20 - y).slice(0, 2),
      ...pixelAt(OTHER, 2 * x, 2 * y).slice(2),
    ]);
  });

  test('is counted by its reach and its loops, so that its first dispatches are short', async () => {
    const costOf = async (code) =>
      fuse((await planEdits(INPUT, [edit()], using(code))).at(0), true).cost;
    const looping = body(
      'var sum = vec4f(0); for (var i = 0; i < 5000; i++) { sum += source(at); } return sum;',
    );
    expect(await costOf(body('return source(at);'))).toBeLessThan(5);
    expect(await costOf(SHIFT)).toBeGreaterThan(65 * 65);
    expect(await costOf(looping)).toBeGreaterThan(5000);
  });

  test('is held to its reach, whatever the tiles', async () => {
    const code = `// @reach 2\n${body('return source(at + vec2i(9, -9));')}`;
    await expectKernel(code, {}, (x, y) => pixelAt(INPUT, x + 2, y - 2));
  });

  test('starts each pixel with fresh private variables', async () => {
    const code = `var<private> calls: i32; var<private> step = 2;
      ${body('calls += step; step++; return vec4f(f32(calls) / 255);')}`;
    await expectKernel(code, {}, () => [2, 2, 2, 2]);
  });

  test('may use the engine’s names, and built-in ones, for things of its own', async () => {
    const code = `const pool = 1.0; struct slots { source: f32 } fn clamp() {} fn stage_result() {}
      fn saturate(x: f32) -> f32 { return slots(x).source * pool; } /* a /* nested */ { comment */
      ${body('let size = size(); let here = source(at); return here * saturate(f32(size.x > 0));')}`;
    const edits = [{ op: 'flip' }, edit(), edit(), { op: 'flip' }];
    await expectRender(INPUT, edits, INPUT, using(code));
  });

  test('keeps 16 bits', async () => {
    const deep = randomPixels(9, 9, 'u16');
    await expectRender(deep, [edit({ amount: 0 })], deep, using(SHIFT));
  });

  test('sees full-size coordinates in a preview', async () => {
    const code = body('return vec4f(vec2f(at), vec2f(size())) / 255;');
    expect(pixelAt(await run(code, {}, { level: 2 }), 3, 1)).toEqual([14, 6, 37, 21]);
  });

  test('is timed by really running it', async () => {
    const call = kernelCall(sourcePicture(sourceOf(INPUT)), {
      file: parseKernel(SHIFT, 'k'),
      amount: 1,
    });
    await timeKernel(engine, call);
    const before = engine.counts.dispatches;
    expect(await timeKernel(engine, call)).toMatchObject({ width: 37, height: 21 });
    expect(engine.counts.dispatches - before).toBe(2);
  });
});

describe('mistakes', () => {
  test.each([
    [
      `// @param a: f32 = 1\r\n\r\n${body('  return sorce(at);')}`,
      /^k.wgsl, line 4, column 10: .*'sorce'/,
    ],
    [body('return vec4f(params.a);'), /line 2, column 14: .*'params'/],
    [`\n// @param filter: f32 = 1\n${body('return vec4f(0);')}`, /line 2, column 1: .*reserved/],
    [`// @param loop: i32 = 1\n${body('return vec4f(0);')}`, /line 1, .*"loop" is reserved/],
    ['fn pixel(at: vec2i) -> vec4f {\n  return vec4f(0);', /line 2, .*expected '}'/],
    ['\nfn pixel(at: vec2f) -> vec4f { return vec4f(0); }', /line 2, .*must define fn pixel/],
    ['', /line 1, .*must define fn pixel/],
    [body('pool[0] = vec4u(0); return vec4f(0);'), /line 2, column 1: .*'pool'/],
    [body('return load_u8(slots[1], at);'), /line 2, .*unresolved/],
    [body('return first_input(at);'), /line 2, .*'first_input'/],
    [body('workgroupBarrier(); return vec4f(0);'), /line 2, .*uniform/],
  ])('%j is refused at its own line', async (code, message) => {
    await expect(run(code)).rejects.toThrow(message);
    expect(engine.failure).toBeUndefined();
  });

  test.each([
    [SHIFT, { amont: 1 }, 'kernel has no parameter "amont". Did you mean "amount"?'],
    [SHIFT, { amount: 33 }, 'kernel: amount must be a number from -32 to 32, not 33.'],
    [
      body('return second(at);'),
      {},
      'kernel: k.wgsl reads a second picture, so it needs a source.',
    ],
  ])('wrong values are wrong usage', async (code, values, message) => {
    await expect(run(code, values)).rejects.toMatchObject({ name: 'UsageError', message });
  });

  test('a loop that a value makes endless is refused, and one that ends is not', async () => {
    const code = `// @param step: i32 = 1
      fn count() -> i32 { var i = 0; loop { if i >= 9 { return i; } i += params.step; } }
      ${body('return vec4f(f32(count()) / 255);')}`;
    await expectKernel(code, {}, () => [9, 9, 9, 9]);
    await expect(run(code, { step: 0 })).rejects.toThrow(/^k.wgsl was not run: its loops/);
  });
});

describe('the kernels that ship', () => {
  const folder = new URL('../../kernels/', import.meta.url);
  const shipped = (name) => readFileSync(new URL(name, folder), 'utf8');
  const luma = (x, y) => {
    const [red, green, blue] = pixelAt(INPUT, x, y);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const withAlpha = (x, y, color) => [...color.map(Math.round), pixelAt(INPUT, x, y)[3]];
  const nearly = { tolerance: 1 };

  test.each(readdirSync(folder))('%s declares all the reach that it can use', async (name) => {
    const code = shipped(name);
    const largest = parseKernel(code, name).parameters.flatMap(({ name, parameter }) =>
      ['height', 'spacing'].includes(name) ? [[name, parameter.max]] : [],
    );
    const edits = [edit({ source: 'OTHER', ...Object.fromEntries(largest) })];
    const input = randomPixels(120, 100);
    const unlimited = `// @reach all\n${code.replace(/\/\/ @reach .*/, '')}`;
    expectPixels(
      await render(input, edits, using(code, { on: crampedEngine })),
      await render(input, edits, using(unlimited)),
      nearly,
    );
  });

  test('duotone', () =>
    expectKernel(
      shipped('duotone.wgsl'),
      { shadows: 'blue', highlights: 'red' },
      (x, y) => withAlpha(x, y, [luma(x, y), 0, 255 - luma(x, y)]),
      nearly,
    ));

  test('edges', () => {
    const sobel = (at) =>
      at(1, -1) + 2 * at(1, 0) + at(1, 1) - at(-1, -1) - 2 * at(-1, 0) - at(-1, 1);
    const edge = (x, y) =>
      Math.hypot(
        sobel((u, v) => luma(x + u, y + v)),
        sobel((u, v) => luma(x + v, y + u)),
      );
    const color = (x, y) => withAlpha(x, y, Array(3).fill(edge(x, y) / 8));
    return expectKernel(shipped('edges.wgsl'), { gain: 0.125 }, color, nearly);
  });

  test('wipe', async () => {
    const wipe = (progress, softness, color) =>
      expectKernel(shipped('wipe.wgsl'), { source: 'OTHER', progress, softness }, color);
    await wipe(0, 0.1, (x, y) => pixelAt(INPUT, x, y));
    await wipe(1, 0.1, (x, y) => pixelAt(OTHER, x, y));
    await wipe(0.25, 0, (x, y) => pixelAt(x < 9 ? OTHER : INPUT, x, y));
  });

  test('ripple moves the middle row along itself by a sine', async () => {
    const ramp = drawPixels(101, 5, 'u8', (x) => [2 * x, 0, 0, 255]);
    const result = await render(
      ramp,
      [edit({ height: 5, wavelength: 20 })],
      using(shipped('ripple.wgsl')),
    );
    expect([55, 60, 65].map((x) => pixelAt(result, x, 2)[0])).toEqual([100, 120, 140]);
  });

  test('halftone inks about as much of the paper as the picture is dark', async () => {
    const edits = [edit({ ink: 'black', paper: 'white', angle: 0 })];
    for (const grey of [0, 64, 128, 192, 255]) {
      const flat = drawPixels(40, 40, 'u8', () => [grey, grey, grey, 255]);
      const { data } = await render(flat, edits, using(shipped('halftone.wgsl')));
      const reds = data.filter((_, index) => index % 4 === 0);
      expect(Math.abs(reds.reduce((sum, red) => sum + red, 0) / 1600 - grey)).toBeLessThan(16);
    }
  });

  test('kaleidoscope is the same after a quarter turn, with four mirrors', async () => {
    const smooth = drawPixels(40, 40, 'u8', (x, y) => [6 * x, 6 * y, 0, 255]);
    const result = await render(
      smooth,
      [edit({ mirrors: 4 })],
      using(shipped('kaleidoscope.wgsl')),
    );
    const turned = drawPixels(40, 40, 'u8', (x, y) => pixelAt(result, y, 39 - x));
    expectPixels(result, turned, { tolerance: 6 });
    expect(pixelAt(result, 0, 0)[0]).toBe(234);
  });
});
