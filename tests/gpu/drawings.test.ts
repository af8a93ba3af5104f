import { OpenImages } from '@main/jobs/open/open-images';
import { StoredDocuments } from '@main/jobs/open/stored-documents';
import { AssetStore } from '@main/storage/asset-store';
import { chain, rotation, translation } from '@shared/base/geometry/affine';
import { scaling } from '@shared/base/geometry/projection';
import { createDocument } from '@shared/document/create';
import { drawnAtSize } from '@shared/document/document';
import { transformLayer } from '@shared/document/layer-geometry';
import { maskOfShape } from '@shared/document/marks/mask';
import { createLayerMask } from '@shared/document/mask-edits';
import { afterAll, expect, test } from 'vitest';
import { stepOf } from '../support/documents';
import { createEngine } from '../support/gpu';
import { temporaryFolder } from '../support/paths';
import { drawPixels, expectPixels, pixelAt } from '../support/pictures';

const [RED, BLUE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
];
const store = new AssetStore(temporaryFolder());
const images = new OpenImages(store);
const engine = createEngine();
afterAll(() => images.releaseAll().then(() => engine.destroy()));

// The edge is in the middle of a pixel, so only a redrawing makes it sharp.
const reference = await store.addBytes(
  'logo.svg',
  Buffer.from(
    '<svg xmlns="http://www.w3.org/2000/svg" width="10" height="6">' +
      '<rect width="10" height="6" fill="blue"/><rect width="4.5" height="6" fill="red"/></svg>',
  ),
);
const logo = createDocument({
  name: 'logo.svg',
  reference,
  description: await images.keep(reference),
});

async function drawn(matrix, changes = {}) {
  const layers = [transformLayer({ ...logo.layers[0], ...changes }, matrix)];
  const plan = await new StoredDocuments(store, images.keep).plan(engine, { ...logo, layers });
  return engine.read(plan.at(0));
}

test('a scaled drawing is redrawn, also when it is moved, turned or stretched', async () => {
  const sharp = (height) => drawPixels(40, height, 'u8', (x) => (x < 18 ? RED : BLUE));
  expectPixels(await drawn(scaling(4, 4), { offset: { x: 3, y: -2 } }), sharp(24));
  expectPixels(await drawn(scaling(4, 2)), sharp(12), { tolerance: 1 });
  expectPixels(
    await drawn(chain(scaling(4, 4), rotation(90), translation(5, 5))),
    drawPixels(24, 40, 'u8', (_, y) => (y < 18 ? RED : BLUE)),
  );
});

test('its operations and its mask go along', async () => {
  const shape = maskOfShape({ kind: 'rectangle', rect: { x: 0, y: 0, width: 10, height: 3 } });
  const mask = createLayerMask(logo.layers[0], shape);
  const pixels = await drawn(scaling(4, 4), { mask, steps: [stepOf({ op: 'invert' })] });
  expect([...pixelAt(pixels, 17, 0)]).toEqual([0, 255, 255, 255]);
  expect([...pixelAt(pixels, 18, 0)]).toEqual([255, 255, 0, 255]);
  expect(pixelAt(pixels, 18, 23)[3]).toBe(0);
});

test('a crop and a resize are made from the redrawing', async () => {
  const crop = stepOf({ op: 'crop', x: 2, y: 1, width: 4, height: 2 });
  const resize = stepOf({ op: 'resize', width: 16, height: 8, fit: 'stretch', enlarge: true });
  const expected = drawPixels(16, 8, 'u8', (x) => (x < 10 ? RED : BLUE));
  expectPixels(await drawn(scaling(4, 4), { steps: [crop] }), expected);
  expectPixels(await drawn(translation(3, 1), { steps: [crop, resize] }), expected);
});

test('the sizes that a drag passed through are let go, and can be asked for again', async () => {
  const sized = (side) =>
    images.using((borrow) => borrow(drawnAtSize(reference, { width: side * 5, height: side * 3 })));
  const first = await sized(20);
  expect(await sized(20)).toBe(first);
  for (let side = 21; side < 34; side++) await sized(side);
  const again = await sized(20);
  expect(again).not.toBe(first);
  expect(again.id).toBe(first.id);
});
