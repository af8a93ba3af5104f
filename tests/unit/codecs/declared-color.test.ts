import { deflateSync } from 'node:zlib';
import { pngChunk } from '@main/formats/png/chunks';
import { conversionMatrix, DISPLAY_P3, SRGB } from '@shared/pixels/color/color-space';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { writeIccProfile } from '@shared/pixels/color/icc-write';
import { transform } from '@shared/base/geometry/matrix';
import { toLinear } from '@shared/pixels/color/transfer';
import { bytesOf } from '@shared/pixels/pixels';
import Color from 'colorjs.io';
import { describe, expect, test } from 'vitest';
import { littleEndian, tiffFile } from '../../support/built-files';
import { decode, fileOf, shared } from '../../support/codecs';
import { hasSharedImages } from '../../support/paths';

const close = (values, digits = 2) => values.map((value) => expect.closeTo(value, digits));

describe('PNG', () => {
  const longs = (...values) => Buffer.from(bytesOf(Uint32Array.from(values))).swap32();
  const gAMA = (value) => pngChunk('gAMA', longs(value));
  const cHRM = (...values) => pngChunk('cHRM', longs(...values));
  const cICP = (primaries, transfer, full = 1) =>
    pngChunk('cICP', Buffer.of(primaries, transfer, 0, full));
  const sRGB = pngChunk('sRGB', Buffer.of(0));
  const iCCP = pngChunk('iCCP', Buffer.from('p\0\0'), deflateSync(writeIccProfile(DISPLAY_P3)));
  const USUAL = cHRM(31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000);
  const ADOBE = cHRM(31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000);
  const P3 = cHRM(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000);

  function open(chunks, { type = 2, depth = 8, pixel = [200, 128, 30] } = {}) {
    const file = Buffer.concat([
      Buffer.from('89504e470d0a1a0a', 'hex'),
      pngChunk('IHDR', longs(1, 1), Buffer.of(depth, type, 0, 0, 0)),
      ...chunks,
      pngChunk('IDAT', deflateSync(Buffer.of(0, ...pixel))),
      pngChunk('IEND'),
    ]);
    return decode(fileOf(file, 'png'));
  }

  test.each([
    ['the usual gamma', [gAMA(45455)], 'srgb'],
    ['the usual gamma, rounded', [gAMA(45000), USUAL], 'srgb'],
    ['a gamma of 1', [gAMA(100000)], 'linear-srgb'],
    ['chromaticities alone', [P3], 'display-p3'],
    ['both', [gAMA(45471), ADOBE], 'adobe-rgb'],
    ['nonsense', [gAMA(0), cHRM(0, 0, 0, 0, 0, 0, 0, 0)], 'srgb'],
    ['sRGB before those', [gAMA(100000), ADOBE, sRGB], 'srgb'],
    ['the profile before sRGB', [gAMA(100000), sRGB, iCCP], 'display-p3'],
    ['code points before the profile', [iCCP, cICP(9, 13)], 'rec-2020'],
    ['code points for sRGB', [iCCP, gAMA(100000), cICP(1, 13)], 'srgb'],
    ['unspecified code points', [cICP(2, 2), iCCP], 'display-p3'],
  ])('%s: the values stay, and the space says what they mean', async (_, chunks, id) => {
    const { space, pixels, metadata } = await open(chunks);
    expect([space.id, ...pixels.data]).toEqual([id, 200, 128, 30, 255]);
    if (metadata.icc) expect(readIccProfile(metadata.icc).space.id).toBe(id);
  });

  test('grey and palette files have a gamma too', async () => {
    const palette = pngChunk('PLTE', Buffer.of(128, 128, 128));
    for (const { space, pixels } of [
      await open([gAMA(55556), ADOBE], { type: 0, pixel: [128] }),
      await open([gAMA(55556), palette], { type: 3, pixel: [0] }),
    ]) {
      expect(toLinear(space.transfer, pixels.data[0] / 255, 0)).toBeCloseTo((128 / 255) ** 1.8, 4);
    }
  });

  test('narrow range is stretched, and alpha is not', async () => {
    const shallow = await open([cICP(1, 13, 0)], { type: 6, pixel: [16, 128, 235, 128] });
    expect([...shallow.pixels.data]).toEqual([0, 130, 255, 128]);
    const deep = await open([cICP(1, 13, 0)], { depth: 16, pixel: [9, 0, 125, 128, 235, 0] });
    expect([...deep.pixels.data]).toEqual([0, 32768, 65535, 65535]);
    const hdr = await open([cICP(9, 18, 0)], { depth: 16, pixel: [16, 0, 180, 64, 235, 0] });
    expect([...hdr.pixels.data]).toEqual(close([0, 1, 3.774, 1]));
  });

  test.each([
    ...[1, 6, 11, 12, 14, 15].map((code) => [code, (light) => 1.099 * light ** 0.45 - 0.099]),
    [4, (light) => light ** (1 / 2.2)],
    [5, (light) => light ** (1 / 2.8)],
    [7, (light) => 1.1115 * light ** 0.45 - 0.1115],
    [8, (light) => light],
    [9, (light) => 1 + Math.log10(light) / 2],
    [10, (light) => 1 + Math.log10(light) / 2.5],
    [17, (light) => ((48 * light) / 52.37) ** (1 / 2.6)],
  ])('transfer function %i, also in the profile that is written', async (code, encode) => {
    const { space } = await open([cICP(1, code)]);
    for (const { transfer } of [space, readIccProfile(writeIccProfile(space)).space]) {
      const lights = [0.05, 0.4, 1];
      expect(lights.map((light) => toLinear(transfer, encode(light), 0))).toEqual(close(lights, 3));
    }
  });

  // The red of each, as linear sRGB, from the published matrices.
  test.each([
    [4, [1.486, -0.025, -0.027]],
    [5, [1.044, 0, 0]],
    [6, [0.9395, 0.0178, -0.0016]],
    [7, [0.9395, 0.0178, -0.0016]],
    [8, [1.346, -0.047, -0.022]],
    [9, [1.6605, -0.1246, -0.0182]],
    [10, [3.146, -0.995, 0.064]],
    [11, [1.1575, -0.0415, -0.018]],
    [12, [1.2249, -0.0421, -0.0196]],
    [22, [1.025, 0.019, -0.002]],
  ])('primaries %i', async (code, red) => {
    const matrix = conversionMatrix((await open([cICP(code, 13)])).space, SRGB);
    expect(transform(matrix, [1, 0, 0])).toEqual(close(red));
    expect(transform(matrix, [1, 1, 1])).toEqual(close([1, 1, 1]));
  });
});

