import connectCode from '@shaders/regions/connect-runs.wgsl?raw';
import markCode from '@shaders/regions/mark-similar.wgsl?raw';
import type { Rgba } from '../../pixels/color/css-color';
import { Calculation, wordsIn } from '../../engine/calculation';
import type { Engine } from '../../engine/engine';
import { ints } from '../../engine/kernel';
import type { Picture } from '../../engine/picture';
import type { Point } from '../../base/geometry/rect';
import { prefixSum } from '../statistics/prefix-sum';
import { wordsPerRow, type BitMask } from './bit-mask';

const ROWS_PER_INVOCATION = 8;
/** Less than a 16-bit level, and more than the error of f32. */
const ROUNDING_ALLOWANCE = 2e-6;

interface Fill {
  /** Where the fill starts: at one pixel, or at every similar pixel of the border or of the picture. */
  readonly seed: Point | 'border' | 'anywhere';
  /** In the picture's own encoding. */
  readonly color: Rgba;
  /** How far any channel, weighted by alpha, may be from `color`: 0 to 1. */
  readonly tolerance: number;
  /** Lets the fill cross wholly transparent pixels too. */
  readonly orTransparent?: boolean;
}

async function markSimilar(
  calculation: Calculation,
  source: Picture,
  fill: Fill,
): Promise<GPUBuffer> {
  const marks = await calculation.zeros(wordsPerRow(source) * source.height);
  const params = {
    color: fill.color,
    tolerance: fill.tolerance + ROUNDING_ALLOWANCE,
    or_transparent: fill.orTransparent ?? false,
    words_per_row: ints(wordsPerRow(source)),
  };
  await calculation.engine.scan(
    {
      kernel: { code: markCode, params, constants: { ROWS: ROWS_PER_INVOCATION } },
      inputs: { source },
      bindings: [{ buffer: marks }],
      workgroups: ({ x, width, height }) => [
        Math.ceil(((x % 32) + width) / 32 / 32),
        Math.ceil(height / ROWS_PER_INVOCATION),
      ],
    },
    { signal: calculation.signal },
  );
  return marks;
}

/** The pixels like `color` that connect to the seed, side to side or top to bottom. */
export function connectedFill(
  engine: Engine,
  picture: Picture,
  fill: Fill,
  signal?: AbortSignal,
): Promise<BitMask> {
  return Calculation.use(engine, signal, async (calculation) => {
    const { width, height } = picture;
    const id = `fill ${picture.key} ${JSON.stringify(fill)}`;
    const marks = await markSimilar(calculation, picture, fill);
    if (fill.seed === 'anywhere')
      return { id, width, height, words: await calculation.read(marks) };
    const seed = fill.seed === 'border' ? [1, 0, 0] : [0, fill.seed.x, fill.seed.y];
    const request = await calculation.holding([width, wordsPerRow(picture), ...seed]);
    const words = wordsIn(marks);
    const run = (entry: string, ...buffers: GPUBuffer[]): Promise<void> =>
      calculation.dispatch({
        code: connectCode,
        entry,
        buffers: [request, marks, ...buffers],
        workgroups: Math.ceil(words / 64),
      });

    const runCounts = await calculation.zeros(words);
    await run('count_runs', runCounts);
    await prefixSum(calculation, runCounts);
    const [runs = 0] = await calculation.read(runCounts, words - 1);
    const links = await calculation.zeros(runs + 1);
    await run('join_runs', runCounts, links);
    const reached = await calculation.zeros(words);
    await run('keep_seeded', runCounts, links, reached);
    return { id, width, height, words: await calculation.read(reached) };
  });
}

export interface PointFill {
  readonly seed: Point;
  /** From 0 to 1. */
  readonly tolerance: number;
  /** Whether it keeps to what connects to the seed. By default it does. */
  readonly contiguous?: boolean;
}

/** The fill of a wand or a bucket: what is like one pixel. */
export async function fillFromPoint(
  engine: Engine,
  picture: Picture,
  { seed, tolerance, contiguous = true }: PointFill,
  signal?: AbortSignal,
): Promise<BitMask> {
  const rect = { ...seed, width: 1, height: 1 };
  const { data } = await engine.read(picture, { rect, format: 'f32', signal });
  const [red = 0, green = 0, blue = 0, alpha = 0] = data;
  return connectedFill(
    engine,
    picture,
    { seed: contiguous ? seed : 'anywhere', tolerance, color: [red, green, blue, alpha] },
    signal,
  );
}
