import { readFileSync } from 'node:fs';
import { openImage } from '@main/formats';
import { memoryBytes } from '@main/formats/common/bytes/byte-source';
import { endOfJpeg, isRestart, readJpegHead } from '@main/formats/jpeg/segments';
import sharp from 'sharp';
import { describe, expect, test } from 'vitest';
import { tiffFile } from '../../support/built-files';
import { decode, fileOf, installed, run, shared, toSharp } from '../../support/codecs';
import { hasSharedImages } from '../../support/paths';
import { expectPixels, randomPixels } from '../../support/pictures';

const hasJpegtran = installed('jpegtran', '-version');
const noise = randomPixels(64, 48);
const encode = (options) => toSharp(noise).removeAlpha().jpeg(options).toBuffer();
const restarted = async (...options) =>
  run('jpegtran', '-restart', '1', ...options, fileOf(await encode(), 'jpg'));
const open = (...parts) => decode(fileOf(Buffer.concat(parts), 'jpg'));
const headOf = (bytes) => readJpegHead(memoryBytes(bytes));
const places = (bytes, wanted) =>
  [...bytes.keys()].filter((at) => bytes[at] === 255 && wanted(bytes[at + 1]));

/** As Samsung's panoramas have it: libjpeg warns, and then says nothing of later faults. */
async function withOddScanHeader() {
  const bytes = await encode();
  const { scanStart } = headOf(bytes);
  return bytes.fill(0, scanStart + 11, scanStart + 14);
}

describe.each([
  ['baseline', encode],
  ['4:4:4', () => encode({ chromaSubsampling: '4:4:4' })],
  ['progressive', () => encode({ progressive: true })],
  ['optimised progressive', () => encode({ mozjpeg: true })],
  ['oddly headed', withOddScanHeader],
  ...(hasJpegtran
    ? [
        ['restarting', restarted],
        ['grey restarting', () => restarted('-grayscale')],
        ['restarting progressive', () => restarted('-progressive')],
      ]
    : []),
])('a %s JPEG with no end marker', (kind, make) => {
  test('opens whole, whatever follows it', async () => {
    const whole = await make();
    const [{ pixels }, bare] = [await open(whole), whole.subarray(0, -2)];
    const trailer = Buffer.from('SEFH\xff\x9a\x01\x02 more SEFT', 'latin1');
    const endings = [[], [255], Buffer.alloc(500), Buffer.alloc(500, 255)];
    // There, stray bytes cannot be told from a cut just before a restart marker.
    if (kind !== 'restarting progressive') endings.push(trailer);
    for (const ending of endings) {
      const opened = await open(bare, Buffer.from(ending));
      expectPixels(opened.pixels, pixels);
      expect(opened.notices).toEqual([]);
    }
    const { scanStart } = headOf(bare);
    expect(endOfJpeg(bare, scanStart)).toBe(bare.length);
    expect(endOfJpeg(Buffer.concat([bare, whole]), scanStart)).toBe(bare.length);
  });

  test('is refused if it is cut within a scan, between two or at a restart', async () => {
    const whole = await make();
    const scans = places(whole, (marker) => marker === 0xda).slice(1);
    const cuts = [whole.length - 100, ...scans, ...places(whole, isRestart).slice(-1)];
    for (const cut of cuts) {
      for (const padding of [0, 5000]) {
        const opening = open(whole.subarray(0, cut), Buffer.alloc(padding));
        await expect(opening, `${cut} ${padding}`).rejects.toThrow(/truncated/);
      }
    }
  });
});

test('a JPEG whose data ends in many zeros of its own needs no end marker', async () => {
  const ends = [];
  for (let width = 128; width < 192; width += 8) {
    const plain = sharp({ create: { width, height: 8, channels: 3, background: '#808080' } });
    const bare = (await plain.toColourspace('b-w').jpeg().toBuffer()).subarray(0, -2);
    expect((await open(bare)).pixels.data.at(-2)).toBe(128);
    ends.push(bare.readUInt32BE(bare.length - 4));
  }
  expect(ends).toContain(0);
});

test('a harmless warning does not hide that data is missing', async () => {
  const bytes = await withOddScanHeader();
  await expect(open(bytes.subarray(0, -900), bytes.subarray(-2))).rejects.toThrow(/premature end/);
});

describe('old-style JPEG in TIFF', () => {
  const tags = { 256: [64], 257: [48], 258: [8, 8, 8], 259: [6], 262: [6], 277: [3] };
  const openTiff = (page) => decode(fileOf(tiffFile(page), 'tif'));
  // The first chunk lies just after the TIFF's header.
  const START = 8;

  test('a whole JPEG as its strip, or the data alone', async () => {
    const jpeg = await encode();
    const data = headOf(jpeg).scanStart + 14;
    const apart = { 513: [START], 514: [data], 273: [START + data], 279: [jpeg.length - data - 2] };
    for (const more of [{}, { 513: [START] }, apart]) {
      const { pixels } = await openTiff({ tags: { ...tags, ...more }, chunks: [jpeg] });
      expectPixels(pixels, (await open(jpeg)).pixels);
    }
  });

  test.skipIf(!hasJpegtran)('tables in tags, and strips with no markers between them', async () => {
    const jpeg = await restarted();
    const { segments, scanStart } = headOf(jpeg);
    const tables = (wanted, kind) =>
      segments
        .filter(({ marker, data }) => marker === wanted && data[0] >> 4 === kind)
        .map(({ data }) => START + data.byteOffset - jpeg.byteOffset + 1);
    const ends = [...places(jpeg, isRestart), jpeg.length - 2];
    const starts = [scanStart + 14, ...ends.slice(0, -1).map((at) => at + 2)];
    const more = {
      273: starts.map((at) => START + at),
      278: [16],
      279: starts.map((at, index) => ends[index] - at),
      519: tables(0xdb, 0),
      520: tables(0xc4, 0),
      521: tables(0xc4, 1),
    };
    const { pixels } = await openTiff({ tags: { ...tags, ...more }, chunks: [jpeg] });
    expectPixels(pixels, (await open(jpeg)).pixels);
  });

  test('other layouts are refused by name', async () => {
    const page = { tags: { ...tags, 284: [2] }, chunks: [await encode()] };
    await expect(openImage(fileOf(tiffFile(page), 'tif'))).rejects.toThrow(/old-style JPEG TIFF/);
  });

  test.skipIf(!hasSharedImages)("a scanner's file", async () => {
    const path = shared('everyday/old-jpeg.tif');
    const { pixels, notices } = await decode(path);
    expectPixels(pixels, (await open(readFileSync(path).subarray(768))).pixels);
    expect([pixels.width, pixels.height, notices]).toEqual([4160, 870, []]);
  });
});
