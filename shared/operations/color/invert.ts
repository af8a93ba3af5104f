import code from '@shaders/color/invert.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

export const invert = defineOperation({
  name: 'invert',
  title: 'Invert',
  group: 'Colour',
  summary: 'Makes a negative of the picture.',
  keywords: 'negative',
  recolors: true,
  parameters: {},

  passes(input) {
    return mapColors(input, { code });
  },
});
