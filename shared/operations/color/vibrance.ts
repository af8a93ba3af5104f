import code from '@shaders/color/vibrance.wgsl?raw';
import hueCode from '@shaders/lib/hue.wgsl?raw';
import { transferKernel } from '../../imaging/passes/light';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';
import { SHIFT } from '../declaring/parameters';

export const vibrance = defineOperation({
  name: 'vibrance',
  title: 'Vibrance',
  group: 'Colour',
  summary: 'Strengthens dull colours more than vivid ones and spares skin, as Photoshop does.',
  keywords: 'psd saturation color vivid',
  recolors: true,
  parameters: {
    vibrance: { ...SHIFT, label: 'Vibrance', description: 'Changes the dull colours most.' },
    saturation: {
      ...SHIFT,
      label: 'Saturation',
      description: 'Changes all colours alike. At −1 they are grey.',
    },
  },

  passes(input, params) {
    const curve = transferKernel(input.space, input.depth);
    return mapColors(input, { code, params }, { code: hueCode }, curve);
  },
});
