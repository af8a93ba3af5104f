import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { cleanEmbedded } from '@main/formats/embedded-files';
import { readInputInfo } from '@main/jobs/open/input';
import { fileAt } from '@main/jobs/replaced-file';
import { writePsdBuffer } from 'ag-psd';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { exiftool, fileOf, hasExiftool } from '../support/codecs';
import { IMAGES } from '../support/layers';
import { ascii, bytesOf, chunk, exifOf, gpsAt, metadataOf, packet } from '../support/metadata';
import { exifSegment, jpegWith, picture, PLAIN_JPEG, pngWith, u32 } from '../support/metadata';
import { xmpSegment } from '../support/metadata';
import { savePsd } from '../support/psd';
import { changing, saved } from '../support/psd-saving';

const ID = '20953ddb-9391-11ec-b4f1-c15674f50bc4';
const REMOVED = 'The location (GPS) is left out of a copy.';
const XMP = packet('<e:GPSLatitude>51,30.0N</e:GPSLatitude><dc:rights>Mine</dc:rights>');
const TAGS = [[315, ascii('Ann')], gpsAt(51)];
const JPEG = jpegWith(exifSegment(...TAGS), xmpSegment(XMP));
const imageData = IMAGES.wide;

function holding(data, more = {}) {
  const placedLayer = {
    ...{ id: ID, type: 'raster', width: 19, height: 9 },
    transform: [0, 0, 19, 0, 19, 9, 0, 9],
  };
  const descriptor = { compInfo: { compID: -1, originalCompID: -1 } };
  return {
    ...{ width: 19, height: 9 },
    linkedFiles: [{ id: ID, name: 'photo', data, descriptor, childDocumentID: 'child' }],
    children: [{ name: 'Photo', imageData, placedLayer, layerColor: 'red' }],
    ...more,
  };
}

const tagged = (format) =>
  picture()
    .withExif({ IFD0: { Artist: 'Ann' }, IFD3: { GPSLatitude: '51/1 30/1 0/1' } })
    .withXmp(XMP)
    .toFormat(format)
    .toBuffer();
const pixelsOf = (file) => sharp(file).raw().toBuffer();
const embedded = ({ psd }) => Buffer.from(psd.linkedFiles[0].data);

test.each([
  ['jpg', () => JPEG],
  [
    'png',
    () =>
      pngWith(
        chunk('eXIf', exifOf(...TAGS)),
        chunk('zTXt', 'XML:com.adobe.xmp\0\0', deflateSync(XMP)),
      ),
  ],
  ['webp', () => tagged('webp')],
  ['avif', () => tagged('avif')],
  ['tif', () => tagged('tiff')],
])('an embedded %s file loses its location, and nothing else', async (extension, make) => {
  const file = await make();
  const clean = await cleanEmbedded(file);
  expect(await pixelsOf(clean)).toEqual(await pixelsOf(file));
  expect((await metadataOf(clean)).xmp).toContain('Mine');
  expect(await cleanEmbedded(clean)).toBe(clean);
  if (!hasExiftool) return;
  const [before, after] = exiftool(fileOf(file, extension), fileOf(clean, extension));
  expect(Object.keys(before).join()).toContain('GPSLatitude');
  expect(Object.keys(after).join()).not.toContain('GPS');
});

test('a picture within a drawing loses its location', async () => {
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M1-12.345-6.789"/><image href="data:image/jpeg;base64,${JPEG.toString('base64')}"/></svg>`;
  const expected = (await cleanEmbedded(JPEG)).toString('base64');
  expect(String(await cleanEmbedded(Buffer.from(svg)))).toBe(
    svg.replace(JPEG.toString('base64'), expected),
  );
});

