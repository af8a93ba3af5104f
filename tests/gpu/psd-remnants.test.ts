import { readFileSync } from 'node:fs';
import { copyOfLayer } from '@shared/document/layer-edits';
import { assetsUsedBy } from '@shared/document/references';
import { readPsd } from 'ag-psd';
import { describe, expect, test } from 'vitest';
import { fileOf, shared } from '../support/codecs';
import { IMAGES, step } from '../support/layers';
import { hasSharedImages } from '../support/paths';
import { pixelAt } from '../support/pictures';
import { loadPsd, savePsd } from '../support/psd';
import { changing, saved } from '../support/psd-saving';

describe('a Photoshop file that is saved again', () => {
  const ID = '20953ddb-9391-11ec-b4f1-c15674f50bc4';
  const knot = (x, y) => ({ linked: true, points: [x, y, x, y, x, y] });
  const imageData = IMAGES.wide;
  const made = savePsd('poster.psd', {
    ...{ width: 32, height: 16 },
    imageResources: {
      gridAndGuidesInformation: { guides: [{ location: 5, direction: 'vertical' }] },
    },
    linkedFiles: [{ id: ID, name: 'logo.txt', data: Buffer.from('the embedded file') }],
    children: [
      { name: 'Photo', id: 1, imageData, layerColor: 'red' },
      {
        name: 'Title',
        id: 2,
        imageData,
        left: 3,
        text: { text: 'Hello', transform: [1, 0, 0, 1, 3, 8] },
      },
      {
        name: 'Logo',
        imageData,
        placedLayer: {
          id: ID,
          type: 'raster',
          width: 19,
          height: 9,
          transform: [0, 0, 19, 0, 19, 9, 0, 9],
        },
      },
      {
        ...{ name: 'Shape', imageData, vectorFill: { type: 'color', color: { r: 1, g: 2, b: 3 } } },
        vectorMask: {
          paths: [
            { open: false, fillRule: 'even-odd', knots: [knot(0, 0), knot(16, 0), knot(8, 8)] },
          ],
        },
      },
      { name: 'Pop', adjustment: { type: 'vibrance', vibrance: 20 } },
    ],
  });
  // The colour label becomes a block that nobody knows.
  const poster = fileOf(
    Buffer.from(readFileSync(made, 'latin1').replace('8BIMlclr', '8BIMwhat'), 'latin1'),
    'psd',
  );
  const before = loadPsd(poster);

  test('costs nothing but the change to one layer', async () => {
    const inverted = changing('Photo', (layer) => ({ ...layer, steps: [step('invert')] }));
    const { notices, psd, bytes } = await saved(poster, inverted);
    expect(notices).toEqual(['Operations and transforms were applied to the pixels: “Photo”.']);
    expect(psd.children.slice(1)).toEqual(before.children.slice(1));
    const red = imageData.data.findIndex((alpha, at) => at % 4 === 3 && alpha > 0) - 3;
    expect(psd.children[0].imageData.data[red]).toBe(255 - imageData.data[red]);
    expect(psd.linkedFiles).toEqual(before.linkedFiles);
    expect(psd.imageResources).toMatchObject(before.imageResources);
    expect(bytes.includes('8BIMwhat')).toBe(true);
  });

  test('keeps text, smart objects and shapes live when they are moved, faded or renamed', async () => {
    const { notices, psd } = await saved(poster, (document) => ({
      ...document,
      layers: document.layers.map((layer) => ({
        ...{ ...layer, name: `${layer.name} 2`, opacity: 0.2, blend: 'screen' },
        offset: { x: layer.offset.x + 4, y: layer.offset.y + 2 },
      })),
    }));
    expect(notices).toEqual([]);
    const [, title, logo, shape, pop] = psd.children;
    expect(title).toMatchObject({
      name: 'Title 2',
      left: 7,
      top: 2,
      opacity: 0.2,
      blendMode: 'screen',
    });
    expect(title.text).toMatchObject({ text: 'Hello', transform: [1, 0, 0, 1, 7, 10] });
    expect(logo.placedLayer.transform).toEqual([4, 2, 23, 2, 23, 11, 4, 11]);
    expect(shape.vectorMask.paths[0].knots[2]).toEqual(knot(12, 10));
    expect(pop.adjustment).toEqual(before.children[4].adjustment);
  });

  test('says which text became pixels, and gives a copy no second id', async () => {
    const both = changing('Title', (layer) => [
      layer,
      { ...copyOfLayer(layer), steps: [step('invert')] },
    ]);
    const { notices, psd } = await saved(poster, both);
    expect(notices).toContain('Text and shapes were turned into pixels: “Title copy”.');
    expect(psd.children.slice(1, 3).map(({ id, text }) => [id, text?.text])).toEqual([
      [2, 'Hello'],
      [undefined, undefined],
    ]);
  });

  test('has nothing of a deleted smart object', async () => {
    const { bytes } = await saved(poster, (document) => {
      const rest = changing('Logo', () => [])(document);
      expect(assetsUsedBy(rest)).not.toContain(document.layers[2].remnant);
      return rest;
    });
    expect(bytes.includes('the embedded file')).toBe(false);
  });

  test('keeps an artboard, which has a background and cuts off what is beyond it', async () => {
    const artboard = { rect: { left: 2, top: 1, right: 24, bottom: 6 }, backgroundType: 2 };
    const children = [{ name: 'Board', artboard, children: [{ name: 'Photo', imageData }] }];
    const source = savePsd('board.psd', { width: 32, height: 16, children });
    const { notices, psd } = await saved(source);
    expect([notices, psd.children]).toEqual([[], loadPsd(source).children]);
    expect(pixelAt(psd.imageData, 22, 3)).toEqual([0, 0, 0, 255]);
    expect(pixelAt(psd.imageData, 5, 7)[3]).toBe(0);
  });

  test.each([
    [{ type: 'exposure', exposure: 1, offset: 0.125, gamma: 2 }, { stops: -2 }, { exposure: -2 }],
    [
      {
        type: 'hue/saturation',
        reds: { a: 300, b: 340, c: 5, d: 50, hue: 9, saturation: -30, lightness: 7 },
      },
      { saturation: 0.25 },
      { master: { saturation: 25 } },
    ],
  ])('has %j as an adjustment after it is changed', async (adjustment, values, changed) => {
    const source = savePsd('adjusted.psd', {
      width: 19,
      height: 9,
      children: [{ imageData }, { name: 'It', adjustment }],
    });
    const edit = changing('It', ({ steps: [only], ...layer }) => ({
      ...layer,
      steps: [{ ...only, values: { ...only.values, ...values } }],
    }));
    const { notices, psd } = await saved(source, edit);
    expect(notices).toEqual([]);
    expect(psd.children[1].adjustment).toMatchObject({ ...adjustment, ...changed });
  });

  test.each([
    ['<dc:rights>Mine</dc:rights>', true],
    ['<exif:GPSLatitude>51,30.0N</exif:GPSLatitude>', false],
  ])('with no pictures and %s in its XMP still has that: %s', async (field, stays) => {
    const names =
      'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:exif="http://ns.adobe.com/exif/1.0/"';
    const xmpMetadata = `<rdf:RDF ${names}><rdf:Description>${field}</rdf:Description></rdf:RDF>`;
    const children = [{ adjustment: { type: 'invert' } }];
    const source = savePsd('bare.psd', {
      width: 2,
      height: 2,
      children,
      imageResources: { xmpMetadata },
    });
    expect((await saved(source)).bytes.includes(field)).toBe(stays);
  });

  test('takes a new resolution', async () => {
    const resolutionInfo = {
      ...{ horizontalResolution: 150, horizontalResolutionUnit: 'PPI', widthUnit: 'Centimeters' },
      ...{ verticalResolution: 150, verticalResolutionUnit: 'PPI', heightUnit: 'Centimeters' },
    };
    const source = savePsd('dense.psd', {
      width: 19,
      height: 9,
      children: [{ imageData }],
      imageResources: { resolutionInfo },
    });
    const written = async (options) =>
      (await saved(source, undefined, { options })).psd.imageResources.resolutionInfo;
    expect(await written({})).toEqual(resolutionInfo);
    expect((await written({ dpi: 300 })).horizontalResolution).toBe(300);
  });

  test('follows a crop', async () => {
    const canvas = { x: 2, y: 0, width: 16, height: 8 };
    const { notices, psd } = await saved(poster, (document) => ({ ...document, canvas }));
    expect(notices).toEqual(['Guides were left out.']);
    expect(psd.children[1].text.transform[4]).toBe(1);
    expect(psd.children[3].vectorMask.paths[0].knots[2]).toEqual(knot(6, 8));
  });

  test
    .skipIf(!hasSharedImages)
    .each(['psd/text.psd', 'psd/16bit5x5.psd', 'psd/group.psd', 'psd-features/pt-placedLayer.psb'])(
    'has the layers of %s as they were',
    async (name) => {
      const { notices, bytes } = await saved(shared(name));
      const read = (file) =>
        readPsd(file, { useImageData: true, skipThumbnail: true, skipCompositeImageData: true });
      const [old, now] = [read(readFileSync(shared(name))), read(bytes)];
      expect(notices).toEqual([]);
      expect(now.children).toEqual(old.children);
      expect(now.engineData).toEqual(old.engineData);
    },
    20_000,
  );
});
