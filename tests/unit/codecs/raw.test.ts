import { readFileSync } from 'node:fs';
import { identifyFile, openImage, readEmbeddedPreview, readImageInfo } from '@main/formats';
import { memoryBytes } from '@main/formats/common/bytes/byte-source';
import { childOf, longs, shorts, TAG, textOf } from '@main/formats/common/directories/fields';
import { readContents } from '@main/formats/raw/containers';
import { gainsFor, lightSourceOf } from '@shared/imaging/sensor/light-source';
import { sourceDescriptionSchema } from '@shared/protocol/images';
import { describe, expect, test } from 'vitest';
import { greyPage, tiffFile } from '../../support/built-files';
import { fileOf, shared, toSharp } from '../../support/codecs';
import { ascii, dngFile, ratios } from '../../support/dng';
import { box, bytesOf, exifOf, exifSegment, gpsAt, jpegWith, u32 } from '../../support/metadata';
import { hasSharedImages } from '../../support/paths';
import { randomPixels } from '../../support/pictures';

const GREY = { width: 48, height: 32, scene: () => 0.2 };
const open = (options) => openImage(fileOf(dngFile({ ...GREY, ...options }), 'dng'));

describe('telling a RAW file', () => {
  test.each([
    ['a CR2', 'jpg', Buffer.from('II*\0\x10\0\0\0CR\x02\0')],
    ['a CR3', 'heic', box('ftyp', 'crx ', u32(1), 'crx isom')],
    ['a RAF', 'jpg', Buffer.from('FUJIFILMCCD-RAW 0201')],
    ['an ORF', 'tif', Buffer.from('IIRO\x08\0\0\0')],
    ['a thumbnail named as a NEF', 'nef', tiffFile(greyPage(2, 2, 0))],
    ['a DNG with only its thumbnail', 'tif', tiffFile(greyPage(2, 2, 0, { 50706: [1] }))],
    ['Nikon’s compression', 'tif', tiffFile(greyPage(2, 2, 0, { 259: [34713] }))],
    ['noise', 'arw', Buffer.from(randomPixels(40, 40).data)],
  ])('%s, named .%s, is one, and is refused with a sentence', async (_, extension, bytes) => {
    const path = fileOf(bytes, extension);
    expect(await identifyFile(path)).toEqual({ kind: 'image', format: 'raw' });
    await expect(openImage(path)).rejects.toThrow(/^Cannot open .*(RAW file|truncated)/);
  });

  test('one that is named as a TIFF opens whole, even without the mark of a DNG', async () => {
    for (const tags of [{}, { 50706: undefined }]) {
      const path = fileOf(dngFile({ ...GREY, tags, make: 'NIKON' }), 'tif');
      expect(await readImageInfo(path)).toMatchObject({ format: 'raw', width: 48, height: 32 });
    }
  });

  test('a JPEG that is named as one is a JPEG', async () => {
    expect(await identifyFile(fileOf(jpegWith(), 'dng'))).toMatchObject({ format: 'jpeg' });
  });
});

test.each([
  ['cut short', dngFile(GREY).subarray(0, -100), /truncated/],
  ['with no range', dngFile({ ...GREY, black: 900, white: 800 }), /white level/],
  ['in JPEG XL', dngFile({ ...GREY, sensorTags: { 259: shorts(52546) } }), /JPEG XL/],
  ['with no JPEG in it', dngFile({ ...GREY, sensorTags: { 259: shorts(7) } }), /RAW data|damaged/],
])('a DNG %s is refused, and the next one opens', async (_, bytes, cause) => {
  await expect(openImage(fileOf(bytes, 'dng'))).rejects.toThrow(cause);
  expect(await open()).toMatchObject({ width: 48, height: 32 });
});

test('its size is that of its crop, upright, and it can be described to a window', async () => {
  const sensorTags = { 50719: longs(4, 2), 50720: longs(40, 26) };
  const image = await open({ orientation: 6, margin: [6, 2], sensorTags });
  for (const { width, height } of [image, image.info]) expect([width, height]).toEqual([26, 40]);
  expect(sourceDescriptionSchema.parse(image).sensor).toEqual(image.sensor);
});

test('a temperature and tint give gains from which they are found again', async () => {
  const matrix = [0.6461, -0.1164, -0.0857, -0.3825, 1.1597, 0.2534, -0.0416, 0.154, 0.6039];
  const { sensor } = await open({ matrix });
  // D65, and the lamp that CIE calls A.
  const daylight = lightSourceOf(sensor, sensor.daylight);
  expect(Math.abs(daylight.temperature - 6504)).toBeLessThan(30);
  expect(daylight.tint).toBeCloseTo(9.7, 0);
  const lamp = [0, 3, 6].map(
    (at) => matrix[at] * 1.0985 + matrix[at + 1] + matrix[at + 2] * 0.3558,
  );
  const gains = gainsFor(sensor, { temperature: 2856, tint: 0 });
  for (const color of [0, 2])
    expect((gains[color] * lamp[color]) / (gains[1] * lamp[1])).toBeCloseTo(1, 2);
  const found = lightSourceOf(sensor, gainsFor(sensor, { temperature: 11_000, tint: -40 }));
  expect([Math.round(found.temperature), Math.round(found.tint)]).toEqual([11_000, -40]);
});

