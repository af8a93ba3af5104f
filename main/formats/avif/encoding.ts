import type { FileEncoding } from '@shared/files/formats/image-info';
import { peek, type ByteSource } from '../common/bytes/byte-source';

/** A temporal delimiter and the type of a sequence header, with which every AV1 picture starts. */
const STREAM_START = Buffer.from('12000a', 'hex');
const FRAME = 0x32;
const SEARCHED_BYTES = 2 ** 24;
const MAX_STREAMS = 256;
/** The quantiser that our encoder picks at qualities 0, 10, 20 and so on. */
const QUANTISERS = [255, 236, 216, 196, 172, 148, 120, 92, 60, 32, 0];

type Read = (bits: number) => number;

function bitReader(bytes: Buffer, start: number): Read {
  let at = start * 8;
  return (bits) => {
    let field = 0;
    for (const end = at + bits; at < end; at++)
      field = field * 2 + (((bytes[at >> 3] ?? 0) >> (7 - (at & 7))) & 1);
    return field;
  };
}

function log2Of(blocks: number, most = 1): number {
  return Math.max(0, Math.ceil(Math.log2(blocks / most)));
}

/** Passes over `tile_info`. False for uneven tiles, which no still picture's encoder writes. */
function skipTiles(read: Read, width: number, height: number, blockSide: number): boolean {
  if (!read(1)) return false;
  const [columns, rows] = [Math.ceil(width / blockSide), Math.ceil(height / blockSide)];
  let across = log2Of(columns, 4096 / blockSide);
  const fewest = Math.max(across, log2Of(columns * rows, (4096 * 2304) / blockSide ** 2));
  while (across < log2Of(Math.min(columns, 64)) && read(1)) across++;
  let down = Math.max(fewest - across, 0);
  while (down < log2Of(Math.min(rows, 64)) && read(1)) down++;
  if (across + down > 0) read(across + down + 2);
  return true;
}

function qualityOf(quantiser: number): number {
  const next = Math.max(
    1,
    QUANTISERS.findIndex((step) => step <= quantiser),
  );
  const [coarse = 0, fine = 0] = QUANTISERS.slice(next - 1);
  return Math.max(1, Math.round(10 * (next - (quantiser - fine) / (coarse - fine))));
}

/** Reads the short headers of a still picture (AV1 specification, 5.5 and 5.9) up to its quantiser. */
function readStream(bytes: Buffer, start: number): (FileEncoding & { grey: boolean }) | undefined {
  const sequence = bitReader(bytes, start + 4);
  const profile = sequence(3);
  const frameStart = start + 4 + (bytes[start + 3] ?? 0);
  if (profile > 2 || sequence(2) !== 0b11 || bytes[frameStart] !== FRAME) return undefined;
  sequence(5);
  const [widthBits, heightBits] = [sequence(4) + 1, sequence(4) + 1];
  const [width, height] = [sequence(widthBits) + 1, sequence(heightBits) + 1];
  const [largeBlocks, , mayEnlarge] = [sequence(1), sequence(2), sequence(1), sequence(2)];
  const bits = sequence(1) ? (profile === 2 && sequence(1) ? 12 : 10) : 8;
  const grey = profile !== 1 && sequence(1) === 1;
  const stored = { grey, bits, chroma: profile === 0 ? '4:2:0' : '4:4:4' } as const;

  const frame = bitReader(bytes, frameStart + 1);
  while (frame(8) >= 0x80);
  const screenTools = frame(2) & 1;
  if (screenTools) frame(1);
  if (mayEnlarge && frame(1)) return { ...stored, lossless: false };
  if (frame(1)) frame(32);
  if (screenTools) frame(1);
  if (!skipTiles(frame, width, height, largeBlocks ? 128 : 64))
    return { ...stored, lossless: false };
  const quantiser = frame(8);
  return { ...stored, lossless: quantiser === 0, quality: qualityOf(quantiser) };
}

/** That of the first picture in colour, since alpha is a grey picture of its own. */
export function avifEncoding(source: ByteSource): FileEncoding {
  const bytes = peek(source, 0, SEARCHED_BYTES);
  let first: FileEncoding | undefined;
  let at = -1;
  for (
    let count = 0;
    count < MAX_STREAMS && (at = bytes.indexOf(STREAM_START, at + 1)) >= 0;
    count++
  ) {
    const stream = readStream(bytes, at);
    if (!stream) continue;
    const { grey, ...encoding } = stream;
    if (!grey) return encoding;
    first ??= encoding;
  }
  return first ?? { lossless: false };
}
