import paging from '@shaders/engine/pages.wgsl?raw';
import byteOrder from '@shaders/jpeg/byte-order.wgsl?raw';
import findBlocks from '@shaders/jpeg/find-blocks.wgsl?raw';
import readValues from '@shaders/jpeg/read-values.wgsl?raw';
import { usualLength, type Calculation, type EntryPoint } from '../../engine/calculation';
import type { Pages } from '../../engine/pages';
import { PREFIX_SUM_SHADERS, prefixSum } from '../statistics/prefix-sum';
import { pictureWords } from './picture-words';
import { unitsOf, type JpegLayout, type JpegScan } from './scan';

const code = paging + byteOrder + readValues + findBlocks;
const SETTLE = { code, entry: 'settle' };
const INDEX_BLOCKS = { code, entry: 'index_blocks' };

export const INDEXING_SHADERS: readonly EntryPoint[] = [
  SETTLE,
  ...PREFIX_SUM_SHADERS,
  INDEX_BLOCKS,
];

const WORD_BYTES = 4;
const PIECE_BYTES = 128;
const PIECES_IN_GROUP = 128;
const READING_WORDS = 8;
/** A block that begins in the last byte may be read this far past it. */
const OVERHANG_WORDS = 80;
const UNSETTLED = 1;
/**
 * Dispatches before each look at the verdict. A photograph settles in two. A plain area repeats its
 * bits, so a wrong reading may stay wrong there, and the true one crosses a workgroup a dispatch.
 */
const ROUNDS = [3, 8, 24];
const SHARE_OF_BUDGET = 1 / 6;

/** A scan in GPU memory, of which any block can be decoded by itself. */
export interface IndexedScan {
  readonly layout: JpegLayout;
  readonly picture: Uint32Array;
  readonly pages: Pages;
}

/** Blank pieces follow, at least one. */
function cutIntoPieces({ intervalEnds }: JpegScan): Uint32Array {
  const most = intervalEnds.length + Math.ceil((intervalEnds.at(-1) ?? 0) / PIECE_BYTES) + 1;
  const pieces = new Uint32Array(4 * PIECES_IN_GROUP * usualLength(most / PIECES_IN_GROUP));
  let [start, count] = [0, 0];
  intervalEnds.forEach((end, interval) => {
    for (const first = count; start < end; count++) {
      pieces[count * 4] = start * 8;
      start = Math.min(start + PIECE_BYTES, end);
      pieces[count * 4 + 1] = start * 8;
      pieces[count * 4 + 2] = first;
      pieces[count * 4 + 3] = interval;
    }
  });
  return pieces;
}

/**
 * Undefined if the scan is too large, or is not one that libjpeg would decode without a word.
 * Otherwise its pages are held, and the caller releases them.
 */
export async function indexScan(
  calculation: Calculation,
  scan: JpegScan,
): Promise<IndexedScan | undefined> {
  const { engine } = calculation;
  const { data, width, height, channels, sampling, interval, turning } = scan;
  const { count, blocksInEach } = unitsOf(scan, sampling, channels.length);
  const indexStart = data.length / WORD_BYTES + OVERHANG_WORDS;
  const length = indexStart + 2 * count * blocksInEach;
  if (length * WORD_BYTES > engine.settings.budget * SHARE_OF_BUDGET) return undefined;

  const picture = pictureWords(scan, indexStart);
  const pieces = cutIntoPieces(scan);
  const pieceCount = pieces.length / 4;
  const workgroups = pieceCount / PIECES_IN_GROUP;
  const pages = engine.pages(length);
  let working: GPUBuffer[] | undefined;

  const attempt = (rounds: number): Promise<Uint32Array> =>
    calculation.outcome(async (together) => {
      if (!working) pages.write(data);
      working ??= [
        await together.holding(pages.table()),
        await together.holding(picture),
        await together.holding(pieces),
        await together.zeros(pieceCount * READING_WORDS),
      ];
      const [totals, verdict] = [await together.zeros(pieceCount * 4), await together.zeros(1)];
      const buffers = [pages.buffer, ...working, totals];
      for (let round = 0; round < rounds; round++)
        await together.dispatch({ ...SETTLE, buffers, workgroups });
      await prefixSum(together, totals);
      buffers.push(verdict);
      await together.dispatch({ ...INDEX_BLOCKS, buffers, workgroups });
      return verdict;
    });

  let verdict = UNSETTLED;
  try {
    for (const rounds of ROUNDS) if (verdict & UNSETTLED) [verdict = 0] = await attempt(rounds);
  } finally {
    if (verdict === 0) pages.keep();
    else pages.release();
  }
  const layout = { width, height, channels, sampling, interval, turning };
  return verdict === 0 ? { layout, picture, pages } : undefined;
}