describe('metadata', () => {
  test('comes from a DNG’s own directories, less the maker’s note', async () => {
    const exif = {
      [TAG.lens]: ascii('Pinhole'),
      [TAG.focalLength]: ratios(35),
      [TAG.dateTaken]: ascii('2024:05:17 14:03:09'),
      [TAG.makerNote]: ascii('a note that points into the file'),
    };
    const { info, metadata } = await open({ exif, tags: Object.fromEntries([gpsAt(48)]) });
    expect(info).toMatchObject({
      camera: { make: 'Lozenge', model: 'Test', lens: 'Pinhole', focalLength: 35 },
      dateTaken: '2024-05-17T14:03:09',
      hasLocation: true,
    });
    expect(Buffer.from(metadata.exif).includes('a note')).toBe(false);
  });

  const jpeg = jpegWith(exifSegment([TAG.artist, ascii('Ada')]));
  const previewOf = (file, { previews: [{ start, length }] }) =>
    file.subarray(start, start + length);

  test('comes from the JPEG in a RAF', () => {
    const file = bytesOf('FUJIFILMCCD-RAW '.padEnd(84), u32(92, jpeg.length), jpeg, 'readings');
    const contents = readContents(memoryBytes(file), 'raf');
    expect(textOf(contents.root, TAG.artist)).toBe('Ada');
    expect(previewOf(file, contents)).toEqual(jpeg);
  });

  test('comes from the boxes of a CR3', () => {
    const uuid = (hex, ...parts) => box('uuid', Buffer.from(hex, 'hex'), ...parts);
    const parts = [
      box('CMT1', exifOf([TAG.artist, ascii('Ada')])),
      box('CMT2', exifOf([TAG.lens, ascii('RF50mm')])),
      box('CMT4', exifOf(...gpsAt(48)[1])),
    ];
    const preview = box('PRVW', u32(0, 0, 0, jpeg.length), jpeg);
    const file = bytesOf(
      box('ftyp', 'crx ', u32(1)),
      box('moov', uuid('85c0b687820f11e08111f4ce462b6a48', ...parts)),
      uuid('eaf42b5e1c984b88b9fbb7dc406e4d16', u32(0, 1), preview),
    );
    const contents = readContents(memoryBytes(file), 'cr3');
    expect(textOf(childOf(contents.root, TAG.exif), TAG.lens)).toBe('RF50mm');
    expect(childOf(contents.root, TAG.gps).size).toBe(2);
    expect(previewOf(file, contents)).toEqual(jpeg);
  });
});

test('the camera’s preview is found, and turned upright', async () => {
  const size = { width: 240, height: 160 };
  const jpeg = await toSharp(randomPixels(240, 160)).jpeg({ quality: 98 }).toBuffer();
  const path = fileOf(dngFile({ ...GREY, orientation: 8, preview: { ...size, jpeg } }), 'dng');
  const { info } = await (await readEmbeddedPreview(path)).toBuffer({ resolveWithObject: true });
  expect(info).toMatchObject({ width: 160, height: 240 });
  expect(await readEmbeddedPreview(fileOf(dngFile(GREY), 'dng'))).toBeUndefined();
  expect(await readEmbeddedPreview(fileOf(jpeg, 'jpg'))).toBeUndefined();
});

describe.skipIf(!hasSharedImages)('cameras’ files', () => {
  test('a CRW has its model, its colours, its date and a preview', async () => {
    const path = shared('raw/canon-g2.crw');
    const { info, sensor, notices } = await openImage(path);
    expect(info).toMatchObject({
      camera: { model: 'PowerShot G2', focalLength: 7, fNumber: 4 },
      dateTaken: '2022-01-20T08:13:24',
    });
    expect([sensor.toRgb[0][0].toFixed(4), notices]).toEqual(['1.5089', []]);
    expect(await (await readEmbeddedPreview(path)).metadata()).toMatchObject({ width: 640 });
  });

  test.each(['canon-g2.crw', 'colorchart.dng', 'kodak-dc120-compressed.kdc'])(
    '%s is refused without its end',
    async (name) => {
      const path = fileOf(readFileSync(shared(`raw/${name}`)).subarray(0, -2000), name);
      await expect(openImage(path)).rejects.toThrow(/truncated|damaged/);
    },
  );

  test('a CRW whose readings are overwritten is refused', async () => {
    const bytes = readFileSync(shared('raw/canon-g2.crw')).fill(0, 1e6, 1.1e6);
    await expect(openImage(fileOf(bytes, 'crw'))).rejects.toThrow(/damaged/);
  });
});
