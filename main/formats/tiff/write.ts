import { cutAlongGrid, rectOf, type Rect } from '@shared/base/geometry/rect';
import { BYTES_PER_PIXEL } from '@shared/pixels/pixels';
import { opaqueField, resolutionFields } from '../common/metadata/exif';
import { bytesOfRaster, type Raster } from '../common/rasters/raster';
import { integers, longs, shorts, TAG, TYPE, type Directory } from '../common/directories/fields';
import { writeDirectories } from '../common/directories/write-directories';
import type { OutputMetadata } from '../common/codec/output-metadata';
import type { Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import { pageCoding, type PageCoding } from './write-strips';

interface Page {
  readonly raster: Raster;
  readonly coding: PageCoding;
  readonly strips: readonly Rect[];
  readonly offsets: number[];
  readonly lengths: number[];
}

const STRIP_BYTES = 2 ** 20;
/** A plain TIFF ends at 4 GiB, and how well the pixels compress is not known beforehand. */
const BIG_TIFF_FROM_BYTES = 4e9;
const JPEG_BLOCK_ROWS = 16;
const ONE_PAGE_OF_MANY = 2;

async function pageOf(raster: Raster, frame: number, encoding: EncoderInput): Promise<Page> {
  const rowBytes = raster.width * BYTES_PER_PIXEL[raster.format];
  const height = Math.ceil(STRIP_BYTES / rowBytes / JPEG_BLOCK_ROWS) * JPEG_BLOCK_ROWS;
  const strips = cutAlongGrid(rectOf(raster), { width: raster.width, height });
  const zeros = (): number[] => strips.map(() => 0);
  const coding = await pageCoding(raster, frame, encoding);
  return { raster, coding, strips, offsets: zeros(), lengths: zeros() };
}

function descriptions({ exif, xmp, iptc, photoshop }: OutputMetadata = {}): Directory {
  const directory: Directory = new Map(exif?.root);
  if (xmp) directory.set(TAG.xmp, opaqueField(Buffer.from(xmp), TYPE.byte));
  if (iptc) directory.set(TAG.iptc, opaqueField(iptc));
  if (photoshop) directory.set(TAG.photoshop, opaqueField(photoshop, TYPE.byte));
  return directory;
}

function layoutOf(page: Page, { metadata }: EncoderInput, offsetType: number): Directory {
  const { width, height } = page.raster;
  const directory: Directory = new Map([
    ...page.coding.fields,
    [TAG.width, longs(width)],
    [TAG.height, longs(height)],
    [TAG.planarConfiguration, shorts(1)],
    [TAG.rowsPerStrip, longs(page.strips[0]?.height ?? height)],
    [TAG.stripOffsets, integers(offsetType, page.offsets)],
    [TAG.stripByteCounts, integers(TYPE.long, page.lengths)],
    ...resolutionFields(metadata.resolution),
  ]);
  if (metadata.icc) directory.set(TAG.icc, opaqueField(metadata.icc));
  return directory;
}

/** libvips writes neither EXIF nor pages of unequal size to TIFF, so this does without it. */
export async function encodeTiff(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { rasters, channels, signal } = encoding;
  const pages: Page[] = [];
  for (const raster of rasters) {
    for (let frame = 0; frame < raster.frames; frame++)
      pages.push(await pageOf(raster, frame, encoding));
  }
  const rawBytes = rasters.reduce((sum, raster) => sum + (bytesOfRaster(raster) / 4) * channels, 0);
  const bigTiff = rawBytes >= BIG_TIFF_FROM_BYTES;
  const head = (): Buffer => {
    const directories = pages.map((page, index) => {
      const layout = layoutOf(page, encoding, bigTiff ? TYPE.long8 : TYPE.long);
      if (pages.length > 1) layout.set(TAG.subfileType, longs(ONE_PAGE_OF_MANY));
      const own = index === 0 ? encoding.metadata : encoding.metadata.laterPages?.[index - 1];
      return new Map([...descriptions(own), ...layout]);
    });
    return writeDirectories(directories, { littleEndian: true, bigTiff });
  };

  await sink.append(head());
  for (const { coding, strips, offsets, lengths } of pages) {
    for (const [index, rect] of strips.entries()) {
      signal?.throwIfAborted();
      const strip = await coding.strip(rect);
      [offsets[index], lengths[index]] = [sink.length, strip.length];
      await sink.append(strip);
    }
  }
  await sink.rewriteStart(head());
}
