import { gaussianBlur } from '../../imaging/passes/gaussian';
import { defineOperation } from '../declaring/operation';
import { SIGMA } from './sigma';

export const blur = defineOperation({
  name: 'blur',
  title: 'Gaussian Blur',
  group: 'Filters',
  summary: 'Softens the picture. A wide blur takes no longer than a narrow one.',
  headroom: 'keeps',
  parameters: {
    sigma: {
      ...SIGMA,
      description: 'How far each pixel spreads: the standard deviation.',
      default: 4,
      slider: [0, 100],
    },
  },

  passes(input, { sigma }, { scale }) {
    return gaussianBlur(input, sigma * scale);
  },
});
