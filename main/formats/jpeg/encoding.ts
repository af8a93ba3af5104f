import type { FileEncoding } from '@shared/files/formats/image-info';
import { clamp } from '@shared/base/geometry/rect';
import type { ByteSource } from '../common/bytes/byte-source';
import { stepsAt } from './quantisers';
import { COEFFICIENTS, MARKER, readJpegHead } from './segments';

const SEQUENTIAL_FRAMES = [0xc0, 0xc1, 0xc9];
const PROGRESSIVE_FRAMES = [0xc2, 0xca];

/** Low frequencies count for most, since they hold most of a picture. */
function coarseness(table: readonly number[]): number {
  return table.reduce((sum, step, index) => sum + Math.log(clamp(step, 1, 255)) / (index + 4), 0);
}

const COARSENESS = Array.from({ length: 100 }, (_, index) => coarseness(stepsAt(index + 1)[0]));

/** The lowest quality that is as fine as the first table in a segment of quantisers. */
function qualityOf(tables: Buffer): number | undefined {
  const bytes = (tables[0] ?? 0) >> 4 === 0 ? 1 : 2;
  if (tables.length <= COEFFICIENTS * bytes) return undefined;
  const own = coarseness(
    Array.from({ length: COEFFICIENTS }, (_, at) => tables.readUIntBE(1 + at * bytes, bytes)),
  );
  return COARSENESS.findIndex((standard) => standard <= own) + 1;
}

/** For the tables that the strips of a TIFF share, which are a JPEG with no picture. */
export function qualityOfTables(stream: Buffer): number | undefined {
  const at = stream.indexOf(Buffer.of(0xff, MARKER.quantisers));
  return at < 0 ? undefined : qualityOf(stream.subarray(at + 4));
}

export function jpegEncoding(source: ByteSource): FileEncoding {
  const { segments } = readJpegHead(source);
  const tables = segments.find(
    ({ marker, data }) => marker === MARKER.quantisers && ((data[0] ?? 0) & 15) === 0,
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
