import { codesOf, MAX_CODE_BITS } from './huffman';
import { BLOCK_VALUES, unitsOf, ZIGZAG, type HuffmanTable, type JpegLayout } from './scan';

// These follow the structs in read-values.wgsl.
const QUICK_BITS = 10;
const LIMITS = 2 ** QUICK_BITS;
const OFFSETS = LIMITS + MAX_CODE_BITS + 1;
const SYMBOLS = OFFSETS + MAX_CODE_BITS + 1;
const TABLE_WORDS = SYMBOLS + 256;
const STEPS = 9 + BLOCK_VALUES;
const TABLES = STEPS + 3 * BLOCK_VALUES;
/** The struct is padded to a whole number of pairs. */
const PICTURE_WORDS = TABLES + 6 * TABLE_WORDS + 1;

function writeTable(words: Uint32Array, table: HuffmanTable): void {
  codesOf(table).forEach(({ symbol, length, bits }, index) => {
    const spare = QUICK_BITS - length;
    if (spare >= 0) words.fill((length << 8) | symbol, bits << spare, (bits + 1) << spare);
    words[LIMITS + length] = bits + 1;
    words[OFFSETS + length] = index - bits;
    words[SYMBOLS + index] = symbol;
  });
}

/** The `Picture` that the decoding shaders read. */
export function pictureWords(layout: JpegLayout, indexStart: number): Uint32Array {
  const { width, height, sampling, channels, interval } = layout;
  const { across, count, blocksInEach } = unitsOf(layout, sampling, channels.length);
  const words = new Uint32Array(PICTURE_WORDS);
  const blocks = [blocksInEach, (interval || count) * blocksInEach, count * blocksInEach];
  words.set([width, height, sampling.x, sampling.y, across, ...blocks, indexStart, ...ZIGZAG]);
  channels.forEach(({ steps, tables }, channel) => {
    words.set(steps, STEPS + channel * BLOCK_VALUES);
    tables.forEach((table, kind) =>
      writeTable(words.subarray(TABLES + (channel * 2 + kind) * TABLE_WORDS), table),
    );
  });
  return words;
}
