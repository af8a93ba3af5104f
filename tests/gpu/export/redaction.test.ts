import { readFileSync } from 'node:fs';
import { pngChunk } from '@main/formats/png/chunks';
import { readLayered } from '@main/formats/read-layered';
import { Converter } from '@main/jobs/converter';
import { documentInput } from '@main/jobs/open/document-input';
import { OpenImages } from '@main/jobs/open/open-images';
import { StoredDocuments } from '@main/jobs/open/stored-documents';
import { AssetStore } from '@main/storage/asset-store';
import { GpuEngine } from '@main/system/gpu/gpu-engine';
import { rotation } from '@shared/base/geometry/affine';
import { cornersOf } from '@shared/base/geometry/projection';
import { contains, rectOf } from '@shared/base/geometry/rect';
import { around } from '@shared/base/geometry/stretch';
import { createAdjustment, createDocument, layerDefaults } from '@shared/document/create';
import { addLayer, setSteps } from '@shared/document/layer-edits';
import { transformLayers } from '@shared/document/layer-geometry';
import { maskOfShape } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { resizeImage } from '@shared/editing/canvas-edits';
import { documentOfCopy } from '@shared/editing/copying';
import { followGeometry } from '@shared/editing/following';
import { applyMerge, mergingDown, rasterising } from '@shared/editing/merging';
import { WRITABLE_FORMATS } from '@shared/files/formats/formats';
import { readPsd } from 'ag-psd';
import sharp from 'sharp';
import { afterAll, describe, expect, test } from 'vitest';
import { decode, fileOf, newPath, toSharp } from '../../support/codecs';
import { crampedEngine, engine } from '../../support/gpu';
import { group, image, step } from '../../support/layers';
import { temporaryFolder } from '../../support/paths';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

const CANVAS = { x: 0, y: 0, width: 32, height: 24 };
const SECRET = { x: 9, y: 7, width: 12, height: 6 };
const isSecret = (x, y) => contains(SECRET, { x, y, width: 1, height: 1 });
const noise = (seed, opaque = true) => randomPixels(32, 24, 'u8', { seed, opaque });

const store = new AssetStore(temporaryFolder());
const images = new OpenImages(store);
const stored = new StoredDocuments(store, images.keep);
const converter = new Converter(new GpuEngine(engine, () => undefined));
afterAll(() => images.releaseAll());

/** The same picture for every seed, except in the secret. */
function twin(seed, opaque = true) {
  const [shown, secret] = [noise(0, opaque), noise(seed, opaque)];
  return drawPixels(32, 24, 'u8', (x, y) => pixelAt(isSecret(x, y) ? secret : shown, x, y));
}

const pngOf = (seed) => toSharp(twin(seed)).removeAlpha().png().toBuffer();

const box = (rect = SECRET, more = {}) => ({
  ...layerDefaults('Redaction', { x: rect.x, y: rect.y }),
  ...{ kind: 'redaction', color: 'black', corners: cornersOf(rectOf(rect)), ...more },
});

async function redacted(bytes, name = 'shot.png') {
  const reference = await store.addBytes(name, await bytes);
  const description = await images.keep(reference);
  return addLayer(createDocument({ name, reference, description }), box(), CANVAS);
}

async function exported(document, format, operations = []) {
  const path = newPath(format);
  const output = { path, overwrite: true, operations, options: { metadata: 'keep' } };
  await converter.write(await documentInput(stored, document), output);
  return readFileSync(path);
}

/** Also checks that it is the redaction that makes them so. */
async function expectIdentical(documentFor, formats, operations) {
  const documents = [await documentFor(1), await documentFor(2)];
  const alike = async (pair, format) =>
    (await exported(pair[0], format, operations)).equals(
      await exported(pair[1], format, operations),
    );
  for (const format of formats) expect(await alike(documents, format), format).toBe(true);
  const without = (layers) =>
    layers.flatMap((layer) =>
      layer.kind === 'redaction'
        ? []
        : { ...layer, ...(layer.layers && { layers: without(layer.layers) }) },
    );
  const bare = documents.map((one) => ({ ...one, layers: without(one.layers) }));
  expect(await alike(bare, formats.at(-1))).toBe(false);
}

/** As the editor completes a change to the photo's stack. */
const onPhoto =
  (...steps) =>
  (document) =>
    followGeometry(
      stored.planner(engine, document),
      document,
      setSteps(document, document.layers[0].id, steps),
    );
