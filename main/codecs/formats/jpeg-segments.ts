import { startsWith, type ByteSource } from '../byte-source';
import { damaged, truncated } from '../decode-error';

export const MARKER = {
  endOfImage: 0xd9,
  startOfScan: 0xda,
  jfif: 0xe0,
  exifOrXmp: 0xe1,
  icc: 0xe2,
  photoshop: 0xed,
  adobe: 0xee,
  comment: 0xfe,
} as const;

export const JFIF_PREFIX = 'JFIF\0';
export const ICC_PREFIX = 'ICC_PROFILE\0';
export const XMP_PREFIX = 'http://ns.adobe.com/xap/1.0/\0';
export const MAX_SEGMENT_DATA = 65_533;

export interface Segment {
  readonly marker: number;
  readonly data: Buffer;
}

export interface JpegHead {
  readonly segments: readonly Segment[];
  /** Where the marker of the first scan is. */
  readonly scanStart: number;
}

const MAX_SEGMENTS = 10_000;
const MAX_STRAY_BYTES = 2 ** 16;

/** Stuffing, padding, restarts and the start of the image: markers that have no length. */
function standsAlone(marker: number): boolean {
  return marker <= 1 || marker === 0xff || (marker >= 0xd0 && marker <= 0xd8);
}

/** The segments before the first scan. Stray bytes between them are passed over, as libjpeg does. */
export function readJpegHead(source: ByteSource): JpegHead {
  const segments: Segment[] = [];
  for (let at = 2, stray = 0; segments.length < MAX_SEGMENTS && stray < MAX_STRAY_BYTES;) {
    const [lead, marker = 0] = source.read(at, 2);
    if (lead !== 0xff || standsAlone(marker)) {
      [at, stray] = [at + 1, stray + 1];
      continue;
    }
    if (marker === MARKER.startOfScan) return { segments, scanStart: at };
    if (marker === MARKER.endOfImage) break;
    const length = source.read(at + 2, 2).readUInt16BE();
    if (length < 2) break;
    segments.push({ marker, data: source.read(at + 4, length - 2) });
    at += 2 + length;
  }
  throw damaged('it has no picture data');
}

/** Just past the end of the picture. Phones append gain maps, depth maps and videos there. */
export function endOfJpeg(bytes: Buffer, scanStart: number): number {
  for (let at = scanStart; at >= 0 && at + 2 <= bytes.length; at = bytes.indexOf(0xff, at)) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === MARKER.endOfImage) return at + 2;
    at += standsAlone(marker) || at + 4 > bytes.length ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  throw truncated();
}

/** What follows the prefix, in each segment that has it. */
export function payloads(segments: readonly Segment[], marker: number, prefix: string): Buffer[] {
  return segments
    .filter((segment) => segment.marker === marker && startsWith(segment.data, prefix))
    .map(({ data }) => data.subarray(prefix.length));
}

export function segmentBytes({ marker, data }: Segment): Buffer {
  const length = data.length + 2;
  return Buffer.concat([Buffer.of(0xff, marker, length >> 8, length & 255), data]);
}
