import { BLEND_MODES } from '@shared/pixels/color/blend-modes';
import { describe, expect, test } from 'vitest';
import { blendOver, BLENDS } from '../../reference/blend';
import { followCurve, hueSaturation, luma, mapColors } from '../../reference/color';
import { sourceOver } from '../../reference/core';
import { blurred } from '../../reference/filters';
import { colorAt, drawColors, saturate, SRGB_CURVE } from '../../reference/light';
import { expectRender, planEdits, render } from '../../support/gpu';
import { drawPixels, expectPixels, pixelAt, randomPixels, TOP_LEVEL } from '../../support/pictures';

const each = (change) => (color) => color.map(change);
const mix = (from, to, t) => from.map((value, channel) => value + (to[channel] - value) * t);

/** Noise, below rows that pair off every mixture of none, half and all. */
function testPixels(format, seed) {
  const noise = randomPixels(27, 33, format, { seed });
  const top = TOP_LEVEL[format];
  const mixture = (index) =>
    [1, 3, 9].map((place) => Math.round(((Math.floor(index / place) % 3) * top) / 2));
  return drawPixels(27, 33, format, (x, y) =>
    y < 27 ? [...mixture(seed === 1 ? x : y), top] : pixelAt(noise, x, y),
  );
}

const S_CURVE = [
  [0.1, 0],
  [0.3, 0.2],
  [0.6, 0.8],
  [1, 0.9],
];
const HUMP = [
  [0, 0.2],
  [0.5, 1],
  [0.9, 0.1],
];
const curveText = (points) => points.map((point) => point.join(':')).join('/');
const withColor = (values) => [
  { op: 'hue-saturation', ...values },
  (color) => hueSaturation(color, values),
];

const POINT_OPERATIONS = [
  [{ op: 'invert' }, each((value) => 1 - value)],
  [
    { op: 'exposure', stops: -1, offset: 0.1, gamma: 1.5, photoshop: false },
    each((value) => SRGB_CURVE.encode((SRGB_CURVE.decode(value) / 2 + 0.1) ** (1 / 1.5))),
  ],
  [
    { op: 'hue-ranges', hue: 40, saturation: -0.5, lightness: 0.2 },
    (color) => hueSaturation(mix(color, [1, 1, 1], 0.2), { hue: 40, saturation: 0.5 }),
  ],
  [{ op: 'grayscale' }, (color) => color.map(() => luma(color))],
  [{ op: 'threshold', level: 0.4 }, (color) => color.map(() => Number(luma(color) >= 0.4))],
  [
    { op: 'brightness-contrast', brightness: -0.1, contrast: 1.4 },
    each((value) => 1.4 * value - 0.3),
  ],
  [
    { op: 'levels', black: 0.1, white: 0.8, gamma: 1.7, 'output-black': 0.9, 'output-white': 0.2 },
    each((value) => 0.9 - 0.7 * saturate((value - 0.1) / 0.7) ** (1 / 1.7)),
  ],
  [{ op: 'levels', white: 0.5, channel: 'green' }, ([r, g, b]) => [r, 2 * g, b]],
  [
    { op: 'curves', rgb: curveText(S_CURVE), blue: curveText(HUMP) },
    ([r, g, b]) => [r, g, followCurve(HUMP, b)].map((value) => followCurve(S_CURVE, value)),
  ],
  withColor({ hue: 77, saturation: 1.6 }),
  withColor({ hue: -400, saturation: 0.5, lightness: 0.2 }),
  withColor({ saturation: 1.2, lightness: -0.3 }),
  [{ op: 'fill', color: 'rgb(255 51 0 / 40%)' }, () => [1, 0.2, 0, 0.4]],
  [
    { op: 'fill', color: 'rgb(255 51 0 / 40%)', area: 'shape' },
    (color) => mix(color, [1, 0.2, 0], 0.4),
  ],
  [
    { op: 'gradient-map', gradient: 'blue 10%, red 40%, rgb(0 255 0 / 50%)', mode: 'over' },
    (color) => {
      if (luma(color) < 0.4) return mix([0, 0, 1], [1, 0, 0], saturate((luma(color) - 0.1) / 0.3));
      return mix([1, 0, 0], mix(color, [0, 1, 0], 0.5), (luma(color) - 0.4) / 0.6);
    },
  ],
];

