import code from '@shaders/statistics/histogram.wgsl?raw';
import { Calculation } from '../../engine/calculation';
import type { Engine, Request } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import { toFormat } from '../../engine/to-format';
import { prefixSum } from './prefix-sum';

export const HISTOGRAM_CHANNELS = ['red', 'green', 'blue', 'luma'] as const;
export type HistogramChannel = (typeof HISTOGRAM_CHANNELS)[number];

/** For each channel, the pixels in each bin. */
export type Histogram = Readonly<Record<HistogramChannel, Uint32Array>>;

export const MAX_BINS = 65_536;
/** With more bins than this, few pixels of a workgroup share one. */
const MAX_PARTIAL_BINS = 256;
/** Enough that merging a workgroup's counts costs little beside making them. */
const PIXELS_PER_WORKGROUP = 8192;
const COLUMNS_PER_INVOCATION = 4;

interface HistogramRequest extends Request {
  /** From 1 to `MAX_BINS`; by default 256. An 8-bit value v falls in `floor(v * bins / 256)`. */
  readonly bins?: number | undefined;
  /** Leaves out wholly transparent pixels. */
  readonly visibleOnly?: boolean | undefined;
}

/** The bits at which a picture is counted. Float values are clamped to 0..1. */
export function countedBits({ depth }: Picture): 8 | 16 {
  return depth === 'u8' ? 8 : 16;
}

async function count(
  calculation: Calculation,
  picture: Picture,
  { bins = 256, visibleOnly = false, ...request }: HistogramRequest,
): Promise<GPUBuffer> {
  if (!Number.isInteger(bins) || bins < 1 || bins > MAX_BINS) {
    throw new RangeError(`A histogram has from 1 to ${MAX_BINS} bins.`);
  }
  const totals = await calculation.zeros(HISTOGRAM_CHANNELS.length * bins);
  const { software } = calculation.engine.settings;
  const [width, height] = software ? [16, 1] : [64, 4];
  const rows = Math.ceil(PIXELS_PER_WORKGROUP / COLUMNS_PER_INVOCATION / width / height);
  const bits = countedBits(picture);
  const constants = {
    BINS: bins,
    // Workgroup memory is no faster on a CPU, and takes SwiftShader most of a second to compile.
    PARTIAL_BINS: bins <= MAX_PARTIAL_BINS && !software ? bins : 1,
    BITS: bits,
    VISIBLE_ONLY: visibleOnly,
    GROUP_WIDTH: width,
    GROUP_HEIGHT: height,
    ROWS: rows,
  };
  await calculation.engine.scan(
    {
      kernel: { code, constants },
      inputs: { source: { picture: toFormat(picture, `u${bits}`), byFours: true } },
      bindings: [{ buffer: totals }],
      workgroups: (region) => [
        // Blocks start at a multiple of four.
        Math.ceil(
          ((region.x % COLUMNS_PER_INVOCATION) + region.width) / COLUMNS_PER_INVOCATION / width,
        ),
        Math.ceil(region.height / rows / height),
      ],
    },
    request,
  );
  return totals;
}

function byChannel(words: Uint32Array): Histogram {
  const bins = words.length / HISTOGRAM_CHANNELS.length;
  const channel = (index: number): Uint32Array => words.slice(index * bins, (index + 1) * bins);
  return { red: channel(0), green: channel(1), blue: channel(2), luma: channel(3) };
}

/** Counts the values that an export would hold. Luma is Rec. 709, rounded to a whole level. */
export function histogram(
  engine: Engine,
  picture: Picture,
  request: HistogramRequest = {},
): Promise<Histogram> {
  return Calculation.use(engine, request.signal, async (calculation) =>
    byChannel(await calculation.read(await count(calculation, picture, request))),
  );
}

/** For each bin, the pixels in it and in those below it. */
export function cumulativeHistogram(
  engine: Engine,
  picture: Picture,
  request: HistogramRequest = {},
): Promise<Histogram> {
  return Calculation.use(engine, request.signal, async (calculation) => {
    const totals = await count(calculation, picture, request);
    await prefixSum(calculation, totals);
    const sums = await calculation.read(totals);
    // One sum ran through all four channels, and each of them counted every pixel.
    const bins = sums.length / HISTOGRAM_CHANNELS.length;
    const pixels = sums[bins - 1] ?? 0;
    return byChannel(sums.map((sum, index) => sum - Math.floor(index / bins) * pixels));
  });
}

/** The first bin by which more than `pixels` have been counted, in one cumulative channel. */
export function binBeyond(cumulative: Uint32Array, pixels: number): number {
  const bin = cumulative.findIndex((sum) => sum > pixels);
  return bin < 0 ? cumulative.length - 1 : bin;
}
