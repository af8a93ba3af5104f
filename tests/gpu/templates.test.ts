import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyJob } from '@main/jobs/apply';
import { Converter } from '@main/jobs/converter';
import { OpenImages } from '@main/jobs/open/open-images';
import { StoredDocuments } from '@main/jobs/open/stored-documents';
import { readProjectDocument } from '@main/storage/project/read-project';
import { GpuEngine } from '@main/system/gpu/gpu-engine';
import { createAdjustment, createBlankLayer, createGroup } from '@shared/document/create';
import { createEffect } from '@shared/document/effects';
import { maskOfShape } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { addStroke, createStroke, surfaceOf } from '@shared/editing/paint/surface';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { stepOf } from '../support/documents';
import { styled } from '../support/effects';
import { engine } from '../support/gpu';
import { documentOf } from '../support/layers';
import { temporaryFolder } from '../support/paths';
import { readPicture, writePicture } from '../support/picture-files';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../support/pictures';
import { INVERTING_KERNEL } from '../support/projects';
import { writeEdits } from '../support/shoot';
import { boxLayer, textLayer, writeTemplate } from '../support/templates';

const folder = temporaryFolder();
const opening = Promise.resolve(new Converter(new GpuEngine(engine, () => undefined)));
const COLORS = {
  red: [255, 0, 0, 255],
  lime: [0, 255, 0, 255],
  blue: [0, 0, 255, 255],
  yellow: [255, 255, 0, 255],
  cyan: [0, 255, 255, 255],
  black: [0, 0, 0, 255],
  white: [255, 255, 255, 255],
};
let files = 0;

const newPath = (extension = 'png') => join(folder, `${++files}.${extension}`);
const drawn = (width, height, color) =>
  writePicture(newPath(), drawPixels(width, height, 'u8', color));
const flat = (width, height, name) => drawn(width, height, () => COLORS[name]);
const canvasOf = (width, height) => ({ x: 0, y: 0, width, height });
const paper = (width, height) => createBlankLayer('Paper', canvasOf(width, height), 'white');

function apply(input, read, output = newPath()) {
  return applyJob({ input, output, read, operations: [], options: {} }, opening);
}

async function made(input, template, templateFit) {
  return readPicture((await apply(input, { template, templateFit })).paths[0]);
}

/** `[x, y, width, height]` around the pixels of exactly that colour. */
function boxOf(pixels, name) {
  const [xs, ys] = [[], []];
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) {
      if (String(pixelAt(pixels, x, y)) !== String(COLORS[name])) continue;
      xs.push(x);
      ys.push(y);
    }
  }
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return xs.length ? [left, top, Math.max(...xs) + 1 - left, Math.max(...ys) + 1 - top] : undefined;
}

const withMask = (layer, kind, rect) => ({
  ...layer,
  mask: createLayerMask(layer, maskOfShape({ kind, rect })),
});

const own = await flat(60, 40, 'red');
const portrait = await flat(40, 80, 'blue');
const card = await writeTemplate(async (picture) => ({
  canvas: canvasOf(100, 80),
  layers: [paper(100, 80), await picture(own, 20, 10), boxLayer('lime', 4, 60, 20, 10)],
}));

test.each([
  [undefined, [40, 10, 20, 40]],
  ['fit', [40, 10, 20, 40]],
  ['fill', [20, 10, 60, 40]],
])('with %s, a portrait lies at %j in a landscape frame', async (fit, box) => {
  const result = await made(portrait, card, fit);
  expect([result.width, result.height, boxOf(result, 'red')]).toEqual([100, 80, undefined]);
  expect([boxOf(result, 'blue'), boxOf(result, 'lime')]).toEqual([box, [4, 60, 20, 10]]);
});

test('a filled frame shows the middle of the photo, unstretched', async () => {
  const noise = randomPixels(60, 90, 'u8', { opaque: true });
  const result = await made(await writePicture(newPath(), noise), card, 'fill');
  const inFrame = drawPixels(60, 40, 'u8', (x, y) => pixelAt(result, x + 20, y + 10));
  expectPixels(
    inFrame,
    drawPixels(60, 40, 'u8', (x, y) => pixelAt(noise, x, y + 25)),
  );
});

