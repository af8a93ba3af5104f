import type { ByteSource } from '../common/bytes/byte-source';
import { damaged } from '../common/bytes/decode-error';
import { explained } from '../common/rasters/vips-decode';
import {
  integers,
  longs,
  numberOf,
  shorts,
  TAG,
  TYPE,
  type Directory,
} from '../common/directories/fields';
import { COMPRESSION, PHOTOMETRIC, type Page } from './page';
import { writeDirectories } from '../common/directories/write-directories';

const CODING_TAGS = [TAG.compression, TAG.fillOrder, TAG.jpegTables];

/**
 * The bytes of some strips or tiles of equal size, one after another. libvips has no way to ask
 * for them, so it is shown a plain grey TIFF whose strips they are and whose pixels are their bytes.
 */
export function decompress(
  source: ByteSource,
  page: Page,
  chunks: readonly number[],
  { rows, rowBytes }: { readonly rows: number; readonly rowBytes: number },
): Promise<Buffer> {
  const parts = chunks.map((index) => {
    const [offset, length] = [page.offsets[index], page.lengths[index]];
    if (offset === undefined || length === undefined)
      throw damaged('some of its strips or tiles are missing');
    return source.read(offset, length);
  });
  // JPEG knows its own channels, and leaves those of "RGB" as they are.
  const jpeg = numberOf(page.directory, TAG.compression) === COMPRESSION.jpeg;
  const channels = jpeg && !page.planar && page.channels === 3 ? 3 : 1;
  const head = (start: number): Buffer => {
    let next = start;
    const offsets = parts.map(({ length }) => (next += length) - length);
    const directory: Directory = new Map([
      ...[...page.directory].filter(([tag]) => CODING_TAGS.some((coding) => coding === tag)),
      [TAG.width, longs(rowBytes / channels)],
      [TAG.samplesPerPixel, shorts(channels)],
      [TAG.height, longs(rows * parts.length)],
      [TAG.bitsPerSample, shorts(8)],
      [TAG.photometric, shorts(channels === 1 ? PHOTOMETRIC.grey : PHOTOMETRIC.rgb)],
      [TAG.rowsPerStrip, longs(rows)],
      [TAG.stripOffsets, integers(TYPE.long, offsets)],
      [
        TAG.stripByteCounts,
        integers(
          TYPE.long,
          parts.map(({ length }) => length),
        ),
      ],
    ]);
    return writeDirectories([directory]);
  };
  return explained({
    input: Buffer.concat([head(head(0).length), ...parts]),
    options: { failOn: 'error', unlimited: true },
    run: (image) => (channels === 1 ? image.toColourspace('b-w') : image).raw().toBuffer(),
  });
}
