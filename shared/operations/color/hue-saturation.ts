import code from '@shaders/color/hue-saturation.wgsl?raw';
import hueCode from '@shaders/lib/hue.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

export const hueSaturation = defineOperation({
  name: 'hue-saturation',
  title: 'Hue and Saturation',
  group: 'Colour',
  summary: 'Turns the hues, and changes saturation and lightness, in HSL.',
  keywords: 'hsl vibrance vivid saturate desaturate color',
  recolors: true,
  parameters: {
    hue: {
      type: 'number',
      label: 'Hue',
      description: 'Degrees round the colour wheel: 120 turns red to green.',
      default: 0,
      min: -36_000,
      max: 36_000,
      slider: [-180, 180],
      unit: '°',
    },
    saturation: {
      type: 'number',
      label: 'Saturation',
      description: 'Saturation is multiplied by this; 0 gives grey.',
      default: 1,
      min: 0,
      max: 100,
      slider: [0, 3],
      unit: '×',
    },
    lightness: {
      type: 'number',
      label: 'Lightness',
      description: 'Added to lightness, which runs from 0 for black to 1 for white.',
      default: 0,
      min: -1,
      max: 1,
    },
  },

  passes(input, { hue, saturation, lightness }) {
    const params = { sixths: (hue % 360) / 60, saturation, lightness };
    return mapColors(input, { code, params }, { code: hueCode });
  },
});
