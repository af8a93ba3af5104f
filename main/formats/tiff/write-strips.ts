import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import type { Rect } from '@shared/base/geometry/rect';
import { allocatePixels, BITS_PER_SAMPLE, bytesOf, type Pixels } from '@shared/pixels/pixels';
import { memoryBytes } from '../common/bytes/byte-source';
import { memoryRaster, type Raster } from '../common/rasters/raster';
import { numberOf, shorts, TAG, type Directory, type Field } from '../common/directories/fields';
import { EXTRA_SAMPLE, PHOTOMETRIC, PREDICTOR, SAMPLE_KIND } from './page';
import { DirectoryReader } from '../common/directories/read-directories';
import { vipsImage } from '../../system/vips';
import type { EncoderInput } from '../common/codec/encoder';
import { chromaFor } from '../jpeg/write';
import {
  bitsToIndex,
  channelsOf,
  greyLevelsOf,
  indexedRows,
  packRow,
  paletteOf,
} from '../common/rasters/palette';
import type { Palette } from '../common/rasters/palette';
import { encoded, withChannels } from '../common/codec/vips-encode';

/** How one page is stored: the fields that say so, and the way to make each strip. */
export interface PageCoding {
  readonly fields: Directory;
  strip(rect: Rect): Promise<Uint8Array>;
}

const SCHEMES = { none: 1, fax: 4, lzw: 5, jpeg: 7, deflate: 8, packbits: 32773 };
type Scheme = keyof typeof SCHEMES;

/** For Deflate and LZW, integers are stored as differences from their left neighbours. */
const PREDICTED: readonly Scheme[] = ['deflate', 'lzw'];

/** libvips has no way to ask for a strip, so it writes a plain grey TIFF whose only strip that is. */
export async function compress(
  bytes: Uint8Array,
  rows: number,
  scheme: Exclude<Scheme, 'jpeg'>,
  signal: AbortSignal | undefined,
): Promise<Uint8Array> {
  if (scheme === 'none') return bytes;
  if (scheme === 'deflate') return promisify(deflate)(bytes);
  const raw = { width: bytes.length / rows, height: rows, channels: 1 } as const;
  const image = (await vipsImage(bytes, { raw })).toColourspace('b-w').tiff({
    ...(scheme === 'fax' ? { compression: 'ccittfax4', bitdepth: 1 } : { compression: scheme }),
    predictor: 'none',
    tileHeight: rows,
  });
  const file = memoryBytes(await encoded(image.toBuffer(), signal));
  const page = new DirectoryReader(file).first();
  return file.read(numberOf(page, TAG.stripOffsets) ?? 0, numberOf(page, TAG.stripByteCounts) ?? 0);
}

function fieldsFor(scheme: Scheme, photometric: number, channels: number, bits: number): Directory {
  const forEachChannel = (value: number): Field =>
    shorts(...new Array<number>(channels).fill(value));
  return new Map([
    [TAG.compression, shorts(SCHEMES[scheme])],
    [TAG.photometric, shorts(photometric)],
    [TAG.samplesPerPixel, shorts(channels)],
    [TAG.bitsPerSample, forEachChannel(bits)],
    [TAG.sampleFormat, forEachChannel(bits === 32 ? SAMPLE_KIND.float : SAMPLE_KIND.unsigned)],
  ]);
}

export function samplesOf(pixels: Pixels, channels: number, predicted: boolean): Uint8Array {
  const { width, height, format, data } = pixels;
  const packed = allocatePixels(pixels, format).data.subarray(0, width * height * channels);
  const taken = channels === 2 ? [0, 3] : [0, 1, 2, 3].slice(0, channels);
  for (let pixel = 0, to = 0; pixel < width * height; pixel++) {
    const relative = predicted && pixel % width > 0;
    for (const channel of taken) {
      const from = pixel * 4 + channel;
      packed[to++] = (data[from] ?? 0) - (relative ? (data[from - 4] ?? 0) : 0);
    }
  }
  return bytesOf(packed);
}

