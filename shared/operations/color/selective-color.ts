import code from '@shaders/color/selective-color.wgsl?raw';
import { capitalised } from '../../base/strings/capitalised';
import { mapColors } from '../../imaging/passes/map-colors';
import { toHsv } from '../../pixels/color/hsv';
import { defineOperation } from '../declaring/operation';
import { SHIFT, type NumberParameter } from '../declaring/parameters';
import { HUE_RANGES, HUE_SWATCHES } from './hue-ranges';

export const SELECTIVE_RANGES = [...HUE_RANGES, 'whites', 'neutrals', 'blacks'] as const;
const INKS = { cyan: 'red', magenta: 'green', yellow: 'blue', black: 'white' } as const;
/** Below this a picked colour counts as a grey. */
const LEAST_CHROMA = 0.15;

type Name = `${(typeof SELECTIVE_RANGES)[number]}-${keyof typeof INKS}`;

const SLIDERS = SELECTIVE_RANGES.flatMap((range) =>
  Object.entries(INKS).map(([ink, opposite]): [string, NumberParameter] => [
    `${range}-${ink}`,
    {
      ...SHIFT,
      section: capitalised(range),
      label: `${capitalised(range)} ${ink}`,
      description: `Adds ${ink} to the ${range}, or below 0 takes it away.`,
      track: [opposite, '#909090', ink],
    },
  ]),
);

export const selectiveColor = defineOperation({
  name: 'selective-color',
  title: 'Selective Colour',
  group: 'Colour',
  summary: 'Changes how much of each printing ink is in nine ranges of colour, as Photoshop does.',
  keywords: 'psd color cmyk',
  recolors: true,
  parameters: {
    ...(Object.fromEntries(SLIDERS) as Record<Name, NumberParameter>),
    method: {
      type: 'choice',
      label: 'Method',
      description: 'Whether a change is a share of the ink that is there, or of all there can be.',
      choices: ['relative', 'absolute'],
      default: 'relative',
    },
  },

  pages: {
    label: 'Range',
    swatches: { ...HUE_SWATCHES, Whites: '#f4f4f4', Neutrals: '#909090', Blacks: '#101010' },
    sectionFor(color) {
      const { hue, saturation, value } = toHsv(color, { hue: 0, saturation: 0, value: 0 });
      const index =
        saturation * value < LEAST_CHROMA ? 8 - Math.round(value * 2) : Math.round(hue / 60) % 6;
      return SELECTIVE_RANGES.map(capitalised)[index];
    },
  },

  passes(input, values) {
    const inks = SELECTIVE_RANGES.flatMap((range) =>
      (['cyan', 'magenta', 'yellow'] as const).map(
        (ink) => (1 + values[`${range}-${ink}`]) * (1 + values[`${range}-black`]) - 1,
      ),
    );
    const params = { relative: values.method === 'relative' };
    return mapColors(input, { code, params, tables: { inks: Float32Array.from(inks) } });
  },
});
