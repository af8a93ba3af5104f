import code from '@shaders/color/grayscale.wgsl?raw';
import lumaCode from '@shaders/lib/luma.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

export const grayscale = defineOperation({
  name: 'grayscale',
  title: 'Greyscale',
  group: 'Colour',
  summary: 'Replaces each colour with the grey of its Rec. 709 luma.',
  keywords: 'greyscale black white b&w monochrome desaturate',
  recolors: true,
  headroom: 'keeps',
  parameters: {},

  passes(input) {
    return mapColors(input, { code }, { code: lumaCode });
  },
});
