import code from '@shaders/color/posterize.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

export const posterize = defineOperation({
  name: 'posterize',
  title: 'Posterise',
  group: 'Colour',
  summary: 'Reduces each channel to a few levels.',
  keywords: 'posterize photoshop psd poster bands',
  recolors: true,
  parameters: {
    levels: {
      type: 'number',
      integer: true,
      label: 'Levels',
      description: 'How many values each channel keeps.',
      default: 4,
      min: 2,
      max: 255,
      slider: [2, 32],
    },
  },

  passes(input, { levels }) {
    const scale = input.depth === 'u8' ? 255 / 256 : 1;
    return mapColors(input, { code, params: { levels, scale } });
  },
});
