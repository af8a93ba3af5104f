import type { Histogram, HistogramChannel } from '@shared/imaging/statistics/histogram';

/** A few bins, such as a clipped sky or a plain backdrop, may run off the top. */
const SPIKES_IGNORED = 3;

function ceilingOf(counts: Uint32Array): number {
  const tallest = counts.toSorted().reverse();
  return Math.min(tallest[0] ?? 0, 1.5 * (tallest[SPIKES_IGNORED] || Infinity));
}

/** SVG paths to one scale, a unit wide for each bin and 100 high. */
export function histogramOutlines(
  histogram: Histogram,
  channels: readonly HistogramChannel[],
): { channel: HistogramChannel; path: string }[] {
  const ceiling = Math.max(1, ...channels.map((channel) => ceilingOf(histogram[channel])));
  return channels.map((channel) => {
    const steps = Array.from(histogram[channel], (count) => {
      return `V${(100 * (1 - Math.min(1, count / ceiling))).toFixed(1)}h1`;
    });
    return { channel, path: `M0 100${steps.join('')}V100Z` };
  });
}