describe.each(['u8', 'u16'])('at %s', (format) => {
  const input = testPixels(format, 1);
  const close = { tolerance: 1 };
  const draw = (color) => drawColors(27, 33, format, (x, y) => color(colorAt(input, x, y), x, y));

  test.each(POINT_OPERATIONS)('%j', (edit, change) =>
    expectRender(input, [edit], mapColors(input, change), close),
  );

  test('defaults that stand for no change make none', async () => {
    const ops = [
      'levels',
      'curves',
      'hue-saturation',
      'white-balance',
      'brightness-contrast',
      'invert',
      'invert',
    ];
    expectPixels(
      await render(
        input,
        ops.map((op) => ({ op })),
      ),
      input,
    );
  });

  test('fill goes behind', () =>
    expectRender(
      input,
      [{ op: 'fill', color: 'lime', area: 'behind' }],
      draw((color) => sourceOver(color, [0, 1, 0, 1])),
      close,
    ));

  test('opacity stops make transparency', () =>
    expectRender(
      input,
      [{ op: 'gradient-map', gradient: 'transparent/red' }],
      draw((color) => [1, 0, 0, color[3] * luma(color)]),
      { ...close, visibleFrom: 0.01 },
    ));

  test('white-balance', () => {
    const cast = [0.8, 0.6, 0.4].map(SRGB_CURVE.decode);
    const wanted = [2 ** 0.25, 2 ** 0.1, 2 ** -0.25];
    const luminance = ([r, g, b]) => 0.22249319 * r + 0.71688705 * g + 0.06061979 * b;
    const gains = cast.map(
      (value, channel) => (wanted[channel] / value) * (luminance(cast) / luminance(wanted)),
    );
    const expected = mapColors(
      input,
      each((value, channel) => SRGB_CURVE.encode(SRGB_CURVE.decode(value) * gains[channel])),
    );
    return expectRender(
      input,
      [{ op: 'white-balance', neutral: '#c96', temperature: 0.5, tint: -0.2 }],
      expected,
      close,
    );
  });

  test('shadows-highlights', () => {
    const around = blurred(input, 2);
    const expected = mapColors(input, (color, x, y) => {
      const bright = luma(around(x, y));
      const gain = 4 ** (0.7 * (1 - bright) ** 2 - 0.6 * bright ** 2);
      return color.map((value) => (value * gain) / (1 + (gain - 1) * Math.max(...color)));
    });
    return expectRender(
      input,
      [{ op: 'shadows-highlights', shadows: 0.7, highlights: -0.6, sigma: 2 }],
      expected,
      close,
    );
  });

  test.each(Object.keys(BLENDS))('combine with mode %s', async (mode) => {
    const source = testPixels(format, 2);
    const opacity = format === 'u8' ? 1 : 0.7;
    const expected = draw((under, x, y) => blendOver(colorAt(source, x, y), under, mode, opacity));
    const edits = [{ op: 'combine', source: 'source', mode, opacity }];
    const options = { ...close, images: { source } };
    // The modes share everything that has to do with tiles.
    if (mode === 'hue') await expectRender(input, edits, expected, options);
    else expectPixels(await render(input, edits, options), expected, close);
  });
});

test('every mode with a reference is offered', () =>
  expect(BLEND_MODES.toSorted()).toEqual([...Object.keys(BLENDS), 'dissolve'].sort()));

test('combine gives both sizes when they differ', () =>
  expect(
    planEdits(randomPixels(4, 3), [{ op: 'combine', source: 'other' }], {
      images: { other: randomPixels(5, 3) },
    }),
  ).rejects.toThrow(/4 × 3.*5 × 3/));

test('a grey of exactly the threshold becomes white', async () => {
  const greys = drawPixels(256, 1, 'u8', (x) => [x, x, x, 255]);
  const output = await render(greys, [{ op: 'threshold', level: 0.6 }]);
  expect([pixelAt(output, 152, 0)[0], pixelAt(output, 153, 0)[0]]).toEqual([0, 255]);
});

test.each([
  [{ op: 'levels', white: 0.5 }, [8, 1, -0.5]],
  [{ op: 'curves' }, [4, 0.5, -0.25]],
  [{ op: 'hue-saturation', hue: 120 }, [-0.25, 4, 0.5]],
  [{ op: 'brightness-contrast', contrast: 2 }, [7.5, 0.5, -1]],
  [{ op: 'combine', source: 'same', mode: 'add' }, [8, 1, -0.5]],
  ...['white-balance', 'blur', 'unsharp-mask', 'median', 'pixelate'].map((op) => [
    { op },
    [4, 0.5, -0.25],
  ]),
  [{ op: 'rotate', angle: 10, edge: 'clamp', canvas: 'keep' }, [4, 0.5, -0.25]],
])('a float document keeps values beyond 0..1 through %j', async (edit, color) => {
  const flat = (values) => drawPixels(4, 4, 'f32', () => [...values, 1]);
  const same = flat([4, 0.5, -0.25]);
  expectPixels(await render(same, [edit], { images: { same } }), flat(color), { tolerance: 1e-4 });
});
