import { readFileSync, statSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { readImageInfo } from '@main/formats';
import { describe, expect, test } from 'vitest';
import { flip } from '../../reference/core';
import { decode, exiftool, fileOf, hasExiftool, installed } from '../../support/codecs';
import { meanDifference, newPath, onDisk, run, toSharp } from '../../support/codecs';
import { convert, exportFrames } from '../../support/exporting';
import { drawPixels, expectPixels, randomPixels } from '../../support/pictures';

const edits = [{ op: 'flip' }];
const smooth = drawPixels(67, 45, 'u8', (x, y) => [250 - x, y * 2, 30 + (x % 7), 255]);
const PLACE = Buffer.from('Taken at 48.858370, 2.294481 or 48°51\'30"N 2°17\'40"E');

async function byLibjxl(path) {
  const png = newPath('png');
  run('djxl', path, png);
  return decode(png);
}

function fromLibjxl(input, ...flags) {
  const path = newPath('jxl');
  run('cjxl', input, path, '--effort=3', ...flags);
  return path;
}

function withBox(path, type, contents) {
  const box = Buffer.concat([Buffer.from(`....${type}`), contents]);
  box.writeUInt32BE(box.length);
  return fileOf(Buffer.concat([readFileSync(path), box]), 'jxl');
}

const pngOf = async (image) => fileOf(await image.png().toBuffer(), 'png');

describe.skipIf(!installed('djxl', '--version'))('JPEG XL, beside libjxl', () => {
  test.each(['u8', 'u16'])('a lossless %s file stays so through an edit', async (format) => {
    const pixels = randomPixels(37, 29, format);
    const { path: source } = await exportFrames([pixels], 'jxl', { lossless: true });
    const { path, notices } = await onDisk(() => convert(source, 'jxl', {}, { edits }));
    const expected = flip(pixels, 'horizontal');
    expectPixels((await byLibjxl(path)).pixels, expected);
    expectPixels((await decode(path)).pixels, expected);
    expect(notices).toEqual([]);
  });

  test('grey stays grey beside alpha', async () => {
    const pixels = drawPixels(9, 7, 'u8', (x, y) => [x * 20, x * 20, x * 20, 9 + y * 40]);
    const source = await pngOf(toSharp(pixels).toColourspace('b-w'));
    const written = await byLibjxl((await convert(source, 'jxl', { lossless: true })).path);
    expect(written.info).toMatchObject({ colorModel: 'grey', hasAlpha: true });
    expectPixels(written.pixels, (await decode(source)).pixels);
  });

  test('a lossy file keeps colours beyond sRGB, and its space', async () => {
    const tagged = await pngOf(toSharp(smooth).withIccProfile('p3'));
    const vivid = [{ op: 'invert' }];
    const exact = await decode((await convert(tagged, 'png', {}, { edits: vivid })).path);
    const { path } = await convert(tagged, 'jxl', { quality: 95 }, { edits: vivid });
    for (const written of [await byLibjxl(path), await decode(path)]) {
      expect(meanDifference(written.pixels, exact.pixels)).toBeLessThan(2);
      expect(written.space.name).toBe('Display P3');
    }
  });

  test('a deep, turned file in a wide space is read upright and in full', async () => {
    const image = toSharp(smooth).toColourspace('rgb16').removeAlpha().withIccProfile('p3');
    const turned = await pngOf(image.withMetadata({ orientation: 6 }).withIccProfile('p3'));
    const path = fromLibjxl(turned, '--override_bitdepth=10');
    const [read, exact] = [await decode(path), await decode(turned)];
    expect(read.info).toMatchObject({ width: 45, depth: 16 });
    expect(meanDifference(read.pixels, exact.pixels)).toBeLessThan(2);
  });

  test('the quality is lowered to fit a size', async () => {
    const { path, notices } = await exportFrames([smooth], 'jxl', { quality: 3, maxBytes: 1e4 });
    expect(notices).toEqual([]);
    const maxBytes = statSync(path).size;
    const fitted = await exportFrames([smooth], 'jxl', { quality: 15, maxBytes });
    expect(statSync(fitted.path).size).toBeLessThanOrEqual(maxBytes);
    expect(fitted.notices).toEqual([expect.stringMatching(/^The quality was lowered/)]);
  });

  test.skipIf(!hasExiftool).each([8, 16])('%i bits have EXIF and XMP in boxes', async (depth) => {
    const jpeg = await toSharp(smooth)
      .withExif({ IFD0: { Model: 'Box' } })
      .jpeg()
      .toBuffer();
    const source = fileOf(jpeg, 'jpg');
    run('exiftool', '-overwrite_original', '-XMP:Title=Été', source);
    const { path } = await convert(source, 'jxl', { depth, lossless: true });
    expect(exiftool(path)[0]).toMatchObject({ 'EXIF:Model': 'Box', 'XMP:Title': 'Été' });
    expect((await byLibjxl(path)).info).toMatchObject({ width: 67, depth });
  });

  test('a lossy file with no edits is copied, unless it hides a location', async () => {
    const source = fromLibjxl(await pngOf(toSharp(smooth)), '--container=1');
    expect(readFileSync((await convert(source, 'jxl')).path)).toEqual(readFileSync(source));
    const packed = Buffer.concat([Buffer.from('note'), brotliCompressSync(PLACE)]);
    const { path } = await convert(withBox(source, 'brob', packed), 'jxl');
    expect(await readImageInfo(path)).toMatchObject({
      hasLocation: false,
      encoding: { lossless: false },
    });
  });

  test('a repacked JPEG is lossy, and is searched for a location', async () => {
    const jpeg = await toSharp(smooth).jpeg().toBuffer();
    const infoOf = (bytes) => readImageInfo(fromLibjxl(fileOf(bytes, 'jpg')));
    expect(await infoOf(jpeg)).toMatchObject({ hasLocation: false, encoding: { lossless: false } });
    expect((await infoOf(Buffer.concat([jpeg, PLACE]))).hasLocation).toBe(true);
  });

  test('floats and a gain map are not replaced unasked', async () => {
    const floats = Buffer.concat([Buffer.from('PF\n2 2\n-1.0\n'), Buffer.alloc(48, 0x40)]);
    const deep = fromLibjxl(fileOf(floats, 'pfm'), '--distance=0', '--container=1');
    const path = withBox(deep, 'jhgm', Buffer.alloc(16));
    const replacing = { edits, path, replaces: await decode(path) };
    await expect(convert(path, 'jxl', {}, replacing)).rejects.toThrow(/gain map.*32 bits/s);
  });
});

test('a picture that is too long for the encoder is refused', async () => {
  const long = drawPixels(16_385, 1, 'u8', () => [0, 0, 0, 255]);
  await expect(exportFrames([long], 'jxl')).rejects.toThrow(/at most 16384 pixels a side/);
});
