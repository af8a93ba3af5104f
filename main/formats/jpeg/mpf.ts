import { startsWith } from '../common/bytes/byte-source';
import { MARKER, segmentBytes, type Segment } from './segments';
import { fieldOf } from '../common/directories/fields';
import { readExif } from '../common/metadata/exif';

/** The Multi-Picture Format lists the pictures that follow the first. */
export const MPF_PREFIX = 'MPF\0';

interface ListedPicture {
  readonly isPreview: boolean;
  readonly size: number;
  /** From the end of the prefix, or 0 for the first picture. */
  readonly offset: number;
  /** Where its entry is in the segment's data. */
  readonly entry: number;
}

const ENTRIES_TAG = 0xb002;
const ENTRY_BYTES = 16;
const LARGE_THUMBNAIL = 1;
/** A marker and a length. */
const SEGMENT_HEADER_BYTES = 4;

export function isMpf({ marker, data }: Segment): boolean {
  return marker === MARKER.icc && startsWith(data, MPF_PREFIX);
}

function isLittleEndian(data: Buffer): boolean {
  return startsWith(data, 'II', MPF_PREFIX.length);
}

export function listedPictures({ data }: Segment): ListedPicture[] {
  const list = fieldOf(readExif(data.subarray(MPF_PREFIX.length))?.root, ENTRIES_TAG);
  const read = (at: number): number =>
    isLittleEndian(data) ? data.readUInt32LE(at) : data.readUInt32BE(at);
  const length = Math.floor((list?.bytes.length ?? 0) / ENTRY_BYTES);
  return Array.from({ length }, (_, index) => {
    const entry = MPF_PREFIX.length + (list?.offset ?? 0) + index * ENTRY_BYTES;
    const isPreview = ((read(entry) >>> 16) & 0xff) === LARGE_THUMBNAIL;
    return { isPreview, size: read(entry + 4), offset: read(entry + 8), entry };
  });
}

/** The list for a first picture of a new size, after which the others are `shift` bytes further. */
function movedMpf(segment: Segment, firstSize: number, shift: number): Segment {
  const data = Buffer.from(segment.data);
  const write = (value: number, at: number): number =>
    isLittleEndian(data)
      ? data.writeUInt32LE(value >>> 0, at)
      : data.writeUInt32BE(value >>> 0, at);
  for (const [index, { offset, entry }] of listedPictures(segment).entries()) {
    if (index === 0) write(firstSize, entry + 4);
    else if (offset > 0) write(offset + shift, entry + 8);
  }
  return { ...segment, data };
}

function lengthOf(parts: readonly Buffer[]): number {
  return parts.reduce((sum, { length }) => sum + length, 0);
}

/** A new `front`, and then the `kept` segments of `jpeg`, whose list of pictures stays true. */
export function segmentsBeforeScan(
  front: readonly Buffer[],
  kept: readonly Segment[],
  { jpeg, scanStart, scanLength }: { jpeg: Buffer; scanStart: number; scanLength: number },
): Buffer[] {
  const size = lengthOf([...front, ...kept.map(segmentBytes)]) + scanLength;
  const back = kept.map((segment, index) => {
    if (!isMpf(segment)) return segmentBytes(segment);
    // Its offsets count from itself, so they change only by what has gone between it and the scan.
    const before = scanStart - (segment.data.byteOffset - jpeg.byteOffset - SEGMENT_HEADER_BYTES);
    return segmentBytes(
      movedMpf(segment, size, lengthOf(kept.slice(index).map(segmentBytes)) - before),
    );
  });
  return [...front, ...back];
}