test('a copy has no location in a smart object, however deep it lies', async () => {
  const imageResources = { xmpMetadata: XMP, exifData: exifOf(...TAGS) };
  const inner = writePsdBuffer(holding(JPEG, { imageResources }), { psb: true });
  const source = savePsd('nested.psd', holding(inner));
  expect((await readInputInfo(source)).hasLocation).toBe(true);

  const copy = await saved(source);
  expect(copy.notices).toEqual([REMOVED]);
  expect((await readInputInfo(copy.path)).hasLocation).toBe(false);
  expect(copy.psd.linkedFiles[0].childDocumentID).toBe('child');
  const nested = await saved(fileOf(embedded(copy), 'psd'), undefined, {
    options: { metadata: 'keep' },
  });
  expect(embedded(nested)).toEqual(await cleanEmbedded(JPEG));
  expect(nested.psd.imageResources.xmpMetadata).toContain('Mine');
  expect(nested.bytes.includes('GPSLatitude')).toBe(false);

  const asked = await saved(source, undefined, { options: { metadata: 'no-gps' } });
  expect([asked.notices, asked.bytes]).toEqual([[], copy.bytes]);
  const over = async (path) =>
    embedded(await saved(source, undefined, { replaces: await fileAt(path) }));
  expect([await over(source), await over(copy.path)]).toEqual([inner, embedded(copy)]);
});

test('a source with no location loses nothing', async () => {
  const source = savePsd('plain.psd', holding(PLAIN_JPEG));
  const [copy, kept] = [
    await saved(source),
    await saved(source, undefined, { options: { metadata: 'keep' } }),
  ];
  expect([copy.notices, copy.bytes]).toEqual([[], kept.bytes]);
  expect(embedded(copy)).toEqual(PLAIN_JPEG);
});

test('a file whose location cannot be removed does not go back', async () => {
  const pdf = bytesOf('%PDF-1.7\nstream\n', deflateSync(XMP), '\nendstream');
  const { notices, psd, bytes } = await saved(savePsd('pdf.psd', holding(pdf)));
  expect(notices).toEqual([
    'Smart objects with a location that cannot be removed were turned into pixels: “Photo”.',
    REMOVED,
  ]);
  expect([bytes.includes('%PDF'), psd.children[0].placedLayer]).toEqual([false, undefined]);
  expect([...psd.children[0].imageData.data]).toEqual([...imageData.data]);
});

/** With a block of its own for the layer, in the place of its name. */
function withLayerBlock(data) {
  const name = 'x'.repeat(data.length / 2);
  const made = writePsdBuffer({ width: 19, height: 9, children: [{ name, imageData }] });
  const at = made.indexOf('8BIMluni');
  made.write('8BIMwhat', at);
  made.set(bytesOf(u32(0), data), at + 12);
  return fileOf(made, 'psd');
}

test('a layer’s own XMP loses its location', async () => {
  const wide = (text) => Buffer.from(text, 'utf16le').swap16();
  const small =
    '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:e="e:"><rdf:Description e:GPSLatitude="51,30.0N" e:Owner="Ann"/></rdf:RDF>';
  const { bytes, notices } = await saved(withLayerBlock(wide(small)));
  expect([notices, bytes.includes(wide('51,30')), bytes.includes(wide('Ann'))]).toEqual([
    [REMOVED],
    false,
    true,
  ]);
});

test('nothing that is put back shows what was deleted', async () => {
  const words =
    '<app:TextLayers><rdf:Bag><rdf:li app:LayerText="Secret"/></rdf:Bag></app:TextLayers>';
  const source = savePsd('stale.psd', {
    ...{ width: 19, height: 9 },
    imageResources: {
      xmpMetadata: packet(`${words}<dc:rights>Mine</dc:rights>`),
      thumbnailRaw: { width: 16, height: 12, data: PLAIN_JPEG },
    },
    children: [{ imageData }, { name: 'Words', imageData, text: { text: 'Secret' } }],
  });
  // The thumbnail becomes some plug-in's resource.
  const file = readFileSync(source, 'latin1').replace('8BIM\x04\x0c', '8BIM\x0f\xa5');
  const { bytes } = await saved(
    fileOf(Buffer.from(file, 'latin1'), 'psd'),
    changing('Words', () => []),
  );
  const text = bytes.toString('latin1').replaceAll('\0', '');
  expect([/Secret/.test(text), bytes.includes(PLAIN_JPEG), /Mine/.test(text)]).toEqual([
    false,
    false,
    true,
  ]);
});
