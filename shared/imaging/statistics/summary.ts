import { binBeyond } from './histogram';

/** In bins. */
interface Summary {
  readonly pixels: number;
  readonly mean: number;
  readonly median: number;
}

/** Undefined where nothing was counted. */
export function summarise(counts: Uint32Array): Summary | undefined {
  let pixels = 0;
  const cumulative = counts.map((count) => (pixels += count));
  if (pixels === 0) return undefined;
  const mean = counts.reduce((sum, count, bin) => sum + count * bin, 0) / pixels;
  return { pixels, mean, median: binBeyond(cumulative, Math.floor((pixels - 1) / 2)) };
}
