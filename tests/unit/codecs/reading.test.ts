import { createHash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { identifyFile, openImage, readImageInfo } from '@main/formats';
import { explained } from '@main/formats/common/rasters/vips-decode';
import { samplePixels } from '@shared/pixels/pixel-source';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { bmpFile, greyPage, radianceFile, tiffFile } from '../../support/built-files';
import { decode, fileOf, newPath, onDisk, toSharp } from '../../support/codecs';
import { expectPixels, pixelAt, randomPixels } from '../../support/pictures';

const noise = randomPixels(40, 30);
const encode = (format) => toSharp(noise).toFormat(format).toBuffer();

test.each(['u8', 'u16'])(
  'a %s picture on disk outlives its file and answers any request',
  async (format) => {
    const pixels = randomPixels(37, 29, format);
    const bytes = await toSharp(pixels).png().toBuffer();
    const path = fileOf(bytes, 'jpg');
    const image = await onDisk(() => openImage(path));
    rmSync(path);
    expect([image.id, image.info.format]).toEqual([
      createHash('sha256').update(bytes).digest('hex'),
      'png',
    ]);
    for (const [x, y, width, height, step] of [
      [0, 3, 37, 9, 1],
      [5, 20, 11, 9, 1],
      [2, 1, 8, 7, 4],
    ]) {
      const rect = { x, y, width, height };
      expectPixels(await image.read({ rect, frame: 0, step }), samplePixels(pixels, rect, step));
    }
    await image.close();
  },
);

test('Radiance rows may be plain, repeated or packed by channel', async () => {
  const packed = [2, 2, 0, 8, 136, 127, 136, 63, 2, 0, 255, 134, 0, 136, 131];
  const repeated = [127, 127, 127, 128, 1, 1, 1, 7];
  const { pixels, space } = await decode(
    fileOf(radianceFile('+Y 2 +X 8', [...packed, ...repeated]), 'hdr'),
  );
  expect(pixelAt(pixels, 1, 1)).toEqual([127.5 / 32, 63.5 / 32, 255.5 / 32, 1]);
  expect(pixelAt(pixels, 7, 0)).toEqual([127.5 / 256, 127.5 / 256, 127.5 / 256, 1]);
  expect(space.id).toBe('linear-srgb');
});

describe('bad input', () => {
  test.each([
    ['scan.ppm', Buffer.from('P6\n1 1\n255\nabc'), /Netpbm/],
    ['empty.png', Buffer.alloc(0), /the file is empty/],
    ['page.jpg', Buffer.from('<html><svg></svg></html>'), /not the JPG picture/],
  ])('%s is refused by name', async (name, bytes, cause) => {
    const path = fileOf(bytes, name);
    expect(await identifyFile(path)).toEqual({
      kind: 'refused',
      reason: expect.stringMatching(cause),
    });
    await expect(openImage(path)).rejects.toThrow(`Cannot open ${path}: `);
  });

  test('other files are told from pictures, and missing ones from both', async () => {
    expect(await identifyFile(fileOf('BMW notes', 'txt'))).toEqual({ kind: 'other' });
    await expect(identifyFile(newPath('png'))).rejects.toThrow(/there is no such file/);
  });

  test.each(['png', 'jpeg', 'webp', 'avif', 'tiff', 'gif'])(
    'a truncated %s is refused',
    async (format) => {
      const bytes = await encode(format);
      for (const length of [40, bytes.length >> 1, bytes.length - 3]) {
        await expect(
          openImage(fileOf(bytes.subarray(0, length), format)),
          `${length}`,
        ).rejects.toThrow(/truncated/);
      }
    },
  );

  test('a JPEG that lost its middle is refused, and one with stray bytes is not', async () => {
    const bytes = await encode('jpeg');
    const holed = Buffer.concat([bytes.subarray(0, -300), bytes.subarray(-2)]);
    await expect(openImage(fileOf(holed, 'jpg'))).rejects.toThrow(/truncated|damaged/);
    const stray = Buffer.concat([bytes.subarray(0, -2), Buffer.alloc(40, 1), bytes.subarray(-2)]);
    expectPixels(
      (await decode(fileOf(stray, 'jpg'))).pixels,
      (await decode(fileOf(bytes, 'jpg'))).pixels,
    );
  });

  test('a JPEG too short for its size is refused from the header, and a blank one is not', async () => {
    const blank = sharp({ create: { width: 2000, height: 2000, channels: 3, background: 'grey' } });
    const bytes = await blank.toColourspace('b-w').jpeg({ mozjpeg: true }).toBuffer();
    expect((await readImageInfo(fileOf(bytes, 'jpg'))).width).toBe(2000);
    const frame = bytes.indexOf(Buffer.of(0xff, 0xc2));
    bytes.fill(100, frame + 5, frame + 9);
    await expect(readImageInfo(fileOf(bytes, 'jpg'))).rejects.toThrow(/truncated/);
  });

  test('a failure whose cause libvips lost is tried again for the cause', async () => {
    const messages = ['of another file', 'Unknown error', 'x: bad seek to 9\nheif: No such item'];
    const run = () => Promise.reject(new Error(messages.shift()));
    const job = { input: await encode('png'), options: {}, run };
    await expect(explained(job)).rejects.toThrow('the file is damaged (No such item)');
  });

  test('files that are read together fare as each does alone', async () => {
    const large = toSharp(randomPixels(200, 150));
    const [jpeg, png] = [await large.jpeg().toBuffer(), await large.png().toBuffer()];
    const paths = [
      Buffer.concat([jpeg.subarray(0, 2), Buffer.of(255, 254, 0, 2, 1, 2), jpeg.subarray(2)]),
      Buffer.concat([jpeg.subarray(0, -3000), jpeg.subarray(-2)]),
      Buffer.from(png).fill(7, 20_000, 20_100),
      tiffFile(greyPage(20, 20, 255, { 259: [5] })),
      jpeg,
    ].map((bytes) => fileOf(bytes, 'img'));
    const outcome = (path) =>
      decode(path).then(
        ({ notices }) => `opened ${notices}`,
        ({ message }) => message,
      );
    const alone = [];
    for (const path of paths) alone.push(await outcome(path));
    expect(new Set(alone).size).toBe(paths.length);
    const encoding = Array.from({ length: 20 }, () => encode('png'));
    const together = Array.from({ length: 10 }, () => Promise.all(paths.map(outcome)));
    expect(await Promise.all(together)).toEqual(Array(10).fill(alone));
    await Promise.all(encoding);
  });

  test('a GIF without its last byte says that frames may be missing', async () => {
    const { notices } = await decode(fileOf((await encode('gif')).subarray(0, -1), 'gif'));
    expect(notices).toEqual([expect.stringContaining('may be truncated')]);
  });

  test('sizes beyond the limit are refused from the header', async () => {
    const formats = ['png', 'gif', 'jpeg', 'webp', 'avif'];
    const [png, gif, jpeg, webp, avif] = await Promise.all(formats.map(encode));
    webp.fill(255, 24, 30);
    avif.fill(1, avif.indexOf('ispe') + 8, avif.indexOf('ispe') + 16);
    png.writeUInt32BE(100_000, 16);
    png.writeUInt32BE(100_000, 20);
    png.writeUInt32BE(crc32(png.subarray(12, 29)), 29);
    gif.fill(255, 6, 10);
    const frame = jpeg.indexOf(Buffer.of(0xff, 0xc0));
    jpeg.fill(250, frame + 5, frame + 9);
    const others = [
      bmpFile({ width: 300_000, height: 1, bits: 24, data: [0] }),
      tiffFile(greyPage(1, 1, 0, { 256: [70_000], 257: [70_000] })),
      radianceFile('-Y 99999 +X 99999', [0]),
      Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="90000" height="90000"/>'),
    ];
    for (const bytes of [png, gif, jpeg, webp, avif, ...others]) {
      await expect(readImageInfo(fileOf(bytes, 'img'))).rejects.toThrow(/too large at \d+ × \d+/);
    }
  });

  test('a side of more than 65,535 pixels is read', async () => {
    const wide = sharp({ create: { width: 70_000, height: 1, channels: 3, background: 'blue' } });
    const { pixels } = await decode(fileOf(await wide.png().toBuffer(), 'png'));
    expect(pixelAt(pixels, 69_999, 0)).toEqual([0, 0, 255, 255]);
  });
});
