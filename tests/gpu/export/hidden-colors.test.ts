import { readFileSync } from 'node:fs';
import { prepareLayered } from '@main/jobs/write/write-layered';
import { encodeImage } from '@main/jobs/write';
import { createLayerMask } from '@shared/document/mask-edits';
import { sourcePicture } from '@shared/engine/picture';
import { maskOfShape } from '@shared/document/marks/mask';
import { clearHidden } from '@shared/imaging/passes/clear-hidden';
import { planDocument } from '@shared/planning/layers/plan-document';
import { withoutHiddenColors } from '@shared/editing/for-sharing';
import { FORMATS } from '@shared/files/formats/table';
import { describe, expect, test } from 'vitest';
import { decode, fileOf, newPath } from '../../support/codecs';
import { crampedEngine, engine, planEdits, plannerFor, sourceOf } from '../../support/gpu';
import { documentOf, group, image, step } from '../../support/layers';
import { studioFor } from '../../support/painting';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';
import { seededRandom } from '../../support/pictures';

const CANVAS = { x: 0, y: 0, width: 24, height: 16 };
/** Every edit here hides the columns from this one on. */
const EDGE = 13;
const SHOWN = { ...CANVAS, width: EDGE };
const NOTHING = [0, 0, 0, 0];

const draw = (format, color) => drawPixels(CANVAS.width, CANVAS.height, format, color);
const noise = (format, options) => randomPixels(CANVAS.width, CANVAS.height, format, options);
const shownPart = (layer) =>
  createLayerMask(layer, maskOfShape({ kind: 'rectangle', rect: SHOWN }));
const masked = (layer) => ({ ...layer, mask: shownPart({ ...layer, steps: [] }) });
const photo = (more) => image('photo', 0, 0, more);
const kernel = (file) => step('kernel', { file });

const pixelFunction = (result) => `fn pixel(at: vec2i) -> vec4f { return ${result}; }`;
const FILES = {
  hide: pixelFunction(`source(at) * vec4f(1, 1, 1, f32(at.x < ${EDGE}))`),
  reveal: pixelFunction('vec4f(source(at).rgb, 1)'),
};
const stencil = draw('u8', (x) => (x < EDGE ? [90, 90, 90, 255] : NOTHING));

/** Two pictures that differ only beyond the edge. */
function twins(format, seed, opaque) {
  const [shown, ...secrets] = [0, 1, 2].map((n) => noise(format, { seed: seed * 3 + n, opaque }));
  return secrets.map((secret) =>
    sourceOf(
      draw(format, (x, y) => pixelAt(x < EDGE ? shown : secret, x, y)),
      { opaque },
    ),
  );
}

async function encoded(picture, options, on = engine) {
  const request = { engine: on, frames: 1, unedited: false, options };
  return Buffer.from((await encodeImage({ ...request, picture: async () => picture })).data);
}

async function written(picture, options = {}, on = engine) {
  const { format = 'png' } = options;
  return (await decode(fileOf(await encoded(picture, { format, ...options }, on), format))).pixels;
}

async function pictureOf(layers, source) {
  const planner = plannerFor(engine, { photo: source, stencil }, FILES);
  return (await planDocument(planner, { ...documentOf(layers, CANVAS), depth: source.format })).at(
    0,
  );
}

function colorsUnderTransparency({ data }) {
  const transparent = [...data.keys()].filter((at) => at % 4 < 3 && data[at | 3] === 0);
  expect(transparent.length).toBeGreaterThan(0);
  return transparent.filter((at) => data[at] !== 0).length;
}

/** Each takes the steps that follow the hiding. */
const HIDINGS = {
  'a mask': (steps) => [masked(photo({ steps }))],
  'the mask of a group': (steps) => [masked(group([photo()], { steps, passThrough: false }))],
  clipping: (steps) => [group([image('stencil', 0, 0), photo({ clipped: true })], { steps })],
  'a kernel': (steps) => [photo({ steps: [kernel('hide'), ...steps] })],
  'a transparent inset': (steps) => {
    const values = { source: 'stencil', mode: 'replace' };
    return [photo({ steps: [step('inset', values), ...steps] })];
  },
  'a limited fill': (steps) => {
    const hidden = maskOfShape({ kind: 'rectangle', rect: { ...CANVAS, x: EDGE } });
    const fill = {
      ...step('fill', { color: 'transparent' }),
      mask: createLayerMask(photo(), hidden),
    };
    return [photo({ steps: [fill, ...steps] })];
  },
  'opacity 0': (steps) => [group([photo({ opacity: 0 })], { steps })],
};

