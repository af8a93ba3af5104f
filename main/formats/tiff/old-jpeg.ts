import type { Notice } from '@shared/base/notices';
import { memoryBytes, peek, type ByteSource } from '../common/bytes/byte-source';
import { damaged, unsupported } from '../common/bytes/decode-error';
import { decodeJpeg, END_OF_IMAGE } from '../jpeg/decode';
import {
  isRestart,
  MARKER,
  readJpegHead,
  restartMarker,
  segmentBytes,
  type Segment,
} from '../jpeg/segments';
import { uprightSize } from '../common/rasters/orientation';
import type { Raster } from '../common/rasters/raster';
import { numberOf, numbersOf, TAG } from '../common/directories/fields';
import { PHOTOMETRIC, type Page } from './page';

/** What a JPEG has before its compressed data, ending with the header of its scan. */
interface Head {
  readonly segments: readonly Segment[];
  /** Where in the file it ends, if it is there at all. */
  readonly end?: number;
}

const START_OF_IMAGE = Buffer.of(0xff, 0xd8);
const [FRAME, EXTENDED_FRAME, HUFFMAN_TABLE] = [0xc0, 0xc1, 0xc4];
const QUANTISATION_TABLE = 0xdb;
const MAX_HEAD_BYTES = 2 ** 20;

const short = (value: number): number[] => [value >> 8, value & 255];

function storedHead(source: ByteSource, { directory, offsets }: Page): Head | undefined {
  const start = [numberOf(directory, TAG.oldJpegStart), offsets[0]].find(
    (offset) => offset && peek(source, offset, 2).equals(START_OF_IMAGE),
  );
  if (!start) return undefined;
  const bytes = memoryBytes(peek(source, start, MAX_HEAD_BYTES));
  const { segments, scanStart } = readJpegHead(bytes);
  const length = bytes.read(scanStart + 2, 2).readUInt16BE();
  const scan = { marker: MARKER.startOfScan, data: bytes.read(scanStart + 4, length - 2) };
  return { segments: [...segments, scan], end: start + scanStart + 2 + length };
}

/** For a file that keeps each channel's tables where its tags point. */
function headFromTags(source: ByteSource, { directory, channels, photometric }: Page): Head {
  const tables = (tag: number): number[] => {
    const offsets = numbersOf(directory, tag);
    if (offsets.length === 0) throw damaged('its old-style JPEG data has no tables');
    return Array.from({ length: channels }, (_, index) => offsets[index] ?? offsets.at(-1) ?? 0);
  };
  const segment = (marker: number, ...bytes: number[]): Segment => ({
    marker,
    data: Buffer.from(bytes),
  });
  const huffman = (tag: number, kind: number): Segment[] =>
    tables(tag).map((offset, index) => {
      const codes = source.read(offset, 16).reduce((sum, count) => sum + count, 0);
      return segment(HUFFMAN_TABLE, kind + index, ...source.read(offset, 16 + codes));
    });
  const subsampled = photometric === PHOTOMETRIC.yCbCr;
  const [across = 2, down = 2] = subsampled ? numbersOf(directory, TAG.subsampling) : [1, 1];
  // libjpeg knows RGB by the names of its channels.
  const names = [...(photometric === PHOTOMETRIC.rgb ? Buffer.from('RGB') : [1, 2, 3])];
  const each = (fields: (index: number) => number[]): number[] =>
    names.slice(0, channels).flatMap((name, index) => [name, ...fields(index)]);
  const sampling = each((index) => [index === 0 ? across * 16 + down : 0x11, index]);
  const segments = [
    ...tables(TAG.oldJpegQuantisation).map((offset, index) =>
      segment(QUANTISATION_TABLE, index, ...source.read(offset, 64)),
    ),
    ...huffman(TAG.oldJpegDcTables, 0),
    ...huffman(TAG.oldJpegAcTables, 16),
    segment(EXTENDED_FRAME, 8, 0, 0, 0, 0, channels, ...sampling),
    segment(MARKER.startOfScan, channels, ...each((index) => [index * 0x11]), 0, 63, 0),
  ];
  return { segments };
}

function isFrame({ marker }: Segment): boolean {
  return marker === FRAME || marker === EXTENDED_FRAME;
}

/** How many of the frame's units of coding a strip holds. */
function unitsInStrip({ directory, width, height, channels }: Page, frame: Buffer): number {
  const sampling = channels > 1 ? (frame[7] ?? 0) : 0x11;
  const rows = numberOf(directory, TAG.rowsPerStrip) ?? height;
  return Math.ceil(width / (8 * (sampling >> 4))) * Math.ceil(rows / (8 * (sampling & 15)));
}

/** Each strip begins after a restart marker, which some files store and others leave out. */
function joinStrips(source: ByteSource, page: Page, headEnd = 0): Buffer[] {
  const isMarker = ([lead, marker = 0]: Buffer): boolean => lead === 0xff && isRestart(marker);
  const strips = page.offsets.map((offset, index) => {
    const end = offset + (page.lengths[index] || source.size - offset);
    const start = headEnd > offset && headEnd <= end ? headEnd : offset;
    return source.read(start, end - start);
  });
  return strips.flatMap((strip, index) => {
    const before = strips[index - 1];
    const marked = !before || isMarker(before.subarray(-2)) || isMarker(strip);
    return marked ? [strip] : [restartMarker(index - 1), strip];
  });
}

function asJpegFile(source: ByteSource, page: Page): Buffer {
  const { directory, width, height, offsets } = page;
  const { segments, end } = storedHead(source, page) ?? headFromTags(source, page);
  const stored = segments.find(isFrame);
  if (!stored) throw unsupported('old-style JPEG TIFF with this coding');
  // The frame may give the height of one strip.
  const data = Buffer.from(stored.data);
  Buffer.from([...short(height), ...short(width)]).copy(data, 1);
  const interval =
    offsets.length > 1 ? unitsInStrip(page, data) : numberOf(directory, TAG.oldJpegRestartInterval);
  // An interval among the stored segments comes later, and so it counts instead.
  const restarts = { marker: MARKER.restartInterval, data: Buffer.from(short(interval ?? 0)) };
  const head = [restarts, ...segments.map((own) => (own === stored ? { ...own, data } : own))];
  const strips = joinStrips(source, page, end);
  return Buffer.concat([START_OF_IMAGE, ...head.map(segmentBytes), ...strips, END_OF_IMAGE]);
}

/** The JPEG coding of TIFF 6.0, which scanners wrote. Its parts are put together as a JPEG file. */
export function decodeOldJpeg(
  source: ByteSource,
  page: Page,
  signal: AbortSignal | undefined,
  notices: Notice[],
): Promise<Raster> {
  const { tiled, planar, bits, channels, colorChannels, colorModel, orientation } = page;
  const plain = channels === colorChannels && (colorModel === 'grey' || colorModel === 'rgb');
  if (tiled || planar || bits !== 8 || !plain) {
    throw unsupported('old-style JPEG TIFF in this layout');
  }
  const shape = { ...uprightSize(page, orientation), format: 'u8', frames: 1 } as const;
  const file = memoryBytes(asJpegFile(source, page));
  return decodeJpeg(file, { ...shape, colorModel, orientation }, signal, notices);
}
