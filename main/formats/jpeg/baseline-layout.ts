import { isValidTable, MAX_CODE_BITS } from '@shared/imaging/jpeg/huffman';
import type { HuffmanTable, JpegChannel, JpegLayout, Turning } from '@shared/imaging/jpeg/scan';
import { startsWith } from '../common/bytes/byte-source';
import { COEFFICIENTS, JFIF_PREFIX, MARKER, type JpegHead, type Segment } from './segments';

/** libjpeg refuses longer sides, and does not blend the chroma of narrower pictures. */
const [MIN_SIDE, MAX_SIDE] = [5, 65_500];
const MAX_TABLES = 4;
const MAX_SYMBOLS = 256;
const MAX_MEAN_BITS = 15;
const OTHERS = 0x10;
const ONE_BLOCK = 0x11;
const LUMA_SAMPLINGS = [0x11, 0x12, 0x21, 0x22];
const SAMPLINGS = /^[1-4]{2}$/;
const ADOBE_YCBCR = 1;

/** What the segments before the scan define. A later table replaces an earlier one. */
class Definitions {
  readonly steps = new Map<number, number[]>();
  readonly tables = new Map<number, HuffmanTable>();
  frame: Buffer | undefined;
  interval = 0;

  /** False if libjpeg would refuse the segment, warn of it, or decode in another way. */
  add({ marker, data }: Segment): boolean {
    switch (marker) {
      case MARKER.baselineFrame:
      case MARKER.extendedFrame:
        return !this.frame && Boolean((this.frame = data));
      case MARKER.quantisers:
        return this.#addSteps(data);
      case MARKER.huffmanTables:
        return this.#addTables(data);
      case MARKER.restartInterval:
        if (data.length === 2) this.interval = data.readUInt16BE();
        return data.length === 2;
      case MARKER.jfif:
        return !startsWith(data, JFIF_PREFIX) || data[JFIF_PREFIX.length] === 1;
      case MARKER.adobe:
        return !startsWith(data, 'Adobe') || data[11] === ADOBE_YCBCR;
      default:
        return (
          (marker > MARKER.jfif && marker <= MARKER.lastApplication) || marker === MARKER.comment
        );
    }
  }

  #addSteps(data: Buffer): boolean {
    for (let at = 0; at < data.length;) {
      const kind = data.readUInt8(at++);
      const bytes = (kind >> 4) + 1;
      if (bytes > 2 || (kind & 15) >= MAX_TABLES || at + COEFFICIENTS * bytes > data.length)
        return false;
      const steps = Array.from({ length: COEFFICIENTS }, (_, index) =>
        data.readUIntBE(at + index * bytes, bytes),
      );
      this.steps.set(kind & 15, steps);
      at += COEFFICIENTS * bytes;
    }
    return true;
  }

  #addTables(data: Buffer): boolean {
    for (let at = 0; at < data.length;) {
      const kind = data.readUInt8(at++);
      const counts = [...data.subarray(at, (at += MAX_CODE_BITS))];
      const total = counts.reduce((sum, count) => sum + count, 0);
      const symbols = [...data.subarray(at, (at += total))];
      if ((kind & ~OTHERS) >= MAX_TABLES || total > MAX_SYMBOLS || at > data.length) return false;
      this.tables.set(kind, { counts, symbols });
    }
    return true;
  }

  /** `declared` is the channel's three bytes of the frame, and `used` its two of the scan. */
  channel(declared: Buffer, used: Buffer): JpegChannel | undefined {
    const [name, choice = 0] = used;
    const steps = this.steps.get(declared.readUInt8(2));
    const [means, others] = [choice >> 4, OTHERS | (choice & 15)].map((id) => this.tables.get(id));
    if (name !== declared[0] || !steps || !means || !others) return undefined;
    const valid = means.symbols.every((size) => size <= MAX_MEAN_BITS);
    return valid && [means, others].every(isValidTable)
      ? { steps, tables: [means, others] }
      : undefined;
  }
}

function hasNoGaps({ segments, scanStart }: JpegHead): boolean {
  return segments.reduce((end, { data }) => end + 4 + data.length, 2) === scanStart;
}

/** Undefined for channels that are not grey, or luma with chroma at its own or half its size. */
function samplingOf(declared: readonly Buffer[]): JpegLayout['sampling'] | undefined {
  const [luma = 0, ...chroma] = declared.map((channel) => channel.readUInt8(1));
  // One channel has one block to a unit, whatever it says.
  if (declared.length === 1) return SAMPLINGS.test(luma.toString(16)) ? { x: 1, y: 1 } : undefined;
  const names = String.fromCharCode(...declared.map((channel) => channel.readUInt8()));
  const isColor = names.length === 3 && new Set(names).size === 3 && names !== 'RGB';
  const usual = LUMA_SAMPLINGS.includes(luma) && chroma.every((own) => own === ONE_BLOCK);
  return isColor && usual ? { x: luma >> 4, y: luma & 15 } : undefined;
}

/**
 * The layout of a file that has all its channels in one sequential scan, whose header is `scan`.
 * Undefined for any other, and for any that libjpeg would have something to say about.
 */
export function baselineLayout(
  head: JpegHead,
  scan: Buffer,
  turning: Turning,
): JpegLayout | undefined {
  const defined = new Definitions();
  if (!hasNoGaps(head) || !head.segments.every((segment) => defined.add(segment))) return undefined;
  const { frame, interval } = defined;
  const count = frame?.[5] ?? 0;
  if (frame?.[0] !== 8 || frame.length !== 6 + 3 * count) return undefined;
  const wholeBand = scan.subarray(1 + 2 * count).equals(Buffer.of(0, COEFFICIENTS - 1, 0));
  const [height, width] = [frame.readUInt16BE(1), frame.readUInt16BE(3)];
  const fits = Math.min(width, height) >= MIN_SIDE && Math.max(width, height) <= MAX_SIDE;
  if (scan[0] !== count || !wholeBand || !fits) return undefined;

  const declared = Array.from({ length: count }, (_, at) => frame.subarray(6 + 3 * at, 9 + 3 * at));
  const sampling = samplingOf(declared);
  const channels = declared.flatMap(
    (channel, at) => defined.channel(channel, scan.subarray(1 + 2 * at)) ?? [],
  );
  return sampling && channels.length === count
    ? { width, height, channels, sampling, interval, turning }
    : undefined;
}