const LATER = [
  step('flip'),
  step('color-rotate'),
  step('invert'),
  step('auto-levels'),
  step('blur', { sigma: 1.5 }),
  step('unsharp-mask'),
  step('pixelate'),
  step('median'),
  step('shrink', { factor: 1.5 }),
  step('rotate', { angle: 20 }),
  step('pad', { margin: 2 }),
];

const OUTPUTS = [
  { format: 'png' },
  { format: 'png', depth: 8, palette: true },
  { format: 'png', depth: 16 },
  { format: 'webp' },
  { format: 'webp', lossless: true },
  { format: 'avif' },
  { format: 'tiff' },
  { format: 'tiff', depth: 32 },
  { format: 'gif' },
  { format: 'ico' },
  { format: 'jpeg' },
];

describe('pictures that differ only where an edit hides them', () => {
  async function expectSameFiles(layers, sources, outputs) {
    const pictures = await Promise.all(sources.map((source) => pictureOf(layers, source)));
    for (const options of outputs) {
      const [first, second] = await Promise.all(pictures.map((one) => encoded(one, options)));
      expect(first.equals(second), JSON.stringify([options, layers])).toBe(true);
    }
  }

  test.each(Object.entries(HIDINGS))('give the same files after %s', async (name, hiding) => {
    const random = seededRandom([...name].reduce((sum, letter) => sum + letter.charCodeAt(0), 0));
    const any = (list) => list[Math.floor(random() * list.length)];
    for (let round = 0; round < 4; round++) {
      const steps = Array.from({ length: round % 3 }, () => any(LATER));
      const sources = twins(any(['u8', 'u16', 'f32']), round, random() < 0.5);
      await expectSameFiles(hiding(steps), sources, [any(OUTPUTS), any(OUTPUTS)]);
    }
  });

  test('give the same file in every format', () =>
    expectSameFiles(HIDINGS['a kernel']([]), twins('u8', 1, true), OUTPUTS));

  test('stay the same through a blur, even in floats', () => {
    // Beside black, the faintest trace would show.
    const sources = [0.2, 0.9].map((secret) =>
      sourceOf(draw('f32', (x) => [x < EDGE ? 0 : secret, 0, 0, 1])),
    );
    return expectSameFiles(HIDINGS['a kernel']([step('blur')]), sources, [{ format: 'tiff' }]);
  });

  test.each(['a mask', 'clipping'])('cannot be told apart by a kernel after %s', (name) =>
    expectSameFiles(HIDINGS[name]([kernel('reveal')]), twins('u8', 2, true), [{ format: 'png' }]),
  );

  test.each([
    ['ora', [masked(photo())]],
    ['psd', [photo({ steps: [kernel('hide')] })]],
    ['psd', [masked(photo({ steps: [step('flip')] }))]],
    [
      'psd',
      [
        photo({ steps: [kernel('hide')] }),
        { ...group([]), kind: 'adjustment', clipped: true, steps: [step('exposure')] },
      ],
    ],
  ])('give the same %s, with its layers, merged picture and thumbnail', async (format, layers) => {
    const files = [];
    for (const source of twins('u8', 3, true)) {
      const path = newPath(format);
      const planner = plannerFor(engine, { photo: source }, FILES);
      // So wide that its thumbnail is made from a reduced picture.
      const contents = documentOf(layers, { ...CANVAS, width: 1100 });
      const prepared = await prepareLayered({
        format: FORMATS[format],
        path,
        planner,
        contents,
        frames: 1,
        overwrite: true,
        options: {},
      });
      await prepared.write();
      files.push(readFileSync(path));
    }
    expect(files[0].equals(files[1])).toBe(true);
  });
});

