import code from '@shaders/filters/unsharp-mask.wgsl?raw';
import { pass } from '../../engine/picture';
import { gaussianBlur } from '../../imaging/passes/gaussian';
import { defineOperation } from '../declaring/operation';
import { SIGMA } from './sigma';

export const unsharpMask = defineOperation({
  name: 'unsharp-mask',
  title: 'Unsharp Mask',
  group: 'Filters',
  summary: 'Sharpens the picture by strengthening its difference from a blurred copy.',
  keywords: 'sharpen sharpness crisp detail focus',
  headroom: 'keeps',
  parameters: {
    sigma: {
      ...SIGMA,
      description: 'The size of the details to bring out.',
      default: 1,
      slider: [0.2, 20],
    },
    amount: {
      type: 'number',
      label: 'Amount',
      description: 'How much of the difference is added.',
      default: 1,
      min: 0,
      max: 20,
      slider: [0, 5],
      unit: '×',
    },
    threshold: {
      type: 'number',
      label: 'Threshold',
      description: 'This much of each difference is ignored, which keeps noise and skin smooth.',
      default: 0,
      min: 0,
      max: 1,
      slider: [0, 0.2],
    },
  },

  passes(source, { sigma, amount, threshold }, { scale }) {
    return pass({
      kernel: { code, params: { amount, threshold } },
      inputs: { source, blurred: gaussianBlur(source, sigma * scale) },
      result: 'computed',
    });
  },
});
