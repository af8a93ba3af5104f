import code from '@shaders/color/gradient-map.wgsl?raw';
import lumaCode from '@shaders/lib/luma.wgsl?raw';
import { pass } from '../../engine/picture';
import { gradientKernel, rampKernel } from '../../imaging/passes/gradient';
import { GRADIENT_METHODS } from '../../pixels/color/fill';
import { rampOf } from '../../pixels/color/ramp';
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
    photoshop: {
      type: 'boolean',
      label: 'As in Photoshop',
      description: 'Weighs the channels and joins the stops as Photoshop does.',
      default: false,
    },
    method: {
      type: 'choice',
      label: 'Method',
      description: 'Whether colours mix as their stored values, as the eye sees them, or as light.',
      choices: GRADIENT_METHODS,
      default: 'classic',
      when: { photoshop: [true] },
    },
    smoothness: {
      type: 'number',
      label: 'Smoothness',
      description: 'From 0, straight lines between the stops, to 1, a curve through them.',
      default: 1,
      min: 0,
      max: 1,
      when: { photoshop: [true] },
    },
  },

  passes(source, { gradient, mode, photoshop, method, smoothness }) {
    const over = mode === 'over';
    return pass({
      kernel: [
        { code, params: { over, photoshop } },
        { code: lumaCode },
        photoshop
          ? rampKernel({ ...rampOf(gradient), method, smoothness }, source.space)
          : gradientKernel(gradient, source.space),
      ],
      inputs: { source },
      result: 'computed',
      opaque: source.opaque && (over || gradient.every(({ color }) => color[3] === 1)),
    });
  },
});