describe('no colour is written', () => {
  const product = draw('u8', (x, y) =>
    x > 8 && x < 14 && y > 4 && y < 11 ? [200, 30, 30, 255] : [250 - x, 250, 250, 255],
  );

  test.each([
    [{ op: 'remove-background', tolerance: 0.15 }],
    [{ op: 'pad', margin: 2, color: '#ff000000' }],
    [{ op: 'rotate', angle: 30 }],
    [{ op: 'gradient-map', gradient: '#ff000000@70%/blue@80%' }],
    [{ op: 'drop-shadow', color: 'red', sigma: 1 }],
  ])('under the transparency from %j', async (edit) => {
    const plan = await planEdits(sourceOf(product, { opaque: true }), [edit]);
    expect(colorsUnderTransparency(await written(plan.at(0)))).toBe(0);
  });

  test('where the eraser went, before or after its stroke is stored', async () => {
    const studio = studioFor(noise('u8', { opaque: true }), { opaque: true });
    await studio.stroke({
      ink: { kind: 'erase' },
      limit: maskOfShape({ kind: 'ellipse', rect: SHOWN }),
    });
    expect(colorsUnderTransparency(await written((await studio.plan()).at(0)))).toBe(0);
    await studio.bake();
    expect(colorsUnderTransparency(await studio.read())).toBe(0);
  });

  test('for a speck that a median takes away', async () => {
    const speck = draw('u8', (x, y) => (x === 5 && y === 5 ? [9, 200, 9, 255] : NOTHING));
    const plan = await planEdits(speck, [{ op: 'median' }]);
    expect(colorsUnderTransparency(await written(plan.at(0)))).toBe(0);
  });

  test('where alpha only rounds to 0', async () => {
    const faint = draw('u16', (x) => [65535, 257, 514, [0, 128, 129][x % 3]]);
    const picture = (await planEdits(faint, [{ op: 'flip', axis: 'vertical' }])).at(0);
    expectPixels(await written(picture), faint);
    const expected = draw('u8', (x) => [[255, 1, 2, 0], NOTHING, [255, 1, 2, 1]][x % 3]);
    expectPixels(await written(picture, { depth: 8 }), expected);
  });

  test('where GIF cuts alpha off', async () => {
    const picture = sourcePicture(
      sourceOf(draw('u8', (x) => [200, 10 * x, 0, x < EDGE ? 128 : 127])),
    );
    const expected = draw('u8', (x) => (x < EDGE ? [200, 10 * x, 0, 255] : NOTHING));
    expectPixels(await written(picture, { format: 'gif' }), expected);
  });

  test('under a source’s own transparency, in a flattened copy', async () => {
    const { layers } = withoutHiddenColors(documentOf([photo()]), CANVAS);
    expect(colorsUnderTransparency(await written(await pictureOf(layers, noise('u8'))))).toBe(0);
  });
});

describe('a source’s colour under its own transparency', () => {
  const moves = [
    { op: 'flip' },
    { op: 'color-rotate' },
    { op: 'rotate' },
    { op: 'shrink', filter: 'pick' },
    { op: 'pad', margin: 2, color: '#ff000080' },
    { op: 'crop', x: 1 },
    { op: 'inset', source: 'small', mode: 'replace' },
  ];

  test.each(['u8', 'u16'])('survives operations that only move values, in %s', async (format) => {
    const images = { small: randomPixels(4, 3, format, { seed: 5 }) };
    const picture = (await planEdits(noise(format), moves, { images })).at(0);
    const pixels = await written(picture);
    expect(colorsUnderTransparency(pixels)).toBeGreaterThan(20);
    expectPixels(pixels, await engine.read(picture));
  });

  test('survives beside an inset whose hidden part goes', async () => {
    const own = noise('u8');
    const cut = photo({ visible: false, steps: [kernel('hide')] });
    const inset = step('inset', { source: `layer:${cut.id}`, mode: 'replace', y: 8 });
    const picture = await pictureOf([cut, photo({ steps: [inset] })], own);
    const expected = draw('u8', (x, y) => {
      if (y < 8) return pixelAt(own, x, y);
      return x < EDGE && pixelAt(own, x, y - 8)[3] > 0 ? pixelAt(own, x, y - 8) : NOTHING;
    });
    for (const on of [engine, crampedEngine])
      expectPixels(await written(picture, {}, on), expected);
  });
});

test('opaque pictures, and those that were only moved, take no further pass', async () => {
  const opaque = sourceOf(noise('u8', { opaque: true }), { opaque: true });
  for (const [source, edits] of [
    [opaque, [{ op: 'blur' }]],
    [opaque, [{ op: 'invert' }, { op: 'pad', margin: 2 }]],
    [noise('u8'), [{ op: 'flip' }]],
  ]) {
    const picture = (await planEdits(source, edits)).at(0);
    expect(clearHidden(picture).key).toBe(picture.key);
  }
});
