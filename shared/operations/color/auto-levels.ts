import code from '@shaders/color/stretch.wgsl?raw';
import { computedOnce } from '../../engine/shared-work';
import { mapColors } from '../../imaging/passes/map-colors';
import { binBeyond, countedBits, cumulativeHistogram } from '../../imaging/statistics/histogram';
import type { Histogram } from '../../imaging/statistics/histogram';
import { defineOperation } from '../declaring/operation';

type Span = readonly [darkest: number, brightest: number];

/** From 0 to 1, less the share `clip` of the pixels at each end. */
function occupiedSpan(cumulative: Uint32Array, clip: number): Span {
  const pixels = cumulative.at(-1) ?? 0;
  const clipped = Math.floor(pixels * clip);
  const valueBeyond = (count: number): number =>
    binBeyond(cumulative, count) / (cumulative.length - 1);
  return [valueBeyond(clipped), valueBeyond(pixels - clipped - 1)];
}

export const autoLevels = defineOperation({
  name: 'auto-levels',
  title: 'Auto Levels',
  group: 'Colour',
  summary: 'Stretches the tones so that the darkest is black and the brightest is white.',
  keywords: 'automatic enhance normalize normalise contrast fix',
  recolors: true,
  parameters: {
    clip: {
      type: 'number',
      label: 'Clip',
      description: 'The share of the pixels at each end that may go to pure black or white.',
      default: 0.1,
      min: 0,
      max: 49,
      slider: [0, 5],
      unit: '%',
    },
    channels: {
      type: 'choice',
      label: 'Channels',
      description: 'Stretching them together keeps the colours; separately removes a colour cast.',
      choices: ['together', 'separate'],
      default: 'together',
    },
  },

  analysisReads: [],
  analyse(input, _values, { engine, signal }): Promise<Histogram> {
    const bins = 2 ** countedBits(input);
    return cumulativeHistogram(engine, computedOnce(input), { bins, visibleOnly: true, signal });
  },
  analysisBytes: ({ luma }) => 4 * luma.byteLength,

  passes(source, { clip, channels }, { analysis }) {
    const spans = [analysis.red, analysis.green, analysis.blue].map((channel) =>
      occupiedSpan(channel, clip / 100),
    );
    const whole: Span = [
      Math.min(...spans.map(([low]) => low)),
      Math.max(...spans.map(([, high]) => high)),
    ];
    const stretch = (channel: number): { black: number; gain: number } => {
      const [low, high] = (channels === 'separate' && spans[channel]) || whole;
      return high > low ? { black: low, gain: 1 / (high - low) } : { black: 0, gain: 1 };
    };
    const [red, green, blue] = [stretch(0), stretch(1), stretch(2)];
    const params = {
      black: [red.black, green.black, blue.black],
      gain: [red.gain, green.gain, blue.gain],
    } as const;
    return mapColors(computedOnce(source), { code, params });
  },
});