function sampleCoding(raster: Raster, frame: number, encoding: EncoderInput): PageCoding {
  const { channels, inks, inherited, signal } = encoding;
  const { compression = 'deflate' } = inherited;
  const scheme = compression === 'fax' || compression === 'jpeg' ? 'deflate' : compression;
  const predicted = PREDICTED.includes(scheme) && raster.format !== 'f32';
  const light = channels < 3 ? PHOTOMETRIC.grey : PHOTOMETRIC.rgb;
  const photometric = inks ? PHOTOMETRIC.inks : light;
  const fields = fieldsFor(scheme, photometric, channels, BITS_PER_SAMPLE[raster.format]);
  if (predicted) fields.set(TAG.predictor, shorts(PREDICTOR.horizontal));
  if (channels % 2 === 0 && !inks) fields.set(TAG.extraSamples, shorts(EXTRA_SAMPLE.alpha));
  return {
    fields,
    async strip(rect) {
      const pixels = await raster.read({ rect, frame, step: 1 });
      return compress(samplesOf(pixels, channels, predicted), rect.height, scheme, signal);
    },
  };
}

function jpegCoding(raster: Raster, frame: number, encoding: EncoderInput): PageCoding {
  const { channels, quality, signal } = encoding;
  const chromaSubsampling = chromaFor(encoding);
  const fields = fieldsFor(
    'jpeg',
    channels === 1 ? PHOTOMETRIC.grey : PHOTOMETRIC.yCbCr,
    channels,
    8,
  );
  const across = chromaSubsampling === '4:2:0' ? 2 : 1;
  if (channels === 3) fields.set(TAG.subsampling, shorts(across, across));
  return {
    fields,
    async strip(rect) {
      const pixels = await raster.read({ rect, frame, step: 1 });
      const image = await memoryRaster({ ...pixels, frames: 1 }, pixels.data).toVips();
      const jpeg = withChannels(image, encoding).jpeg({ quality, chromaSubsampling });
      return encoded(jpeg.toBuffer(), signal);
    },
  };
}

function colorMap(colors: Palette, bits: number): Field {
  const entries = Array.from({ length: 2 ** bits }, (_, index) => channelsOf(colors[index] ?? 0));
  return shorts(
    ...[0, 1, 2].flatMap((channel) => entries.map((entry) => (entry[channel] ?? 0) * 257)),
  );
}

/** Undefined unless the source's palette or few greys still hold the page. */
async function indexedCoding(
  raster: Raster,
  frame: number,
  { channels, metadata, inherited, signal }: EncoderInput,
): Promise<PageCoding | undefined> {
  const { palette, whiteIsZero, compression = 'deflate' } = inherited;
  if (channels % 2 === 0 || compression === 'jpeg' || (metadata.icc && !palette)) return undefined;
  const found = await (palette
    ? paletteOf(raster, frame)
    : greyLevelsOf(raster, frame, inherited.bits));
  if (!found) return undefined;

  const colors = whiteIsZero ? found.toReversed() : found;
  const bits = bitsToIndex(colors, palette ? [4] : [1, 2, 4]);
  const scheme = compression === 'fax' && bits > 1 ? 'deflate' : compression;
  const grey = whiteIsZero ? PHOTOMETRIC.whiteIsZero : PHOTOMETRIC.grey;
  const fields = fieldsFor(scheme, palette ? PHOTOMETRIC.palette : grey, 1, bits);
  if (palette) fields.set(TAG.colorMap, colorMap(colors, bits));
  // The fax coder packs the bits itself.
  const stored = (row: Uint8Array): Uint8Array =>
    scheme === 'fax' ? row.map((bit) => bit * 255) : packRow(row, bits);
  return {
    fields,
    async strip(rect) {
      const rows = await indexedRows(raster, frame, rect, colors);
      return compress(Buffer.concat(rows.map(stored)), rect.height, scheme, signal);
    },
  };
}

/** The source's own coding where the page still fits it, and Deflate otherwise. */
export async function pageCoding(
  raster: Raster,
  frame: number,
  encoding: EncoderInput,
): Promise<PageCoding> {
  const { channels, lossless, inherited } = encoding;
  const lossy = inherited.compression === 'jpeg' && !lossless;
  if (lossy && raster.format === 'u8' && channels % 2 === 1)
    return jpegCoding(raster, frame, encoding);
  return (await indexedCoding(raster, frame, encoding)) ?? sampleCoding(raster, frame, encoding);
}