const layered = (arrange) => (document) => ({ ...document, layers: arrange(...document.layers) });
const adjustment = (...steps) => createAdjustment('Adjustment', steps);
const blur = () => step('blur', { sigma: 2 });
const faint = (layer) => ({ ...layer, opacity: 0.2 });
const maskedBy = (layer, source) => ({
  ...layer,
  mask: createLayerMask(layer, maskOfShape({ kind: 'image', source, offset: { x: 0, y: 0 } })),
});

const LATER = {
  'a blur of the photo': onPhoto(blur()),
  'a measurement of the photo': onPhoto(step('auto-levels'), step('pixelate')),
  'a turn and a resize': onPhoto(step('rotate', { angle: 17 }), step('resize', { width: 27 })),
  'a flip of the photo alone': onPhoto(step('flip'), blur()),
  'a perspective': onPhoto(step('perspective', { 'top-left-x': 6, 'bottom-right-y': 20 }), blur()),
  'Image Size': (document) => resizeImage(document, CANVAS, { width: 45, height: 31 }),
  'a turn of every layer': layered((...layers) =>
    transformLayers(layers, around({ x: 16, y: 12 }, rotation(33))),
  ),
  'a faint, blended redaction': layered((photo, cover) => [
    photo,
    { ...faint(cover), blend: 'screen', steps: [blur()] },
  ]),
  'a faint group around it': layered((photo, cover) => [photo, faint(group([cover]))]),
  'a blur between the two': layered((photo, cover) => [photo, adjustment(blur()), cover]),
  'a mirror between the two': layered((photo, cover) => [
    photo,
    adjustment(step('flip')),
    { ...cover, offset: { x: 11, y: 7 } },
  ]),
  'a mirrored group under it': layered((photo, cover) => [
    group([photo], { steps: [step('flip'), blur()] }),
    { ...cover, offset: { x: 11, y: 7 } },
  ]),
  'a hidden copy above it': layered((photo, cover) => [
    photo,
    cover,
    image(photo.source, 0, 0, { name: 'Copy', visible: false }),
  ]),
  'an inset of the same file': layered((photo, cover) => [
    { ...photo, steps: [step('inset', { source: photo.source }), blur()] },
    cover,
  ]),
  'masks with the shape of the secret': layered((photo, cover) => [
    maskedBy(photo, photo.source),
    maskedBy(adjustment(step('invert')), photo.source),
    cover,
  ]),
};

