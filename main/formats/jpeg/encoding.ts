import type { FileEncoding } from '@shared/files/formats/image-info';
import { clamp } from '@shared/base/geometry/rect';
import type { ByteSource } from '../common/bytes/byte-source';
import { readJpegHead } from './segments';

const QUANTISERS = 0xdb;
const SEQUENTIAL_FRAMES = [0xc0, 0xc1, 0xc9];
const PROGRESSIVE_FRAMES = [0xc2, 0xca];

/** The luminance table of ITU-T T.81, Annex K, in zigzag order. Quality is a scaling of it. */
const STANDARD_TABLE = [
  16, 11, 12, 14, 12, 10, 16, 14, 13, 14, 18, 17, 16, 19, 24, 40, 26, 24, 22, 22, 24, 49, 35, 37,
  29, 40, 58, 51, 61, 60, 57, 51, 56, 55, 64, 72, 92, 78, 64, 68, 87, 69, 55, 56, 80, 109, 81, 87,
  95, 98, 103, 104, 103, 62, 77, 113, 121, 112, 100, 120, 92, 101, 103, 99,
];

function tableAt(quality: number): number[] {
  const percent = quality < 50 ? Math.floor(5000 / quality) : 200 - 2 * quality;
  return STANDARD_TABLE.map((step) => clamp(Math.floor((step * percent + 50) / 100), 1, 255));
}

/** Low frequencies count for most, since they hold most of a picture. */
function coarseness(table: readonly number[]): number {
  return table.reduce((sum, step, index) => sum + Math.log(clamp(step, 1, 255)) / (index + 4), 0);
}

const COARSENESS = Array.from({ length: 100 }, (_, index) => coarseness(tableAt(index + 1)));

/** The lowest quality that is as fine as the first table in a segment of quantisers. */
function qualityOf(tables: Buffer): number | undefined {
  const bytes = (tables[0] ?? 0) >> 4 === 0 ? 1 : 2;
  if (tables.length <= STANDARD_TABLE.length * bytes) return undefined;
  const own = coarseness(STANDARD_TABLE.map((_, at) => tables.readUIntBE(1 + at * bytes, bytes)));
  return COARSENESS.findIndex((standard) => standard <= own) + 1;
}

/** For the tables that the strips of a TIFF share, which are a JPEG with no picture. */
export function qualityOfTables(stream: Buffer): number | undefined {
  const at = stream.indexOf(Buffer.of(0xff, QUANTISERS));
  return at < 0 ? undefined : qualityOf(stream.subarray(at + 4));
}

export function jpegEncoding(source: ByteSource): FileEncoding {
  const { segments } = readJpegHead(source);
  const tables = segments.find(
    ({ marker, data }) => marker === QUANTISERS && ((data[0] ?? 0) & 15) === 0,
  );
  const frame = segments.find(({ marker }) =>
    [...SEQUENTIAL_FRAMES, ...PROGRESSIVE_FRAMES].includes(marker),
  );
  const [luma = 0, blue = luma] = [frame?.data[7], frame?.data[10]];
  const halved = luma >> 4 > blue >> 4 && (luma & 15) > (blue & 15);
  return {
    lossless: false,
    quality: tables && qualityOf(tables.data),
    chroma: halved ? '4:2:0' : '4:4:4',
    progressive: PROGRESSIVE_FRAMES.includes(frame?.marker ?? 0),
  };
}
