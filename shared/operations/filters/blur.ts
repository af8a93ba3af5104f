import { clamp } from '../../base/geometry/rect';
import { gaussianBlur } from '../../imaging/passes/gaussian';
import { defineOperation } from '../declaring/operation';
import { SIGMA } from './sigma';

export const blur = defineOperation({
  name: 'blur',
  title: 'Gaussian Blur',
  group: 'Filters',
  summary: 'Softens the picture. A wide blur takes no longer than a narrow one.',
  keywords: 'soften smooth defocus hide redact censor anonymize anonymise',
  headroom: 'keeps',
  parameters: {
    sigma: {
      ...SIGMA,
      description: 'How far each pixel spreads: the standard deviation.',
      default: 4,
      slider: [0, 100],
    },
  },

  // As wide as a line of text that fills the area is tall, which runs its letters together.
  concealing: ({ width, height }) => ({
    sigma: clamp(Math.round(Math.min(width, height) / 2), 8, 40),
  }),

  passes(input, { sigma }, { scale }) {
    return gaussianBlur(input, sigma * scale);
  },
});
