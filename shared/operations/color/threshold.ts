import code from '@shaders/color/threshold.wgsl?raw';
import lumaCode from '@shaders/lib/luma.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

export const threshold = defineOperation({
  name: 'threshold',
  title: 'Threshold',
  group: 'Colour',
  summary: 'Makes every pixel either black or white.',
  keywords: 'black white binary bitmap scan',
  recolors: true,
  parameters: {
    level: {
      type: 'number',
      label: 'Level',
      description: 'Pixels with this luma or more become white.',
      default: 0.5,
      min: 0,
      max: 1,
    },
  },

  passes(input, params) {
    return mapColors(input, { code, params }, { code: lumaCode });
  },
});
