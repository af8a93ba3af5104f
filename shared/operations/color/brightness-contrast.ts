import code from '@shaders/color/brightness-contrast.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

export const brightnessContrast = defineOperation({
  name: 'brightness-contrast',
  title: 'Brightness and Contrast',
  group: 'Colour',
  summary: 'Makes the picture lighter or darker, and its tones further apart or closer.',
  keywords: 'brighten lighten darken brighter darker',
  recolors: true,
  parameters: {
    brightness: {
      type: 'number',
      label: 'Brightness',
      description: 'Added to every channel, after the contrast.',
      default: 0,
      min: -1,
      max: 1,
      slider: [-0.5, 0.5],
    },
    contrast: {
      type: 'number',
      label: 'Contrast',
      description: 'The distance from middle grey is multiplied by this.',
      default: 1,
      min: 0,
      max: 100,
      slider: [0, 3],
      unit: '×',
    },
  },

  passes(input, params) {
    return mapColors(input, { code, params });
  },
});
