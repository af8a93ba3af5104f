import { memoryBytes, startsWith, type ByteSource } from '../common/bytes/byte-source';
import { damaged, truncated } from '../common/bytes/decode-error';

export const MARKER = {
  baselineFrame: 0xc0,
  extendedFrame: 0xc1,
  huffmanTables: 0xc4,
  endOfImage: 0xd9,
  startOfScan: 0xda,
  quantisers: 0xdb,
  restartInterval: 0xdd,
  jfif: 0xe0,
  exifOrXmp: 0xe1,
  icc: 0xe2,
  photoshop: 0xed,
  adobe: 0xee,
  lastApplication: 0xef,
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

const FIRST_RESTART = 0xd0;
const START_OF_IMAGE = 0xd8;
const NUMBER_OF_LINES = 0xdc;
const SEQUENTIAL_FRAMES = [0xc0, 0xc1, 0xc9];
const PROGRESSIVE_FRAMES = [0xc2, 0xca];
export const COEFFICIENTS = 64;
const MAX_SEGMENTS = 10_000;
const MAX_STRAY_BYTES = 2 ** 16;

export function isRestart(marker: number): boolean {
  return (marker & ~7) === FIRST_RESTART;
}

/** The one that follows so many others. */
export function restartCode(before: number): number {
  return FIRST_RESTART + (before % 8);
}

export function restartMarker(before: number): Buffer {
  return Buffer.of(0xff, restartCode(before));
}

/** Stuffing, padding, restarts and the start of the image: markers that have no length. */
function standsAlone(marker: number): boolean {
  return marker <= 1 || marker === 0xff || isRestart(marker) || marker === START_OF_IMAGE;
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

export function isProgressive(segments: readonly Segment[]): boolean {
  return segments.some(({ marker }) => PROGRESSIVE_FRAMES.includes(marker));
}

/** Takes the header of each scan in turn, and says whether the picture needs no more. */
function scanCounter(segments: readonly Segment[]): (scan: Buffer) => boolean {
  const frames = [...SEQUENTIAL_FRAMES, ...PROGRESSIVE_FRAMES];
  const channels = segments.find(({ marker }) => frames.includes(marker))?.data[5] ?? 0;
  const progressive = isProgressive(segments);
  const whole = new Set<number>();
  return (scan) => {
    const count = scan[0] ?? 0;
    // Some programs give every channel the same number.
    if (!progressive && count === channels) return true;
    const band = progressive ? scan.subarray(1 + 2 * count) : [0, COEFFICIENTS - 1, 0];
    const [first = 0, last = 0, bitsLeftOut = 0] = band;
    for (let index = 0; index < count && (bitsLeftOut & 15) === 0; index++) {
      const channel = scan[1 + 2 * index] ?? 0;
      for (let at = first; at <= last; at++) whole.add(channel * COEFFICIENTS + at);
    }
    return whole.size >= channels * COEFFICIENTS;
  };
}

/**
 * Just past the end of the picture. Phones append gain maps, depth maps and videos there. With no
 * end marker, that is where the last scan stops, provided that the picture has all its scans.
 * Metadata that stands between the scans is added to `asides`.
 */
export function endOfJpeg(bytes: Buffer, scanStart: number, asides: Segment[] = []): number {
  const isLastScan = scanCounter(readJpegHead(memoryBytes(bytes)).segments);
  let complete = false;
  for (let at = scanStart; at >= 0 && at + 2 <= bytes.length; at = bytes.indexOf(0xff, at)) {
    const marker = bytes.readUInt8(at + 1);
    if (marker === MARKER.endOfImage) return at + 2;
    if (marker === START_OF_IMAGE && complete) return at;
    if (standsAlone(marker) || at + 4 > bytes.length) {
      at++;
      continue;
    }
    const end = at + 2 + bytes.readUInt16BE(at + 2);
    const aside = (marker >= MARKER.jfif || marker === NUMBER_OF_LINES) && bytes[end] === 0xff;
    if (complete && !aside) return at;
    if (marker >= MARKER.jfif) asides.push({ marker, data: bytes.subarray(at + 4, end) });
    if (marker === MARKER.startOfScan) complete = isLastScan(bytes.subarray(at + 4, end));
    at = end;
  }
  if (!complete) throw truncated();
  return bytes.length;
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