describe('two pictures that differ only under a redaction give the same bytes', () => {
  test('in every format but a project', () => {
    const formats = WRITABLE_FORMATS.filter(({ kind }) => kind !== 'project');
    return expectIdentical(
      (seed) => redacted(pngOf(seed)),
      formats.map(({ extensions }) => extensions[0]),
    );
  });

  test.each(Object.keys(LATER))('after %s', (name) =>
    expectIdentical(async (seed) => LATER[name](await redacted(pngOf(seed))), ['png', 'psd']),
  );

  test('with transparency, and resized on the way out', () =>
    expectIdentical(
      (seed) => redacted(toSharp(twin(seed, false)).png().toBuffer()),
      ['webp', 'png'],
      [{ op: 'resize', values: { width: 21 } }],
    ));

  test('in every frame, and in a projection of them all', async () => {
    const animation = async (seed) => {
      const frames = await Promise.all([seed, seed + 5, seed + 9].map(pngOf));
      const bytes = sharp(frames, { join: { animated: true } }).webp({ lossless: true });
      return redacted(bytes.toBuffer(), 'clip.webp');
    };
    await expectIdentical(animation, ['gif', 'tif', 'webp']);
    await expectIdentical(
      async (seed) => onPhoto(step('project-stack'), blur())(await animation(seed)),
      ['png'],
    );
  });

  test('when the source carries copies of itself', () => {
    const carrying = async (seed) => {
      const png = await pngOf(seed);
      const preview = (await toSharp(twin(seed)).png().toBuffer()).toString('base64');
      const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
        <rdf:Description xmlns:ps="http://ns.adobe.com/photoshop/1.0/" xmlns:o="urn:other" o:Preview="${preview}"
        ps:TextLayers="secret ${seed}" ps:Credit="Kept"/></rdf:RDF></x:xmpmeta>`;
      const chunks = [
        pngChunk('tEXt', Buffer.from(`drawing\0secret ${seed}`)),
        pngChunk('prVw', Buffer.from(twin(seed).data)),
        pngChunk('iTXt', Buffer.from(`XML:com.adobe.xmp\0\0\0\0\0${xmp}`)),
      ];
      const document = await redacted(
        Buffer.concat([png.subarray(0, 33), ...chunks, png.subarray(33)]),
      );
      expect((await exported(document, 'png')).includes('Kept')).toBe(true);
      return document;
    };
    return expectIdentical(carrying, ['jpg', 'png']);
  });

  test('when a JPEG is followed by a video and a second picture', async () => {
    const jpeg = await toSharp(twin(0)).jpeg().toBuffer();
    const trailing = async (seed) => {
      const second = await toSharp(twin(seed)).jpeg().toBuffer();
      const video = Buffer.from(`\0\0\0\x10ftypmp42\0\0\0\0\0\0\0\x10mdatsecret ${seed}`, 'latin1');
      return redacted(Buffer.concat([jpeg, second, video]), 'motion.jpg');
    };
    const [first, second] = [await trailing(1), await trailing(2)];
    expect((await exported(first, 'jpg')).equals(await exported(second, 'jpg'))).toBe(true);
  });

  test('when a Photoshop file is saved again', () =>
    expectIdentical(
      async (seed) => {
        const { layers, ...rest } = await redacted(pngOf(seed));
        const psd = await exported({ ...rest, layers: [layers[0], group([])] }, 'psd');
        const { document } = await readLayered(fileOf(psd, 'psd'), store);
        expect(document.remnant).toBeDefined();
        return addLayer(document, box(), CANVAS);
      },
      ['ora', 'psd'],
    ));

  test('when the secret is a text layer, which is named after its words', () => {
    const style = { font: 'sans-serif', size: 8, bold: false, italic: false, align: 'left' };
    const ink = { color: 'red', outline: 0, outlineColor: 'black' };
    return expectIdentical(
      async (seed) => {
        const text = ['', '12', '987'][seed];
        const words = {
          ...layerDefaults(text, { x: 6, y: 4 }),
          kind: 'text',
          text,
          ...style,
          ...ink,
        };
        return layered((photo) => [photo, words, box({ x: 2, y: 2, width: 28, height: 20 })])(
          await redacted(pngOf(0)),
        );
      },
      ['ora', 'psd'],
    );
  });

  test('when an SVG layer is drawn larger', () =>
    expectIdentical(
      async (seed) => {
        const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="32" height="24"><rect x="9" y="7" width="${6 * seed}" height="6" fill="red"/></svg>`;
        const document = await onPhoto(blur())(await redacted(Buffer.from(svg), 'plan.svg'));
        return resizeImage(document, CANVAS, { width: 80, height: 60 });
      },
      ['png'],
    ));

  test('when the photo alone is copied', () =>
    expectIdentical(
      async (seed) => {
        const plan = await stored.plan(engine, await redacted(pngOf(seed)));
        return documentOfCopy(plan, rasterising(plan.document.layers[0]), CANVAS);
      },
      ['png'],
    ));

  test('when it has been merged with a layer above the photo', async () => {
    const sheet = await store.addBytes('sheet.png', await pngOf(0));
    await expectIdentical(
      async (seed) => {
        const document = layered((photo, cover) => [photo, image(sheet, 0, 0), cover])(
          await redacted(pngOf(seed)),
        );
        return applyMerge(document, mergingDown(document, document.layers[2]), sheet, CANVAS);
      },
      ['psd'],
    );
  });
});

test('a redaction changes the pixels that it touches, and no others', async () => {
  const document = await redacted(pngOf(1));
  const shown = twin(1);
  const expected = drawPixels(32, 24, 'u8', (x, y) =>
    isSecret(x, y) ? [0, 0, 0, 255] : pixelAt(shown, x, y),
  );
  const [photo, cover] = document.layers;
  const inside = box(
    { ...SECRET, x: 0, y: 0 },
    {
      offset: { x: 9, y: 7 },
      corners: cornersOf({ x: 0.9, y: 0.9, width: 10.2, height: 4.2 }),
    },
  );
  for (const top of [cover, { ...cover, opacity: 0 }, inside]) {
    for (const on of [engine, crampedEngine]) {
      const plan = await stored.plan(on, { ...document, layers: [photo, top] });
      expectPixels(await on.read(plan.at(0)), expected);
    }
  }
  const off = { ...document, layers: [photo, { ...cover, visible: false }] };
  expectPixels((await decode(fileOf(await exported(off, 'png'), 'png'))).pixels, shown);
  const { children } = readPsd(await exported(document, 'psd'), {
    skipCompositeImageData: true,
    skipLayerImageData: true,
  });
  expect(children.map(({ name }) => name)).toEqual(['shot', 'Redaction']);
});
