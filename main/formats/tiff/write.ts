import { cutAlongGrid, rectOf } from '@shared/base/geometry/rect';
import { BYTES_PER_PIXEL } from '@shared/pixels/pixels';
import { opaqueField, resolutionFields } from '../common/metadata/exif';
import { bytesOfRaster } from '../common/rasters/raster';
import { integers, longs, shorts, TAG, TYPE, type Directory } from '../common/directories/fields';
import { writeDirectories } from '../common/directories/write-directories';
import { pagesOf, type Binder } from '../common/codec/book';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { fileBytes, piecesOf } from '../common/bytes/byte-source';
import { createScratchFile, writeFully } from '../common/bytes/scratch';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import { pageCoding } from './write-strips';

/** All that the head of the file says of a page. */
interface Entry {
  readonly fields: Directory;
  readonly offsets: number[];
  readonly lengths: number[];
}

interface Page {
  readonly entry: Entry;
  /** Notes in the entry where each strip went. */
  write(sink: Pick<Sink, 'length' | 'append'>): Promise<void>;
}

const STRIP_BYTES = 2 ** 20;
/** A plain TIFF ends at 4 GiB, and how well the pixels compress is not known beforehand. */
const BIG_TIFF_FROM_BYTES = 4e9;
const JPEG_BLOCK_ROWS = 16;
const ONE_PAGE_OF_MANY = 2;

function descriptions({ exif, xmp, iptc, photoshop, icc, resolution }: OutputMetadata): Directory {
  const directory: Directory = new Map([...(exif?.root ?? []), ...resolutionFields(resolution)]);
  if (xmp) directory.set(TAG.xmp, opaqueField(Buffer.from(xmp), TYPE.byte));
  if (iptc) directory.set(TAG.iptc, opaqueField(iptc));
  if (photoshop) directory.set(TAG.photoshop, opaqueField(photoshop, TYPE.byte));
  if (icc) directory.set(TAG.icc, opaqueField(icc));
  return directory;
}

async function preparePages(encoding: EncoderInput): Promise<Page[]> {
  const pages: Page[] = [];
  for (const { raster, frame, metadata } of pagesOf(encoding)) {
    const { width, height } = raster;
    const rowBytes = width * BYTES_PER_PIXEL[raster.format];
    const rows = Math.ceil(STRIP_BYTES / rowBytes / JPEG_BLOCK_ROWS) * JPEG_BLOCK_ROWS;
    const strips = cutAlongGrid(rectOf(raster), { width, height: rows });
    const coding = await pageCoding(raster, frame, encoding);
    const fields: Directory = new Map([
      ...descriptions(metadata),
      ...coding.fields,
      [TAG.width, longs(width)],
      [TAG.height, longs(height)],
      [TAG.planarConfiguration, shorts(1)],
      [TAG.rowsPerStrip, longs(Math.min(rows, height))],
    ]);
    const [offsets, lengths] = [strips.map(() => 0), strips.map(() => 0)];
    pages.push({
      entry: { fields, offsets, lengths },
      async write(sink) {
        for (const [index, rect] of strips.entries()) {
          encoding.signal?.throwIfAborted();
          const strip = await coding.strip(rect);
          [offsets[index], lengths[index]] = [sink.length, strip.length];
          await sink.append(strip);
        }
      },
    });
  }
  return pages;
}

/** The entries' offsets count from `start`. */
function headOf(entries: readonly Entry[], bigTiff: boolean, start = 0): Buffer {
  const directories = entries.map(({ fields, offsets, lengths }) => {
    const places = offsets.map((offset) => start + offset);
    const directory = new Map(fields)
      .set(TAG.stripOffsets, integers(bigTiff ? TYPE.long8 : TYPE.long, places))
      .set(TAG.stripByteCounts, integers(TYPE.long, lengths));
    return entries.length > 1 ? directory.set(TAG.subfileType, longs(ONE_PAGE_OF_MANY)) : directory;
  });
  return writeDirectories(directories, { littleEndian: true, bigTiff });
}

/** libvips writes neither EXIF nor pages of unequal size to TIFF, so this does without it. */
export async function encodeTiff(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { rasters, channels } = encoding;
  const pages = await preparePages(encoding);
  const entries = pages.map(({ entry }) => entry);
  const rawBytes = rasters.reduce((sum, raster) => sum + (bytesOfRaster(raster) / 4) * channels, 0);
  const bigTiff = rawBytes >= BIG_TIFF_FROM_BYTES;
  await sink.append(headOf(entries, bigTiff));
  for (const page of pages) await page.write(sink);
  await sink.rewriteStart(headOf(entries, bigTiff));
}

/** The head comes first, and its length is known only at the end, so the strips wait on disk. */
export const bindTiff: Binder = async (sink, fill) => {
  const { path, handle, unlink, close } = await createScratchFile();
  try {
    await unlink();
    const entries: Entry[] = [];
    const strips = {
      length: 0,
      async append(bytes: Uint8Array): Promise<void> {
        await writeFully(handle, bytes, strips.length);
        strips.length += bytes.length;
      },
    };
    await fill({
      async add(encoding) {
        for (const { entry, write } of await preparePages(encoding)) {
          await write(strips);
          entries.push(entry);
        }
      },
    });
    const bigTiff = strips.length >= BIG_TIFF_FROM_BYTES;
    await sink.append(headOf(entries, bigTiff, headOf(entries, bigTiff).length));
    await appendAll(sink, piecesOf(fileBytes(path, handle.fd, strips.length)));
  } finally {
    await close();
  }
};
