import type { Sharp } from 'sharp';
import type { Notice } from '@shared/base/notices';
import type { Size } from '@shared/base/geometry/rect';
import { memoryBytes, type ByteSource } from '../common/bytes/byte-source';
import { DecodeError, truncated } from '../common/bytes/decode-error';
import { uprightSize } from '../common/rasters/orientation';
import type { Raster } from '../common/rasters/raster';
import {
  decodeWithVips,
  explained,
  VipsDamage,
  type VipsDecoding,
} from '../common/rasters/vips-decode';
import {
  COEFFICIENTS,
  endOfJpeg,
  isProgressive,
  isRestart,
  MARKER,
  readJpegHead,
  restartMarker,
  segmentBytes,
} from './segments';

/** Compressed data may itself end in a zero or two. */
const OWN_ZEROS = 2;
/** libvips looks for warnings before it reads some rows, and so misses those of the last. */
const UNWATCHED_ROWS = 32;
const FILLER = Buffer.alloc(64, 0xa7);

export const END_OF_IMAGE = Buffer.of(0xff, MARKER.endOfImage);

/** Zeros that fill up a cut file would be decoded as picture. These may be the true data. */
function withoutPadding(bytes: Buffer): Buffer[] {
  let end = bytes.length;
  while (bytes[end - 1] === 0) end--;
  const length = Math.min(bytes.length - end, OWN_ZEROS) + 1;
  return Array.from({ length }, (_, zeros) => bytes.subarray(0, end + zeros));
}

/**
 * The picture without the oddities in its head that libjpeg warns of. It reports only its first
 * warning, so one of those would hide that data is missing.
 */
function withPlainHead(bytes: Buffer): Buffer {
  const { segments, scanStart } = readJpegHead(memoryBytes(bytes));
  const tables = segments.filter(({ marker }) => marker < MARKER.jfif).map(segmentBytes);
  const scans = Buffer.from(bytes.subarray(scanStart));
  const band = 5 + 2 * (scans[4] ?? 0);
  if (!isProgressive(segments)) Buffer.of(0, COEFFICIENTS - 1, 0).copy(scans, band);
  return Buffer.concat([bytes.subarray(0, 2), ...tables, scans]);
}

/** Undefined if the picture has its end marker. Throws if whole scans are missing. */
function pictureWithoutEnd(source: ByteSource): Buffer | undefined {
  if (source.read(source.size - 2, 2).equals(END_OF_IMAGE)) return undefined;
  const bytes = source.read(0, source.size);
  const picture = bytes.subarray(0, endOfJpeg(bytes, readJpegHead(source).scanStart));
  return picture.subarray(-2).equals(END_OF_IMAGE) ? undefined : picture;
}

/** The last rows of the picture, or libjpeg's first complaint about its compressed data. */
function probe(
  jpeg: Buffer,
  { width, height }: Size,
  signal: AbortSignal | undefined,
): Promise<Buffer | DecodeError> {
  const rows = Math.min(height, UNWATCHED_ROWS);
  const run = (image: Sharp): Promise<Buffer> =>
    image
      .extract({ left: 0, top: height - rows, width, height: rows })
      .raw()
      .toBuffer();
  const options = { failOn: 'warning', unlimited: true } as const;
  return explained({ input: withPlainHead(jpeg), options, run }, signal).catch((error: unknown) => {
    if (!(error instanceof DecodeError)) throw error;
    return error;
  });
}

/** The data, going on with bytes that would show if the picture had a use for them. */
function continued(bytes: Buffer): Buffer {
  const { scanStart } = readJpegHead(memoryBytes(bytes));
  let [restarts, end] = [0, bytes.length];
  for (let at = scanStart; at >= 0; at = bytes.indexOf(0xff, at + 1)) {
    if (isRestart(bytes[at + 1] ?? 0)) restarts++;
  }
  while (bytes[end - 1] === 0xff) end--;
  return Buffer.concat([bytes.subarray(0, end), FILLER, restartMarker(restarts), FILLER]);
}

/** The picture with the end marker that it lacks, if nothing else is missing. */
async function withEndMarker(
  picture: Buffer,
  size: Size,
  signal: AbortSignal | undefined,
): Promise<Buffer> {
  const ended = (bytes: Buffer): Buffer => Buffer.concat([bytes, END_OF_IMAGE]);
  const { segments } = readJpegHead(memoryBytes(picture));
  const restarts = segments.some(({ marker }) => marker === MARKER.restartInterval);
  const isWhole = async (bytes: Buffer): Promise<boolean> => {
    const rows = await probe(ended(bytes), size, signal);
    // Where a restart marker is due, a surplus is all that libjpeg says of a cut.
    if (rows instanceof DecodeError) {
      return !restarts && rows instanceof VipsDamage && rows.kind === 'surplus-at-end';
    }
    if (isProgressive(segments)) return true;
    const otherwise = await probe(ended(continued(bytes)), size, signal);
    return otherwise instanceof Buffer && otherwise.equals(rows);
  };
  for (const bare of withoutPadding(picture)) if (await isWhole(bare)) return ended(bare);
  // A plain area at the bottom is coded as zeros too. Then every one of them is needed.
  const zeros = picture.at(-1) === 0;
  if (zeros && (await isWhole(picture)) && !(await isWhole(picture.subarray(0, -1)))) {
    return ended(picture);
  }
  throw truncated();
}

/** Whether part of the picture would be made up. */
function isDataLost(error: DecodeError): boolean {
  return error.code === 'truncated' || (error instanceof VipsDamage && error.kind === 'lost-data');
}

/** Many cameras write files that draw a harmless warning, so only lost data is refused. */
export async function decodeJpeg(
  source: ByteSource,
  decoding: VipsDecoding,
  signal: AbortSignal | undefined,
  notices: Notice[],
): Promise<Raster> {
  const stored = uprightSize(decoding, decoding.orientation ?? 1);
  const unended = pictureWithoutEnd(source);
  if (unended)
    return decodeWithVips(await withEndMarker(unended, stored, signal), decoding, signal);
  const { location } = source;
  try {
    return await decodeWithVips(location, { ...decoding, input: { failOn: 'warning' } }, signal);
  } catch (error) {
    if (!(error instanceof DecodeError) || isDataLost(error)) throw error;
    const hidden = await probe(source.read(0, source.size), stored, signal);
    if (hidden instanceof DecodeError && isDataLost(hidden)) throw hidden;
    const raster = await decodeWithVips(location, decoding, signal);
    notices.push({
      code: 'maybe-damaged',
      message: `It could be read, but check the picture: ${error.message}.`,
    });
    return raster;
  }
}
