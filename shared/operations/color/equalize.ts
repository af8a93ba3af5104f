import code from '@shaders/color/equalize.wgsl?raw';
import lumaCode from '@shaders/lib/luma.wgsl?raw';
import { computedOnce } from '../../engine/shared-work';
import { mapColors } from '../../imaging/passes/map-colors';
import {
  countedBits,
  cumulativeHistogram,
  type Histogram,
} from '../../imaging/statistics/histogram';
import { defineOperation } from '../declaring/operation';

const BINS = { 8: 256, 16: 4096 } as const;

/** The darkest value present goes to 0 and the brightest to 1. A single value stays as it is. */
function ranksOf(cumulative: Uint32Array): number[] {
  const darkest = cumulative.find((sum) => sum > 0) ?? 0;
  const others = (cumulative.at(-1) ?? 0) - darkest;
  return Array.from(cumulative, (sum, bin) =>
    others > 0 ? Math.max(0, sum - darkest) / others : bin / (cumulative.length - 1),
  );
}

export const equalize = defineOperation({
  name: 'equalize',
  title: 'Equalise',
  group: 'Colour',
  summary: 'Spreads the tones so that each is about as common as any other.',
  keywords: 'equalise histogram contrast',
  recolors: true,
  parameters: {
    channels: {
      type: 'choice',
      label: 'Channels',
      description: 'Luma keeps the colours; separate treats red, green and blue each by itself.',
      choices: ['luma', 'separate'],
      labels: { luma: 'Brightness' },
      default: 'luma',
    },
    strength: {
      type: 'number',
      label: 'Strength',
      description: 'From 0, no change, to 1.',
      default: 1,
      min: 0,
      max: 1,
    },
  },

  analysisReads: [],
  analyse(input, _values, { engine, signal }): Promise<Histogram> {
    const bins = BINS[countedBits(input)];
    return cumulativeHistogram(engine, computedOnce(input), { bins, visibleOnly: true, signal });
  },

  passes(source, { channels, strength }, { analysis: { red, green, blue, luma } }) {
    const separate = channels === 'separate';
    const curves = separate ? [red, green, blue] : [luma];
    const kernel = {
      code,
      constants: { SEPARATE: separate, BINS: luma.length, LEVELS: 2 ** countedBits(source) },
      params: { strength },
      tables: { ranks: Float32Array.from(curves.flatMap(ranksOf)) },
    };
    return mapColors(computedOnce(source), kernel, { code: lumaCode });
  },
});