describe('Lab TIFF', () => {
  const LAB = [50, 40, -30];
  const inSrgb = (space) => [...new Color(space, LAB).to('srgb').coords, 1];
  const open = (tags, chunk) => {
    const file = tiffFile({
      tags: { 256: [1], 257: [1], 262: [8], 277: [3], ...tags },
      chunks: [chunk],
    });
    // The helper writes only whole numbers, so a white point's four become two ratios here.
    const white = file.indexOf(littleEndian([2, 318], [2, 4]));
    if (white >= 0) littleEndian([2, 5], [4, 2]).copy(file, white + 2);
    return decode(fileOf(file, 'tif'));
  };
  const deep = bytesOf(Uint16Array.of(32768, 40 * 256, -30 * 256));

  test.each([
    ['8 bits', { 258: [8] }, [128, 40, -30], 'lab'],
    ['16 bits', { 258: [16] }, deep, 'lab'],
    ['a white of D65', { 258: [16], 318: [3127, 10000, 3290, 10000] }, deep, 'lab-d65'],
    ["ICC's coding", { 258: [8], 262: [9] }, [128, 168, 98], 'lab'],
  ])('%s', async (_, tags, chunk, space) => {
    const { format, data } = (await open(tags, chunk)).pixels;
    const top = format === 'u8' ? 255 : 65535;
    expect([...data].map((value) => value / top)).toEqual(
      close(inSrgb(space), format === 'u8' ? 2 : 3),
    );
  });

  test('alpha, and a white that stays white', async () => {
    const { pixels } = await open({ 258: [8], 277: [4], 338: [2] }, [255, 0, 0, 77]);
    expect([...pixels.data]).toEqual([255, 255, 255, 77]);
  });

  test.skipIf(!hasSharedImages)('lab-d50.tif is pure blue', async () => {
    const [red, green, blue] = (await decode(shared('everyday/lab-d50.tif'))).pixels.data;
    expect(Math.max(red, green, 255 - blue)).toBeLessThan(4);
  });
});
