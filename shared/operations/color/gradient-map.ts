import code from '@shaders/color/gradient-map.wgsl?raw';
import lumaCode from '@shaders/lib/luma.wgsl?raw';
import { pass } from '../../engine/picture';
import { gradientKernel } from '../../imaging/passes/gradient';
import { defineOperation } from '../declaring/operation';

export const gradientMap = defineOperation({
  name: 'gradient-map',
  title: 'Gradient Map',
  group: 'Colour',
  summary: 'Colours each pixel by its luma, from a gradient with colour and opacity stops.',
  keywords: 'duotone sepia tint false color',
  recolors: true,
  parameters: {
    gradient: {
      type: 'gradient',
      label: 'Gradient',
      description: 'Black takes the colour on the left, and white the one on the right.',
      default: '#1b1464/#e8505b/#fff3b0',
    },
    mode: {
      type: 'choice',
      label: 'Mode',
      description:
        'Where the gradient is not opaque, replace makes the picture transparent, and over lets it show through.',
      choices: ['replace', 'over'],
      default: 'replace',
    },
  },

  passes(source, { gradient, mode }) {
    const over = mode === 'over';
    return pass({
      kernel: [
        { code, params: { over } },
        { code: lumaCode },
        gradientKernel(gradient, source.space),
      ],
      inputs: { source },
      result: 'computed',
      opaque: source.opaque && (over || gradient.every(({ color }) => color[3] === 1)),
    });
  },
});
