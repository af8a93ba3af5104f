import lumaCode from '@shaders/lib/luma.wgsl?raw';
import compactCode from '@shaders/statistics/compact.wgsl?raw';
import pictureCode from '@shaders/statistics/difference-picture.wgsl?raw';
import differencesCode from '@shaders/statistics/differences.wgsl?raw';
import { SRGB } from '../../pixels/color/color-space';
import { Calculation, wordsIn } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import { ints, type Uniform } from '../../engine/kernel';
import { pass, type Pass, type Picture } from '../../engine/picture';
import {
  area,
  cutAlongGrid,
  rectOf,
  sameSize,
  type Point,
  type Rect,
} from '../../base/geometry/rect';
import { widestFormat } from '../../pixels/pixels';
import { convertSpace } from '../passes/convert-space';
import { toFormat } from '../../engine/to-format';
import { prefixSum } from './prefix-sum';

/** The shader measures in 16-bit levels, of which this many make an 8-bit one. */
const FINE_LEVELS = 257;
const TOTALS_WORDS = 10;
const ROWS_PER_INVOCATION = 8;

/** Differences are in 8-bit levels at any depth, so those of 16-bit pictures have fractions. */
export interface Comparison {
  readonly largest: number;
  /** Over red, green and blue, and over alpha too if any alpha differs. */
  readonly mean: number;
  /** In decibels, over the same channels. Infinite for equal pictures. */
  readonly psnr: number;
  /** The pixels in which some channel differs by more than the tolerance. */
  readonly differing: number;
  /** The first of them, row by row. */
  readonly positions: readonly Point[];
}

interface CompareRequest {
  readonly tolerance?: number | undefined;
  /** The most positions to list. */
  readonly positions?: number | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Both as an export would hold them, in the first one's profile. */
function comparable(first: Picture, second: Picture): Pass['inputs'] {
  if (!sameSize(first, second)) throw new RangeError('Only pictures of one size can be compared.');
  const depth = widestFormat([first.depth, second.depth]);
  const converted =
    first.space.id === second.space.id
      ? toFormat(second, second.depth)
      : toFormat(convertSpace(second, first.space), depth);
  return { first: toFormat(first, first.depth), second: converted };
}

function fineTolerance(tolerance: number): Uniform {
  return ints(Math.floor(Math.min(tolerance, 255) * FINE_LEVELS + 1e-6));
}

interface BandRequest {
  readonly inputs: Pass['inputs'];
  readonly band: Rect;
  readonly tolerance: number;
  readonly wanted: number;
  readonly totals: GPUBuffer;
}

async function compareBand(
  calculation: Calculation,
  { inputs, band, tolerance, wanted, totals }: BandRequest,
): Promise<{ count: number; positions: Point[] }> {
  const wordsPerRow = Math.ceil(band.width / 32);
  const marks = await calculation.zeros(wordsPerRow * band.height);
  const counts = await calculation.zeros(wordsIn(marks));
  const params = {
    tolerance: fineTolerance(tolerance),
    top: ints(band.y),
    words_per_row: ints(wordsPerRow),
  };
  await calculation.engine.scan(
    {
      kernel: { code: differencesCode, params, constants: { ROWS: ROWS_PER_INVOCATION } },
      inputs,
      bindings: [totals, marks, counts].map((buffer) => ({ buffer })),
      workgroups: ({ x, width, height }) => [
        Math.ceil(((x % 32) + width) / 32 / 32),
        Math.ceil(height / ROWS_PER_INVOCATION),
      ],
    },
    { rect: band, signal: calculation.signal },
  );
  await prefixSum(calculation, counts);
  const [count = 0] = await calculation.read(counts, wordsIn(counts) - 1);
  if (Math.min(count, wanted) === 0) return { count, positions: [] };

  const bitNumbers = await calculation.zeros(Math.min(count, wanted));
  await calculation.dispatch({
    code: compactCode,
    entry: 'compact',
    buffers: [marks, counts, bitNumbers],
    workgroups: Math.ceil(wordsIn(marks) / 64),
  });
  const positions = Array.from(await calculation.read(bitNumbers), (bit) => ({
    x: bit % (wordsPerRow * 32),
    y: band.y + Math.floor(bit / (wordsPerRow * 32)),
  }));
  return { count, positions };
}

function summarise(
  totals: Uint32Array,
  pixels: number,
): Omit<Comparison, 'differing' | 'positions'> {
  const [largest = 0, largestInAlpha = 0] = totals;
  const wide = (word: number): number => (totals[word] ?? 0) + (totals[word + 1] ?? 0) * 2 ** 32;
  const samples = pixels * (largestInAlpha > 0 ? 4 : 3);
  const squares = wide(4) * 65_536 + wide(6) * 512 + wide(8);
  return {
    largest: largest / FINE_LEVELS,
    mean: wide(2) / FINE_LEVELS / samples,
    psnr: 10 * Math.log10((65_535 ** 2 * samples) / squares),
  };
}

/** Compares all four channels of two pictures of one size, colour under transparency included. */
export function compare(
  engine: Engine,
  first: Picture,
  second: Picture,
  { tolerance = 0, positions: listed = 10, signal }: CompareRequest = {},
): Promise<Comparison> {
  const inputs = comparable(first, second);
  const { tileSize, turnPixels } = engine.settings;
  const height = tileSize * Math.ceil(turnPixels / first.width / tileSize);
  return Calculation.use(engine, signal, async (calculation) => {
    const totals = await calculation.zeros(TOTALS_WORDS);
    let differing = 0;
    let positions: Point[] = [];
    for (const band of cutAlongGrid(rectOf(first), { width: first.width, height })) {
      const request = { inputs, band, tolerance, totals, wanted: listed - positions.length };
      const found = await Calculation.use(engine, signal, (own) => compareBand(own, request));
      differing += found.count;
      positions = positions.concat(found.positions);
    }
    return { ...summarise(await calculation.read(totals), area(first)), differing, positions };
  });
}

/** Shows where two pictures differ: red on a dark grey copy of the first. */
export function differencePicture(first: Picture, second: Picture, tolerance = 0): Picture {
  return pass({
    kernel: { code: pictureCode + lumaCode, params: { tolerance: fineTolerance(tolerance) } },
    inputs: comparable(first, second),
    result: 'computed',
    depth: 'u8',
    space: SRGB,
    opaque: true,
  });
}
