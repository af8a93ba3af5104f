import { readFileSync } from 'node:fs';
import { brotliCompressSync } from 'node:zlib';
import { openImage, readImageInfo } from '@main/formats';
import { DecodeError } from '@main/formats/common/bytes/decode-error';
import { memoryBytes } from '@main/formats/common/bytes/byte-source';
import { readJpegXl } from '@main/formats/jxl/read';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { decode, fileOf, hasVips, newPath, run, toSharp } from '../../support/codecs';
import { expectPixels, randomPixels, seededRandom } from '../../support/pictures';

function box(type, ...parts) {
  const bytes = Buffer.concat([Buffer.from(`....${type}`), ...parts]);
  bytes.writeUInt32BE(bytes.length);
  return bytes;
}

async function encoded(image) {
  const path = newPath('jxl');
  run('vips', 'copy', fileOf(await image.png().toBuffer(), 'png'), `${path}[lossless,effort=2]`);
  return readFileSync(path);
}

async function withMetadata() {
  const photo = toSharp(randomPixels(8, 6));
  const stream = await encoded(photo.clone());
  const tagged = await photo
    .withExif({ IFD0: { Model: 'Box' } })
    .jpeg()
    .toBuffer();
  const { exif } = await sharp(tagged).metadata();
  return Buffer.concat([
    box('JXL ', Buffer.from('0d0a870a', 'hex')),
    box('ftyp', Buffer.from('jxl \0\0\0\0jxl ')),
    box('Exif', Buffer.of(0, 0, 0, 6), exif),
    box('brob', Buffer.from('xml '), brotliCompressSync('<x:xmpmeta/>')),
    box('jxlc', stream),
  ]);
}

describe.skipIf(!hasVips)('JPEG XL written by libvips', () => {
  test.each(['u8', 'u16'])('%s values and alpha come through unchanged', async (format) => {
    const pixels = randomPixels(37, 29, format);
    expectPixels((await decode(fileOf(await encoded(toSharp(pixels)), 'jxl'))).pixels, pixels);
  });

  test('the profile is kept', async () => {
    const bytes = await encoded(toSharp(randomPixels(4, 4)).withIccProfile('p3'));
    expect((await decode(fileOf(bytes, 'jxl'))).space.name).toBe('Display P3');
  });

  test('EXIF and XMP are read, packed or not', async () => {
    const { info, metadata } = await decode(fileOf(await withMetadata(), 'jxl'));
    expect(info).toMatchObject({ format: 'jxl', width: 8, height: 6, camera: { model: 'Box' } });
    expect(metadata.xmp).toBe('<x:xmpmeta/>');
  });

  test('a truncated file is refused', async () => {
    const bytes = await encoded(toSharp(randomPixels(37, 29)));
    await expect(openImage(fileOf(bytes.subarray(0, -9), 'jxl'))).rejects.toThrow(/truncated/);
  });

  test('a mangled file is read or refused, and the next still opens', async () => {
    const [original, random] = [await withMetadata(), seededRandom(1)];
    for (let round = 0; round < 60; round++) {
      const bytes = Buffer.from(original);
      bytes[Math.floor(random() * bytes.length)] = random() * 256;
      await readJpegXl(memoryBytes(bytes)).catch((error) =>
        expect(error).toBeInstanceOf(DecodeError),
      );
    }
    expect((await decode(fileOf(original, 'jxl'))).width).toBe(8);
  });
});

test('a JPEG XL header that claims too much is refused', async () => {
  // A square of 2^17 a side in a field of 18 bits, and defaults for all else.
  const bits = (2n << 1n) | ((2n ** 17n - 1n) << 3n) | (1n << 21n) | (3n << 24n);
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(0x0affn | (bits << 16n));
  await expect(readImageInfo(fileOf(bytes, 'jxl'))).rejects.toThrow(/too large at 131072 × 131072/);
});