test('a canvas that follows the photo keeps its border', async () => {
  const result = await made(portrait, card, 'canvas');
  expect([result.width, result.height]).toEqual([80, 120]);
  expect([boxOf(result, 'blue'), boxOf(result, 'lime')]).toEqual([
    [20, 10, 40, 80],
    [4, 100, 20, 10],
  ]);
});

const watermarked = await writeTemplate(async (picture) => ({
  canvas: canvasOf(120, 80),
  layers: [
    await picture(await flat(120, 80, 'red')),
    boxLayer('black', 0, 64, 120, 16),
    boxLayer('white', 4, 68, 20, 8),
    await picture(await flat(10, 6, 'lime'), 106, 4),
    createGroup('Badge', [boxLayer('yellow', 50, 30, 20, 10), boxLayer('cyan', 52, 32, 4, 4)]),
  ],
}));

test.each([
  [80, 120, 1],
  [200, 80, 1],
  [160, 240, 2],
  [60, 40, 0.5],
])('layers keep their anchors on a photo of %i × %i', async (width, height, scale) => {
  const result = await made(await flat(width, height, 'blue'), watermarked);
  const [w, h] = [width / scale, height / scale];
  const found = ['black', 'white', 'lime', 'yellow', 'cyan'].map((name) => boxOf(result, name));
  expect([result.width, result.height]).toEqual([width, height]);
  expect(found.map((box) => box.map((length) => length / scale))).toEqual([
    [0, h - 16, w, 16],
    [4, h - 12, 20, 8],
    [w - 14, 4, 10, 6],
    [w / 2 - 10, h / 2 - 10, 20, 10],
    [w / 2 - 8, h / 2 - 8, 4, 4],
  ]);
});

test('layers that would collide or stick out on a portrait are made smaller', async () => {
  const template = await writeTemplate(async (picture) => ({
    canvas: canvasOf(120, 60),
    layers: [
      await picture(await flat(120, 60, 'red')),
      boxLayer('lime', 4, 4, 40, 10),
      boxLayer('yellow', 76, 4, 40, 10),
      boxLayer('cyan', 20, 40, 80, 10),
    ],
  }));
  const result = await made(await flat(60, 120, 'blue'), template);
  const [left, right, wide] = ['lime', 'yellow', 'cyan'].map((name) => boxOf(result, name));
  expect([left[0], right[0] + right[2], left[2]]).toEqual([4, 56, right[2]]);
  expect(left[0] + left[2]).toBeLessThanOrEqual(right[0]);
  expect([wide[0] > 0, Math.abs(2 * wide[0] + wide[2] - 60) <= 1]).toEqual([true, true]);
});

test('text on a larger photo is drawn at that size, and not enlarged', async () => {
  const design = (scale) => async (picture) => ({
    canvas: canvasOf(60 * scale, 40 * scale),
    layers: [
      await picture(await flat(60 * scale, 40 * scale, scale === 1 ? 'red' : 'white')),
      textLayer('Hi', 2 * scale, 2 * scale, { size: 12 * scale }),
    ],
  });
  const result = await made(await flat(180, 120, 'white'), await writeTemplate(design(1)));
  expectPixels(result, await made(await writeTemplate(design(3))));
});

async function busy(picture, path, scale = 1) {
  const photo = await picture(path, 8, 6, {
    steps: [stepOf({ op: 'flip' }), stepOf({ op: 'blur', sigma: 1 })],
  });
  const negative = createAdjustment('Negative', [stepOf({ op: 'invert' })]);
  const backdrop = await picture(path, 0, 0, { opacity: 0.5 });
  return {
    canvas: canvasOf(64 * scale, 48 * scale),
    photoLayer: photo.id,
    layers: [
      paper(64, 48),
      backdrop,
      createGroup('Photo', [withMask(photo, 'ellipse', { x: 8, y: 6, width: 48, height: 32 })]),
      withMask(negative, 'rectangle', { x: 0, y: 30, width: 40, height: 10 }),
      textLayer('Sale', 30, 2),
    ],
  };
}

