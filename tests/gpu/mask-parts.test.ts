import { IDENTITY } from '@shared/base/geometry/affine';
import { createAdjustment } from '@shared/document/create';
import { placeMask } from '@shared/document/layer-geometry';
import { maskOfShape, readsPicture, withPart } from '@shared/document/marks/mask';
import { maskSchema } from '@shared/document/marks/mask-schema';
import { createLayerMask } from '@shared/document/mask-edits';
import { editsForOtherPictures } from '@shared/editing/for-other-pictures';
import { maskOfStep } from '@shared/editing/masks/held-mask';
import { asSelection } from '@shared/editing/masks/stored-shape';
import { parseEditText } from '@shared/files/recipe/edit-text';
import { maskOfWhere } from '@shared/planning/limiting';
import { planMask } from '@shared/planning/marks/plan-mask';
import { pictureToDocument } from '@shared/planning/point-mapping';
import { describe, expect, test } from 'vitest';
import { engine, expectRender, render } from '../support/gpu';
import { step } from '../support/layers';
import { studioFor } from '../support/painting';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';

const [WIDTH, HEIGHT] = [40, 30];
const noise = randomPixels(WIDTH, HEIGHT, 'u8', { opaque: true });
const black = (width = WIDTH, height = HEIGHT) =>
  drawPixels(width, height, 'u8', () => [0, 0, 0, 255]);

const smooth = (value) => {
  const t = Math.min(1, Math.max(0, value));
  return t * t * (3 - 2 * t);
};

