import paging from '@shaders/engine/pages.wgsl?raw';
import byteOrder from '@shaders/jpeg/byte-order.wgsl?raw';
import codeBlocks from '@shaders/jpeg/code-blocks.wgsl?raw';
import cosines from '@shaders/jpeg/cosines.wgsl?raw';
import transformBlocks from '@shaders/jpeg/transform-blocks.wgsl?raw';
import { area, fromEdges, type Rect, type Size } from '../../base/geometry/rect';
import { Calculation, usualLength } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import type { Pages } from '../../engine/pages';
import { withStorage, type Picture } from '../../engine/picture';
import { toFormat } from '../../engine/to-format';
import { prefixSum } from '../statistics/prefix-sum';
import { codesOf, optimalTable } from './huffman';
import { BLOCK_SIDE, BLOCK_VALUES, unitsOf, ZIGZAG, type HuffmanTable, type Units } from './scan';

const code = paging + byteOrder + codeBlocks;

const BLOCK_WORDS = 32;
const BLOCK_BYTES = 128;
const BLOCKS_IN_GROUP = 16;
const LANES = 128;
const TABLE_SYMBOLS = 256;
const TABLES = [0, 1, 2, 3];
/** The smallest budget then holds the coefficients of 24 megapixels with full chroma. */
const SHARE_OF_BUDGET = 0.55;
/** At their longest, so many still have fewer bits than a word can count. */
const MAX_BLOCKS = 2_400_000;
const PLACES = Array.from({ length: BLOCK_VALUES }, (_, at) => ZIGZAG.indexOf(at));

export interface JpegCompression {
  /** 2 halves the chroma both ways. */
  readonly sampling: 1 | 2;
  /** Of luma and of chroma, in the order of the file. */
  readonly steps: readonly [readonly number[], readonly number[]];
}

export interface EncodedScan {
  /** For the means and the rest of luma, then of chroma. */
  readonly tables: readonly HuffmanTable[];
  /** With no stuffing. */
  readonly data: Uint8Array;
  readonly bits: number;
}

function colorUnits(size: Size, sampling: number): Units {
  return unitsOf(size, { x: sampling, y: sampling }, 3);
}

/** Whether it is quicker on this engine's GPU than on the host, and its coefficients fit. */
export function suitsGpuEncoding({ settings }: Engine, size: Size, sampling: number): boolean {
  const { count, blocksInEach } = colorUnits(size, sampling);
  const most = Math.min(MAX_BLOCKS, (settings.budget * SHARE_OF_BUDGET) / BLOCK_BYTES);
  return area(size) >= settings.codecPixels && count * blocksInEach <= most;
}

async function transform(
  calculation: Calculation,
  picture: Picture,
  { sampling, steps }: JpegCompression,
  pages: Pages,
): Promise<void> {
  const destination = await calculation.together((together) =>
    together.holding([
      ...PLACES,
      ...steps.flatMap((table) => PLACES.map((place) => table[place] ?? 1)),
      ...pages.table(),
    ]),
  );
  const side = sampling * BLOCK_SIDE;
  const unitsTo = (edge: number): number => Math.ceil(edge / side);
  const needs = ({ x, y, width, height }: Rect): Rect[] => [
    fromEdges(x, y, unitsTo(x + width) * side, unitsTo(y + height) * side),
  ];
  // In tiles of its own it is the very picture that the host would be given.
  const source = withStorage(toFormat(picture, 'u8'), 'cached');
  const { blocksInEach } = colorUnits(picture, sampling);
  await calculation.engine.scan(
    {
      kernel: {
        code: cosines + transformBlocks,
        constants: { SAMPLING: sampling, BLOCKS_IN_GROUP },
      },
      inputs: { source: { picture: source, needs, taps: 3 } },
      bindings: [{ buffer: destination }],
      workgroups: ({ width, height }) => [
        Math.ceil((unitsTo(width) * blocksInEach) / BLOCKS_IN_GROUP),
        unitsTo(height),
      ],
    },
    { signal: calculation.signal },
  );
}

async function compress(
  calculation: Calculation,
  units: Units,
  pages: Pages,
): Promise<EncodedScan> {
  const blocks = units.count * units.blocksInEach;
  const coding = new Uint32Array(2 + TABLES.length * TABLE_SYMBOLS);
  coding.set([blocks, units.blocksInEach]);
  const run = async (together: Calculation, entry: string, ...own: GPUBuffer[]): Promise<void> => {
    const given = [await together.holding(pages.table()), await together.holding(coding)];
    const buffers = [pages.buffer, ...given, ...own];
    await together.dispatch({ code, entry, buffers, workgroups: Math.ceil(blocks / LANES) });
  };

  const counts = await calculation.outcome(async (together) => {
    const result = await together.zeros(TABLES.length * TABLE_SYMBOLS);
    await run(together, 'count_symbols', result);
    return result;
  });
  let bits = 0;
  const tables = TABLES.map((index) => {
    const first = index * TABLE_SYMBOLS;
    const table = optimalTable(counts.subarray(first, first + TABLE_SYMBOLS));
    for (const { symbol, length, bits: pattern } of codesOf(table)) {
      coding[2 + first + symbol] = (length << 16) | pattern;
      // A symbol's low half is the size of the value that follows it.
      bits += (counts[first + symbol] ?? 0) * (length + (symbol & 15));
    }
    return table;
  });

  const words = await calculation.outcome(async (together) => {
    const ends = await together.zeros(usualLength(blocks));
    await run(together, 'measure_blocks', ends);
    await prefixSum(together, ends);
    const result = await together.zeros(usualLength(bits / 32 + 1));
    await run(together, 'write_blocks', result, ends);
    return result;
  });
  return { tables, data: new Uint8Array(words.buffer, 0, Math.ceil(bits / 8)), bits };
}

/** Compresses an opaque picture to exactly libjpeg's coefficients, with tables made for it. */
export async function encodeScan(
  engine: Engine,
  picture: Picture,
  compression: JpegCompression,
  signal?: AbortSignal,
): Promise<EncodedScan> {
  const units = colorUnits(picture, compression.sampling);
  const pages = engine.pages(units.count * units.blocksInEach * BLOCK_WORDS);
  return Calculation.use(engine, signal, async (calculation) => {
    await transform(calculation, picture, compression, pages);
    return compress(calculation, units, pages);
  }).finally(() => pages.release());
}
