import code from '@shaders/color/monochrome.wgsl?raw';
import modesCode from '@shaders/lib/blend-modes.wgsl?raw';
import { capitalised } from '../../base/strings/capitalised';
import { mapColors } from '../../imaging/passes/map-colors';
import { colorInSpace } from '../../pixels/color/css-color';
import { defineOperation } from '../declaring/operation';
import type { NumberParameter } from '../declaring/parameters';
import { HUE_RANGES } from './hue-ranges';

const USUAL = { reds: 0.4, yellows: 0.6, greens: 0.4, cyans: 0.6, blues: 0.2, magentas: 0.8 };

const SLIDERS = HUE_RANGES.map((range, index): [string, NumberParameter] => [
  range,
  {
    type: 'number',
    label: capitalised(range),
    description: `The grey that pure ${range} become, from 0 for black to 1 for white.`,
    default: USUAL[range],
    min: -2,
    max: 3,
    track: ['#181818', `hsl(${index * 60} 75% 55%)`, '#f4f4f4'],
  },
]);

export const monochrome = defineOperation({
  name: 'monochrome',
  title: 'Monochrome',
  group: 'Colour',
  summary: 'Does what Photoshop’s Black & White does: a grey for each of six colours, and a tint.',
  keywords: 'psd b&w bw mono sepia',
  recolors: true,
  parameters: {
    ...(Object.fromEntries(SLIDERS) as Record<keyof typeof USUAL, NumberParameter>),
    tinted: {
      type: 'boolean',
      label: 'Tint',
      description: 'Gives the greys a colour.',
      default: false,
    },
    tint: {
      type: 'color',
      label: 'Colour',
      description: 'The colour that the greys are given.',
      default: '#e1d3b3',
      when: { tinted: [true] },
    },
  },

  passes(input, { reds, yellows, greens, cyans, blues, magentas, tinted, tint }) {
    const [red, green, blue] = colorInSpace(tint, input.space);
    const params = {
      primaries: [reds, greens, blues],
      secondaries: [cyans, magentas, yellows],
      tint: [red, green, blue],
      tinted,
    } as const;
    return mapColors(input, { code, params }, { code: modesCode });
  },
});
