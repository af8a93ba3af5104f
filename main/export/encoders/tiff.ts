import { promisify } from 'node:util';
import { deflate } from 'node:zlib';
import { cutAlongGrid, rectOf, type Rect } from '@shared/geometry/rect';
import {
  allocatePixels,
  BITS_PER_SAMPLE,
  BYTES_PER_PIXEL,
  bytesOf,
  type Pixels,
} from '@shared/image/pixels';
import { opaqueField, resolutionFields } from '../../codecs/metadata/exif';
import { bytesOfRaster, type Raster } from '../../codecs/raster';
import {
  integers,
  longs,
  shorts,
  TAG,
  TYPE,
  type Directory,
  type Field,
} from '../../codecs/tiff/fields';
import {
  COMPRESSION,
  EXTRA_SAMPLE,
  PHOTOMETRIC,
  PREDICTOR,
  SAMPLE_KIND,
} from '../../codecs/tiff/page';
import { writeDirectories } from '../../codecs/tiff/write-directories';
import type { Sink } from '../sink';
import type { EncoderInput } from './encoder';

interface Page {
  readonly raster: Raster;
  readonly frame: number;
  readonly strips: readonly Rect[];
  readonly offsets: number[];
  readonly lengths: number[];
}

const STRIP_BYTES = 2 ** 20;
/** A plain TIFF ends at 4 GiB, and how well the pixels compress is not known beforehand. */
const BIG_TIFF_FROM_BYTES = 4e9;
const ONE_PAGE_OF_MANY = 2;

const compress = promisify(deflate);

function pagesOf(raster: Raster): Page[] {
  const height = Math.ceil(STRIP_BYTES / (raster.width * BYTES_PER_PIXEL[raster.format]));
  const strips = cutAlongGrid(rectOf(raster), { width: raster.width, height });
  const zeros = (): number[] => strips.map(() => 0);
  return Array.from({ length: raster.frames }, (_, frame) => ({
    raster,
    frame,
    strips,
    offsets: zeros(),
    lengths: zeros(),
  }));
}

/** Integers are stored as differences from their left neighbours, which compress better. */
function stripBytes(pixels: Pixels, channels: number): Uint8Array {
  const { width, height, format, data } = pixels;
  const packed = allocatePixels(pixels, format).data.subarray(0, width * height * channels);
  for (let pixel = 0, to = 0; pixel < width * height; pixel++) {
    const relative = format !== 'f32' && pixel % width > 0;
    for (let from = pixel * 4; from < pixel * 4 + channels; from++) {
      packed[to++] = (data[from] ?? 0) - (relative ? (data[from - 4] ?? 0) : 0);
    }
  }
  return bytesOf(packed);
}

function descriptions({ metadata: { exif, xmp, iptc, photoshop } }: EncoderInput): Directory {
  const directory: Directory = new Map(exif?.root);
  if (xmp) directory.set(TAG.xmp, opaqueField(Buffer.from(xmp), TYPE.byte));
  if (iptc) directory.set(TAG.iptc, opaqueField(iptc));
  if (photoshop) directory.set(TAG.photoshop, opaqueField(photoshop, TYPE.byte));
  return directory;
}

function layoutOf(page: Page, { channels, metadata }: EncoderInput, offsetType: number): Directory {
  const { width, height, format } = page.raster;
  const forEachChannel = (value: number): Field =>
    shorts(...new Array<number>(channels).fill(value));
  const directory: Directory = new Map([
    [TAG.width, longs(width)],
    [TAG.height, longs(height)],
    [TAG.bitsPerSample, forEachChannel(BITS_PER_SAMPLE[format])],
    [TAG.sampleFormat, forEachChannel(format === 'f32' ? SAMPLE_KIND.float : SAMPLE_KIND.unsigned)],
    [TAG.samplesPerPixel, shorts(channels)],
    [TAG.planarConfiguration, shorts(1)],
    [TAG.photometric, shorts(channels === 1 ? PHOTOMETRIC.grey : PHOTOMETRIC.rgb)],
    [TAG.compression, shorts(COMPRESSION.deflate)],
    [TAG.predictor, shorts(format === 'f32' ? PREDICTOR.none : PREDICTOR.horizontal)],
    [TAG.rowsPerStrip, longs(page.strips[0]?.height ?? height)],
    [TAG.stripOffsets, integers(offsetType, page.offsets)],
    [TAG.stripByteCounts, integers(TYPE.long, page.lengths)],
    ...resolutionFields(metadata.resolution),
  ]);
  if (channels === 4) directory.set(TAG.extraSamples, shorts(EXTRA_SAMPLE.alpha));
  if (metadata.icc) directory.set(TAG.icc, opaqueField(metadata.icc));
  return directory;
}

/** libvips writes neither EXIF nor pages of unequal size to TIFF, so this does without it. */
export async function encodeTiff(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { rasters, channels, signal } = encoding;
  const pages = rasters.flatMap(pagesOf);
  const rawBytes = rasters.reduce((sum, raster) => sum + (bytesOfRaster(raster) / 4) * channels, 0);
  const bigTiff = rawBytes >= BIG_TIFF_FROM_BYTES;
  const head = (): Buffer => {
    const directories = pages.map((page, index) => {
      const layout = layoutOf(page, encoding, bigTiff ? TYPE.long8 : TYPE.long);
      if (pages.length > 1) layout.set(TAG.subfileType, longs(ONE_PAGE_OF_MANY));
      const own = index === 0 ? descriptions(encoding) : encoding.metadata.laterPages?.[index - 1];
      return new Map([...(own ?? []), ...layout]);
    });
    return writeDirectories(directories, { littleEndian: true, bigTiff });
  };

  await sink.append(head());
  for (const { raster, frame, strips, offsets, lengths } of pages) {
    for (const [index, rect] of strips.entries()) {
      signal?.throwIfAborted();
      const strip = await compress(
        stripBytes(await raster.read({ rect, frame, step: 1 }), channels),
      );
      [offsets[index], lengths[index]] = [sink.length, strip.length];
      await sink.append(strip);
    }
  }
  await sink.rewriteStart(head());
}
