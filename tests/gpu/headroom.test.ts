import { createAdjustment } from '@shared/document/create';
import { placeMask } from '@shared/document/layer-geometry';
import { maskOfShape } from '@shared/document/marks/mask';
import { histogram } from '@shared/imaging/statistics/histogram';
import { SRGB } from '@shared/pixels/color/color-space';
import { ADOBE_RGB, withTransfer } from '@shared/pixels/color/named-spaces';
import { planDocument } from '@shared/planning/layers/plan-document';
import { expect, test } from 'vitest';
import { colorAt, drawColors, SRGB_CURVE } from '../reference/light';
import { crampedEngine, engine, expectRender, planEdits, plannerFor } from '../support/gpu';
import { render, sourceOf } from '../support/gpu';
import { documentOf, group, image, IMAGES, masked, step } from '../support/layers';
import { studioFor } from '../support/painting';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const UP = { op: 'exposure', stops: 1 };
const DOWN = { op: 'exposure', stops: -1 };
const ramp = drawPixels(256, 2, 'u8', (x) => [x, x, 255 - x, 255]);
const noise = randomPixels(22, 14, 'u8', { opaque: true });

function inLight(pixels, change, { decode, encode } = SRGB_CURVE) {
  return drawColors(pixels.width, pixels.height, pixels.format, (x, y) => {
    const [red, green, blue, alpha] = colorAt(pixels, x, y);
    return [...[red, green, blue].map((value) => encode(change(decode(value)))), alpha];
  });
}

const samples = Array.from({ length: 1024 }, (_, index) => (index / 1023) ** 1.8);
const sampled = withTransfer(SRGB, { kind: 'sampled', channels: Array(3).fill(samples) }, '1.8');

test.each([SRGB, ADOBE_RGB, sampled])('exposure up and down is exact in $name', async (space) => {
  await expectRender(sourceOf(ramp, { space }), [UP, DOWN], ramp);
  const deep = randomPixels(64, 16, 'u16');
  const far = [5, -5].map((stops) => ({ op: 'exposure', stops }));
  await expectRender(sourceOf(deep, { space }), far, deep);
});

test.each([
  ['sRGB', SRGB, SRGB_CURVE],
  ['a sampled curve', sampled, { decode: (v) => v ** 1.8, encode: (v) => v ** (1 / 1.8) }],
])('tone-map sees all the light in %s', (_, space, curve) => {
  const edits = [UP, UP, { op: 'tone-map', method: 'reinhard' }];
  const expected = inLight(ramp, (light) => (4 * light) / (1 + 4 * light), curve);
  return expectRender(sourceOf(ramp, { space }), edits, expected, { tolerance: 1 });
});

test('what white balance pushes past white comes back', async () => {
  const warm = (temperature) => ({ op: 'white-balance', temperature });
  await expectRender(ramp, [warm(1), DOWN], await render(ramp, [DOWN, warm(1)]), { tolerance: 1 });
});

test.each([
  { op: 'flip' },
  { op: 'crop', x: 3, y: 2, width: 9, height: 7 },
  { op: 'shrink' },
  { op: 'rotate', angle: 20, edge: 'clamp' },
  { op: 'blur', sigma: 6 },
  { op: 'pixelate', size: 4 },
  { op: 'median' },
  { op: 'color-rotate' },
])('$op hands headroom on, in previews too', async (edit) => {
  for (const level of [0, 1]) {
    const expected = await render(noise, [edit], { level });
    await expectRender(noise, [UP, edit, DOWN], expected, { tolerance: 1, level });
  }
});

test.each(['levels', 'curves', 'hue-saturation', 'brightness-contrast'])('%s clips', (op) => {
  const expected = inLight(ramp, (light) => Math.min(2 * light, 1) / 2);
  return expectRender(ramp, [UP, { op }, DOWN], expected, { tolerance: 1 });
});

test('until something brings it back, light beyond white is white', async () => {
  const deep = randomPixels(22, 14, 'u16', { opaque: true });
  const clipped = inLight(deep, (light) => Math.min(2 * light, 1));
  for (const op of ['blur', 'shrink', 'unsharp-mask', 'vignette', 'grayscale', 'invert']) {
    expectPixels(await render(deep, [UP, { op }]), await render(clipped, [{ op }]), {
      tolerance: 16,
    });
  }
  const bright = (await planEdits(ramp, [UP])).at(0);
  expect(Math.max(...(await engine.read(bright, { format: 'f32' })).data)).toBe(1);
  expect((await histogram(engine, bright)).red[255]).toBe(2 * (256 - 188));
});

test('no amount of light overflows', () => {
  const edits = [...Array(6).fill({ op: 'exposure', stops: 32 }), { op: 'blur' }, DOWN];
  const grey = (level) => drawPixels(4, 4, 'u8', () => [level, level, level, 255]);
  return expectRender(grey(9), edits, grey(255));
});

const [up, down] = [step('exposure', { stops: 1 }), step('exposure', { stops: -1 })];
const darkening = createAdjustment('Darken', [down]);
const photo = (steps) => image('solid', -3, -1, { steps });
const draw = async (layers, on = engine) =>
  on.read((await planDocument(plannerFor(on, IMAGES), documentOf(layers))).at(0));

test.each([
  ['an adjustment above', (steps, above) => [photo(steps), ...above]],
  ['a mask', (steps, above) => [masked(photo(steps)), ...above]],
  ['a group', (steps, above) => [group([photo(steps)], { passThrough: false }), ...above]],
  [
    'a transparent layer in another mode',
    (steps, above) => [
      photo(steps),
      image('tall', 2, 2, { blend: 'screen', opacity: 0 }),
      ...above,
    ],
  ],
])('headroom lasts through %s', async (_, layers) => {
  for (const on of [engine, crampedEngine]) {
    expectPixels(await draw(layers([up], [darkening]), on), await draw(layers([], [])));
  }
});

test('headroom lasts outside the limit of an operation that clips', async () => {
  const shape = maskOfShape({ kind: 'rectangle', rect: { x: 0, y: 0, width: 5, height: 40 } });
  const limited = (edit) => ({ ...edit, mask: placeMask(photo([]), shape) });
  const result = await draw([photo([up, limited(step('invert')), down])]);
  const plain = await draw([photo([])]);
  for (let x = 8; x < plain.width; x++) expect(pixelAt(result, x, 3)).toEqual(pixelAt(plain, x, 3));
  expect(pixelAt(result, 3, 3)).not.toEqual(pixelAt(plain, 3, 3));
});

test('headroom lasts around paint', async () => {
  for (const on of [engine, crampedEngine]) {
    const studio = studioFor(noise, { on });
    studio.changeLayer({ steps: [up] });
    await studio.stroke({
      ink: { kind: 'color', color: [0, 0, 0, 1] },
      path: { points: [[3, 3, 2, 1]], hardness: 1 },
    });
    studio.changeLayer({ steps: [...studio.document.layers[0].steps, down] });
    const result = await studio.read();
    expect(pixelAt(result, 3, 3)).toEqual([0, 0, 0, 255]);
    for (let x = 7; x < 22; x++) expect(pixelAt(result, x, 3)).toEqual(pixelAt(noise, x, 3));
  }
});
