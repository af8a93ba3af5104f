import { bytesOf } from '@shared/pixels/pixels';
import { describe, expect, test } from 'vitest';
import { greyPage, tiffFile } from '../../support/built-files';
import {
  builtInProfile,
  decode,
  fileOf,
  hasMagick,
  magickFile,
  magickPixels,
  meanDifference,
  onDisk,
} from '../../support/codecs';
import { drawPixels, expectPixels, pixelAt, randomPixels } from '../../support/pictures';

const open = (...pages) => decode(fileOf(tiffFile(...pages), 'tif'));
const reds = ({ data }) => [...data].filter((_, at) => at % 4 === 0);

test.each([
  ['12 bits', 12, 1, [0x00, 0x0f, 0xff], [0, 65535]],
  ['6 bits', 6, 1, [0b01010111, 0b11110000], [85, 255]],
  ['signed 16 bits', 16, 2, bytesOf(Int16Array.of(-32768, 1)), [0, 32769]],
  ['24 bits', 24, 1, [255, 255, 255, 0, 0, 128], [1, expect.closeTo(0.5)]],
  ['32 bits', 32, 1, bytesOf(Uint32Array.of(0, 0xffffffff)), [0, 1]],
  ['half floats', 16, 3, bytesOf(Uint16Array.of(0x3800, 0xc400)), [0.5, -4]],
  ['floats that are no numbers', 32, 3, bytesOf(Float32Array.of(NaN, 7.5)), [0, 7.5]],
])('grey in %s', async (_, bits, kind, chunk, expected) => {
  const { pixels } = await open({
    tags: { 256: [2], 257: [1], 258: [bits], 262: [1], 339: [kind] },
    chunks: [chunk],
  });
  expect(reds(pixels)).toEqual(expected);
});

test('channels after the alpha are passed over', async () => {
  const tags = { 256: [1], 257: [1], 258: [8], 262: [2], 277: [5], 338: [1, 0] };
  const { pixels } = await open({ tags, chunks: [[10, 20, 30, 51, 99]] });
  expect([...pixels.data]).toEqual([50, 100, 150, 51]);
});

test.each([
  [1, [1, 2, 3, 4, 5, 6]],
  [2, [3, 2, 1, 6, 5, 4]],
  [3, [6, 5, 4, 3, 2, 1]],
  [4, [4, 5, 6, 1, 2, 3]],
  [5, [1, 4, 2, 5, 3, 6]],
  [6, [4, 1, 5, 2, 6, 3]],
  [7, [6, 3, 5, 2, 4, 1]],
  [8, [3, 6, 2, 5, 1, 4]],
])(
  'orientation %i, in integers and floats, in memory and on disk',
  async (orientation, expected) => {
    const tags = { 256: [3], 257: [2], 262: [1], 274: [orientation] };
    const integers = { tags: { ...tags, 258: [8] }, chunks: [[1, 2, 3, 4, 5, 6]] };
    const floats = {
      tags: { ...tags, 258: [32], 339: [3] },
      chunks: [bytesOf(Float32Array.of(1, 2, 3, 4, 5, 6))],
    };
    for (const { pixels } of [
      await open(integers),
      await open(floats),
      await onDisk(() => open(integers)),
    ]) {
      expect([pixels.width, reds(pixels)]).toEqual([orientation < 5 ? 3 : 2, expected]);
    }
  },
);

test('pages keep their own sizes, share the greatest depth, and thumbnails are no pages', async () => {
  const deep = { tags: { 256: [1], 257: [3], 258: [16], 262: [1] }, chunks: [[1, 2, 1, 2, 1, 2]] };
  const image = await open(
    greyPage(2, 1, 10),
    greyPage(1, 1, 99, { 254: [1] }),
    greyPage(2, 1, 20),
    deep,
  );
  expect(image.pages.map(reds)).toEqual([
    [2570, 2570],
    [5140, 5140],
    [513, 513, 513],
  ]);
  expect(image).toMatchObject({
    width: 2,
    height: 3,
    opaque: false,
    info: { width: 2, height: 1, frames: 3 },
  });
  const canvas = await image.read({ rect: { x: 0, y: 0, width: 2, height: 3 }, frame: 0, step: 1 });
  expect([pixelAt(canvas, 1, 0), pixelAt(canvas, 1, 1)]).toEqual([
    [2570, 2570, 2570, 65535],
    [0, 0, 0, 0],
  ]);
});