test('a photo gives what the design would if it had been made with that photo', async () => {
  const [first, second] = await Promise.all(
    [1, 2].map((seed) =>
      writePicture(newPath(), randomPixels(48, 32, 'u8', { seed, opaque: true })),
    ),
  );
  const [template, other] = await Promise.all(
    [first, second].map((path) => writeTemplate((picture) => busy(picture, path))),
  );
  expectPixels(await made(first, template), await made(template));
  expectPixels(await made(second, template), await made(other));
  expect((await readProjectDocument(template)).photoLayer).toBeTypeOf('string');
});

test('a mask and a blur are as large in the frame, however many pixels the photo has', async () => {
  const halves = (width, height) =>
    drawn(width, height, (x) => COLORS[x < width / 2 ? 'black' : 'cyan']);
  const template = await writeTemplate(async (picture) => {
    const photo = await picture(await halves(40, 40), 4, 4, {
      steps: [stepOf({ op: 'blur', sigma: 3 })],
    });
    const layers = [
      paper(48, 48),
      withMask(photo, 'rectangle', { x: 8, y: 8, width: 32, height: 32 }),
    ];
    return { canvas: canvasOf(48, 48), layers };
  });
  const [small, large] = [await made(template), await made(await halves(160, 160), template)];
  const row = (pixels) => drawPixels(4, 1, 'u8', (x) => pixelAt(pixels, [5, 11, 24, 28][x], 24));
  expectPixels(row(large), row(small), { tolerance: 6 });
});

test.each([
  ['fill', 1],
  ['canvas', 2],
])('with %s, paint and an effect on the photo keep their places', async (fit, scale) => {
  const template = await writeTemplate(async (picture, store) => {
    const stroke = createEffect('stroke', { size: 2, fill: 'lime', position: 'outside' });
    const photo = styled(await picture(own, 20, 10), [stroke]);
    const document = { canvas: canvasOf(100, 80), layers: [paper(100, 80), photo] };
    const stored = new StoredDocuments(store, new OpenImages(store).keep);
    const plan = await stored.plan(engine, { ...documentOf([]), ...document });
    const surface = surfaceOf(document, plan, photo, false);
    const path = { points: [[24, 34, 3, 1]], hardness: 1 };
    const ink = { kind: 'color', color: [1, 1, 0, 1] };
    return addStroke(document, surface, createStroke(surface, { ink, opacity: 1, path }));
  });
  const result = await made(await flat(120, 80, 'blue'), template, fit);
  const [x, y] = [20 * scale, 10 * scale];
  expect(boxOf(result, 'lime')).toEqual([x - 2 * scale, y - 2 * scale, 64 * scale, 44 * scale]);
  expect(pixelAt(result, 24 * scale, 34 * scale)[0], 'the paint’s red').toBeGreaterThan(240);
  expect(pixelAt(result, 34 * scale, 34 * scale)).toEqual(COLORS.blue);
});

test('a photo that is clipped to a shape fills that shape', async () => {
  const template = await writeTemplate(async (picture) => ({
    canvas: canvasOf(60, 60),
    layers: [
      paper(60, 60),
      boxLayer('black', 20, 10, 20, 40),
      await picture(own, 0, 10, { clipped: true }),
    ],
  }));
  const banded = await drawn(20, 40, (_, y) => COLORS[y < 4 ? 'lime' : 'blue']);
  expect(boxOf(await made(banded, template), 'lime')).toEqual([20, 10, 20, 4]);
});

