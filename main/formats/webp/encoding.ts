import type { FileEncoding } from '@shared/files/formats/image-info';
import { clamp } from '@shared/base/geometry/rect';
import { peek, type ByteSource } from '../common/bytes/byte-source';

const FILE_HEADER_BYTES = 12;
const FRAME_HEADER_BYTES = 16;
const KEY_FRAME_TAG_BYTES = 10;
const COARSEST = 127;

/** Reads the fields of a VP8 header, which are arithmetic-coded at even odds (RFC 6386). */
function fieldReader(bytes: Buffer): (bits: number) => number {
  let [value, range, at] = [(bytes[0] ?? 0) * 256 + (bytes[1] ?? 0), 255, 16];
  const bit = (): number => {
    const split = (range + 1) >> 1;
    const one = value >= split << 8;
    [value, range] = one ? [value - (split << 8), range - split] : [value, split];
    for (; range < 128; range <<= 1, at++)
      value = (value << 1) | (((bytes[at >> 3] ?? 0) >> (7 - (at & 7))) & 1);
    return Number(one);
  };
  return (bits) => Array.from({ length: bits }, bit).reduce((field, next) => field * 2 + next, 0);
}

/** A picture has up to four quantisers. Each comes with the share of the picture that uses it. */
function quantisersOf(header: Buffer): { index: number; share: number }[] {
  const read = fieldReader(header);
  const optional = (bits: number): number => (read(1) ? read(bits) * (read(1) ? -1 : 1) : 0);
  const several = (length: number, field: () => number): number[] => Array.from({ length }, field);
  let [own, absolute, odds] = [[0, 0, 0, 0], 0, [1, 1, 1]];
  read(2);
  if (read(1)) {
    const [hasMap, hasData] = [read(1), read(1)];
    if (hasData) {
      [absolute, own] = [read(1), several(4, () => optional(7))];
      several(4, () => optional(6));
    }
    if (hasMap) odds = several(3, () => (read(1) ? read(8) : 255) / 255);
  }
  // The loop filter, its adjustments and the number of partitions.
  read(10);
  if (read(1) && read(1)) several(8, () => optional(6));
  read(2);
  const base = read(7);
  const [low = 1, first = 1, third = 1] = odds;
  const shares = [low * first, low * (1 - first), (1 - low) * third, (1 - low) * (1 - third)];
  return shares.map((share, at) => ({ share, index: (own[at] ?? 0) + (absolute ? 0 : base) }));
}

/** The inverse of libwebp's curve from a quality to its quantisers. */
function qualityOf(header: Buffer): number {
  const fineness = quantisersOf(header).reduce(
    (mean, { index, share }) => mean * (1 - clamp(index, 0, COARSEST - 1) / COARSEST) ** share,
    1,
  );
  const linear = fineness ** 3;
  return clamp(Math.round(100 * (linear < 0.5 ? linear * 1.5 : (linear + 1) / 2)), 1, 100);
}

/** An animation that mixes both kinds of frame counts as lossless. */
export function webpEncoding(source: ByteSource): FileEncoding {
  let quality: number | undefined;
  for (let at = FILE_HEADER_BYTES; at + 8 <= source.size;) {
    const head = source.read(at, 8);
    const [type, length] = [head.toString('latin1', 0, 4), head.readUInt32LE(4)];
    if (type === 'VP8L') return { lossless: true };
    if (type === 'VP8 ') quality ??= qualityOf(peek(source, at + 8 + KEY_FRAME_TAG_BYTES, 64));
    at += 8 + (type === 'ANMF' ? FRAME_HEADER_BYTES : length + (length % 2));
  }
  return { lossless: false, quality };
}