describe.skipIf(!hasMagick)('layouts that ImageMagick writes', () => {
  const noise = randomPixels(37, 21, 'u16');
  const smooth = drawPixels(37, 21, 'u16', (x, y) => [
    20000 + x * 400,
    20000 + y * 700,
    30000,
    65535,
  ]);
  const TILES = '-define tiff:tile-geometry=16x16';
  const STRIPS = '-define tiff:rows-per-strip=8';
  const FLOAT = '-define quantum:format=floating-point';
  const MSB = '-define tiff:endian=msb';

  test.each([
    `-compress LZW ${TILES}`,
    `-compress Zip -interlace plane ${STRIPS}`,
    `-compress LZW -interlace plane ${TILES}`,
    `-compress Zip -interlace plane ${TILES} ${MSB}`,
    `-compress RLE -interlace plane ${TILES} -depth 8 -alpha off`,
    `-depth 2 -alpha off ${STRIPS}`,
    `-depth 4 -alpha off -interlace plane`,
    `-depth 10 -alpha off -compress LZW ${STRIPS}`,
    `-depth 14 -alpha off ${TILES}`,
    `-depth 32 -compress LZW ${MSB}`,
    `-depth 16 ${FLOAT} -compress Zip`,
    `-depth 32 ${FLOAT} -compress Zip ${STRIPS}`,
    `-depth 64 ${FLOAT} -compress LZW ${TILES}`,
    `-colorspace Gray`,
    `-colorspace Gray -depth 8`,
    `-colorspace Gray -alpha off -depth 4`,
    `-colorspace Gray -alpha off -define quantum:polarity=min-is-white`,
    `-alpha off -colors 16 -depth 8`,
    `-alpha off -monochrome -compress Group4`,
    `-alpha off -monochrome -depth 1 ${TILES}`,
  ])('%s', async (options) => {
    const path = magickFile(noise, 'tif', options);
    const { pixels } = await decode(path);
    expect(meanDifference(pixels, magickPixels(path, pixels))).toBeLessThan(
      options.includes('colors') ? 0.6 : 0.01,
    );
  });

  test('BigTIFF', async () => {
    expectPixels((await decode(magickFile(noise, 'tif', MSB, 'TIFF64:'))).pixels, noise);
  });

  test.each([
    ['-depth 8 -compress JPEG', 'u8'],
    [`-depth 8 -compress JPEG -interlace plane ${TILES}`, 'u8'],
    ['-depth 8 -colorspace YCbCr -compress JPEG', 'u8'],
    ['-depth 8 -colorspace YCbCr', 'u8'],
    ['-depth 8 -colorspace Lab', 'u8'],
    ['-colorspace Lab', 'u16'],
    [`-colorspace Lab ${TILES}`, 'u16'],
    ['-depth 8 -colorspace Lab -compress JPEG -quality 100', 'u8'],
  ])('%s', async (options, format) => {
    const { pixels } = await decode(magickFile(smooth, 'tif', `-alpha off ${options}`));
    expect(pixels.format).toBe(format);
    expect(meanDifference(pixels, smooth)).toBeLessThan(2);
  });

  test.each(['', '-profile'])(
    'CMYK gives the same colours at any depth and layout %s',
    async (profiled) => {
      const inks = profiled && `-profile ${await builtInProfile('cmyk')}`;
      const read = async (options) =>
        (await decode(magickFile(smooth, 'tif', `-alpha off -colorspace CMYK ${inks} ${options}`)))
          .pixels;
      const [plain, deep, tiled] = [
        await read('-depth 8'),
        await read(''),
        await read(`-depth 8 -interlace plane ${TILES}`),
      ];
      expectPixels(tiled, plain);
      expect(deep.format).toBe('u16');
      expect(meanDifference(deep, plain)).toBeLessThan(profiled ? 1.5 : 4);
    },
  );
});