test('a drawn crop is for the design’s own picture, and Image Size squeezes no portrait', async () => {
  const steps = [
    stepOf({ op: 'crop', x: 10, y: 10, width: 40, height: 20 }),
    stepOf({ op: 'resize', width: 20, height: 10, fit: 'stretch', enlarge: true }),
  ];
  const template = await writeTemplate(async (picture) => ({
    canvas: 'layer',
    layers: [await picture(own, 0, 0, { steps })],
  }));
  expect(await apply(own, { template })).toMatchObject({ width: 20, height: 10, notices: [] });
  expect(await apply(portrait, { template })).toMatchObject({
    ...{ width: 10, height: 20 },
    notices: [{ code: 'edits-left-out', message: expect.stringContaining('Crop') }],
  });
});

test('text takes each photo’s fields, and is never cut off', async () => {
  const labelled = (text) =>
    writeTemplate(async (picture) => ({
      canvas: canvasOf(80, 60),
      layers: [paper(80, 60), await picture(own, 10, 20), textLayer(text, 20, 2)],
    }));
  const named = (name) => writePicture(join(folder, `${name}.png`), randomPixels(6, 4));
  const [template, short] = [await labelled('{name}'), await named('{ext}')];
  expectPixels(await made(short, template), await made(short, await labelled('{{ext}}')));

  const { paths, notices } = await apply(await named('Far too long a name'), { template });
  expect(notices).toMatchObject([{ code: 'text-crowded' }]);
  const result = await readPicture(paths[0]);
  const darkest = (x) =>
    Math.min(...Array.from({ length: 18 }, (_, y) => pixelAt(result, x, y)[0]));
  expect([darkest(0), darkest(79)]).toEqual([255, 255]);
  expect(Math.min(...[2, 3, 4, 5].map(darkest))).toBeLessThan(160);
});

test('the marked layer is replaced, and a picture below it stays', async () => {
  const template = await writeTemplate(async (picture) => {
    const layers = [await picture(await flat(80, 60, 'lime')), await picture(own, 10, 10)];
    return { canvas: canvasOf(80, 60), layers, photoLayer: layers[1].id };
  });
  const result = await made(portrait, template);
  expect([boxOf(result, 'lime'), boxOf(result, 'blue')]).toEqual([
    [0, 0, 80, 60],
    [30, 10, 20, 40],
  ]);
});

test('a photo comes with its own edits', async () => {
  const edited = await flat(40, 80, 'blue');
  await writeEdits(edited, [{ op: 'invert' }, { op: 'rotate', angle: 90 }]);
  expect(boxOf(await made(edited, card), 'yellow')).toEqual([20, 15, 60, 30]);
});

test.each(['jpg', 'psd', 'lozenge'])(
  'a .%s has nothing of the template’s photo',
  async (extension) => {
    const signed = async (Artist) => {
      const path = join(folder, `${Artist}.jpg`);
      await sharp(own).withExif({ IFD0: { Artist } }).toFile(path);
      return path;
    };
    const template = await writeTemplate(async (picture) => ({
      canvas: canvasOf(70, 50),
      layers: [await picture(await signed('Designer')), boxLayer('lime', 0, 0, 8, 8)],
    }));
    const output = newPath(extension);
    await apply(await signed('Photographer'), { template }, output);
    const again = newPath('jpg');
    expect(await apply(output, {}, again)).toMatchObject({ width: 70, height: 50 });
    for (const path of [output, again]) expect(readFileSync(path).includes('Designer')).toBe(false);
    expect(readFileSync(output).includes('Photographer')).toBe(true);
  },
);

test('a template with no picture, or with a kernel from elsewhere, is refused', async () => {
  const empty = await writeTemplate(() => ({ canvas: canvasOf(8, 8), layers: [paper(8, 8)] }));
  await expect(made(own, empty)).rejects.toThrow('design.lozenge has no picture');
  const strange = await writeTemplate(async (picture, store) => {
    const file = await store.addBytes('k.wgsl', Buffer.from(`${INVERTING_KERNEL}// ${folder}`));
    return {
      canvas: 'layer',
      layers: [await picture(own, 0, 0, { steps: [stepOf({ op: 'kernel', file })] })],
    };
  });
  await expect(made(portrait, strange)).rejects.toMatchObject({ code: 'untrusted-kernels' });
});