function lightness(color) {
  const [red, green, blue] = color
    .map((value) => value / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
  // The weights of sRGB under D50, as profiles have them.
  const luminance = 0.2225 * red + 0.7169 * green + 0.0606 * blue;
  return luminance < 0.008856 ? 9.033 * luminance : 1.16 * Math.cbrt(luminance) - 0.16;
}

/** `input`, inverted as far as `amount(x, y, color)` says at the middle of each pixel. */
const invertedBy = (input, amount) =>
  drawPixels(input.width, input.height, 'u8', (x, y) => {
    const color = pixelAt(input, x, y).slice(0, 3);
    const share = amount(x + 0.5, y + 0.5, color);
    return [...color.map((value) => Math.round(value + (255 - 2 * value) * share)), 255];
  });

const expectWhere = (input, where, amount, tolerance = 1) =>
  expectRender(input, [{ op: 'invert', where }], invertedBy(input, amount), { tolerance });

const sky = (x, y) => 1 - smooth((y - 3) / 15);
const bright = (x, y, color, softness = 0.2) => 1 - smooth((0.5 - lightness(color)) / softness);
const SKY = 'linear(y1=10%,y2=60%)';

describe('a recipe limits an operation', () => {
  test('to a linear gradient, whatever the size of the picture', async () => {
    await expectWhere(noise, SKY, sky);
    await expectWhere(black(10, 60), SKY, (x, y) => sky(x, y / 2));
    await expectWhere(
      black(),
      'linear(x1=0,y1=0,x2=30,y2=10)',
      (x, y) => 1 - smooth((30 * x + 10 * y) / 1000),
    );
  });

  test('to a turned radial gradient', () =>
    expectWhere(black(), 'radial(x=18,y=14,rx=16,ry=8,angle=30,feather=0.5)', (x, y) => {
      const [cosine, sine] = [Math.cos(Math.PI / 6), 0.5];
      const along = (x - 18) * cosine + (y - 14) * sine;
      const across = (y - 14) * cosine - (x - 18) * sine;
      return smooth((1 - Math.hypot(along / 16, across / 8)) / 0.5);
    }));

  test.each([
    ['', (a, b) => a + b - a * b],
    ['subtract', (a, b) => a * (1 - b)],
    ['intersect', (a, b) => a * b],
  ])('to a gradient %s a luminance range', (mode, combine) =>
    expectWhere(
      noise,
      `${SKY} ${mode} luminance(low=0.5)`,
      (...at) => combine(sky(...at), bright(...at)),
      2,
    ),
  );

  test('to a colour, in light and in shade', async () => {
    const colors = [
      [70, 130, 210],
      [62, 116, 188],
      [82, 144, 226],
      [130, 130, 130],
      [70, 190, 90],
      [210, 90, 70],
      [255, 255, 255],
      [0, 0, 0],
    ];
    const input = drawPixels(colors.length, 1, 'u8', (x) => [...colors[x], 255]);
    await expectWhere(input, 'color(color=rgb(70, 130, 210))', (x) => Number(x < 3));
  });

  test.each([3, 7, 16])('grown or shrunk by %i pixels', async (radius) => {
    const dot = 'rectangle(x=20,y=20,width=1,height=1)';
    for (const [where, inside] of [
      [`${dot} grow`, 255],
      [`subtract ${dot} shrink`, 0],
    ]) {
      const result = await render(black(41, 41), [
        { op: 'invert', where: `${where}(radius=${radius})` },
      ]);
      const expected = drawPixels(41, 41, 'u8', (x, y) => {
        const beyond = Math.hypot(x - 20, y - 20) - radius;
        const level = beyond < 0 ? inside : 255 - inside;
        return Math.abs(beyond + 0.1) < 0.9 ? pixelAt(result, x, y) : [level, level, level, 255];
      });
      expectPixels(result, expected);
    }
  });

  test('grown with its softness kept', () =>
    expectWhere(black(), `${SKY} grow(radius=8)`, (x, y) => sky(x, y - 8)));
});

test.each([
  ['linaer', /no part "linaer". Did you mean "linear"/],
  ['linear(y3=4)', /linear has no parameter "y3"/],
  ['luminance(low=2)', /low must be a number from 0 to 1/],
  ['linear intersect', /"intersect" needs a part/],
  ['linear subtract invert', /"subtract" cannot come before "invert"/],
  ['feather', /must begin with a shape/],
  ['linear(y2=4', /expected a part/],
  ['""', /must begin with a shape/],
])('where=%s is refused', (where, message) => {
  expect(() => parseEditText(`invert:where=${where}`)).toThrow(message);
});

test('geometry cannot be limited by a recipe', () => {
  expect(() => parseEditText('flip:where=linear')).toThrow(/takes no where/);
});

describe('in a document', () => {
  const shape = maskOfWhere(
    `${SKY} intersect luminance(low=0.5) radial(x=30,y=22,rx=9,ry=5,angle=20)`,
    noise,
  );
  const top = ({ document }) => document.layers.at(-1);
  const limited = (mask) => ({ ...step('invert'), mask });

  test('the parts can be saved', () => {
    const all = maskOfWhere(
      'linear radial luminance color ellipse grow shrink feather refine invert',
      noise,
    );
    expect(maskSchema.parse(JSON.parse(JSON.stringify(all)))).toEqual(all);
  });

  test.each([
    ['crop', { x: 5, y: 4, width: 30, height: 20 }],
    ['rotate', { angle: 90 }],
    ['flip', { axis: 'vertical' }],
  ])('they stay on the picture when a %s comes before them', async (op, values) => {
    const studio = studioFor(noise, { opaque: true });
    const change = limited({ shape, placement: IDENTITY });
    studio.changeLayer({ steps: [change, step(op, values)] });
    const expected = await studio.read();
    studio.changeLayer({ steps: [step(op, values), change] });
    expectPixels(await studio.read(), expected, { tolerance: 1 });
  });

  test('a range reads the very pixels that a resize before it made', async () => {
    const studio = studioFor(noise, { opaque: true });
    const area = withPart(maskOfWhere(SKY, noise), { ...shape.parts[1], softness: 0.5 });
    studio.changeLayer({
      steps: [
        step('resize', { width: 80, enlarge: true }),
        limited({ shape: area, placement: IDENTITY }),
      ],
    });
    const resized = await render(noise, [{ op: 'resize', width: 80, enlarge: true }]);
    const expected = invertedBy(resized, (x, y, color) => sky(x, y / 2) * bright(x, y, color, 0.5));
    // The reference reads rounded values.
    expectPixels(await studio.read(), expected, { tolerance: 3 });
  });

  test('an adjustment layer’s range reads what is below it', async () => {
    const studio = studioFor(noise, { opaque: true });
    const adjustment = createAdjustment('Invert', [step('invert')]);
    const mask = createLayerMask(adjustment, maskOfWhere('luminance(low=0.5)', noise));
    studio.document = { ...studio.document, layers: [top(studio), { ...adjustment, mask }] };
    expectPixels(await studio.read(), invertedBy(noise, bright), { tolerance: 2 });
  });

  test('gradients and ranges go to other pictures, and an outline does not', async () => {
    const studio = studioFor(noise, { opaque: true });
    const drawn = maskOfWhere(
      'linear(x1=4,y1=2,x2=12,y2=20) radial(x=30,y=22,rx=9,ry=5,angle=20)',
      noise,
    );
    const resize = step('resize', { width: 400, height: 120, fit: 'stretch', enlarge: true });
    const lassoed = limited(
      placeMask(
        top(studio),
        maskOfShape({ kind: 'ellipse', rect: { x: 1, y: 1, width: 5, height: 5 } }),
      ),
    );
    const steps = [resize, limited({ shape: drawn, placement: IDENTITY })];
    studio.changeLayer({ steps: [...steps, lassoed] });
    const carried = editsForOtherPictures(studio.document, top(studio), await studio.plan());
    expect(carried.leftOut).toEqual(['Invert, limited to a selection']);
    studio.changeLayer({ steps });
    const edits = carried.steps.slice(0, 2).map(({ op, values }) => ({ op, ...values }));
    // A recipe's places are whole pixels.
    expectPixels(await render(noise, edits), await studio.read(), { tolerance: 16 });
  });

  test('a recipe’s mask becomes the step’s own when it is changed', async () => {
    const studio = studioFor(noise, { opaque: true });
    const steps = [step('rotate', { angle: 90 }), step('invert', { where: SKY }), step('flip')];
    studio.changeLayer({ steps });
    const before = await studio.read();
    const held = maskOfStep(top(studio), steps[1], await studio.plan());
    studio.document = held.changedTo(held.shape)(studio.document);
    expect(top(studio).steps[1].values).toEqual({});
    expectPixels(await studio.read(), before);
  });

  test('a selection keeps what a range found, whatever is painted next', async () => {
    const studio = studioFor(noise, { opaque: true });
    const { planner, store, document: encoding } = studio;
    const plan = await studio.plan();
    const place = { rect: plan, matrix: pictureToDocument(top(studio), plan), guide: plan };
    const selection = await asSelection({ planner, store, encoding }, shape, place);
    expect(readsPicture(selection)).toBe(false);
    const read = async (mask, request) =>
      engine.read((await planMask(planner, mask, plan, encoding, request)).at(0));
    expectPixels(await read(selection), await read(shape, place));
  });
});
