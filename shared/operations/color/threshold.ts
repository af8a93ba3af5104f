import code from '@shaders/color/threshold.wgsl?raw';
import lumaCode from '@shaders/lib/luma.wgsl?raw';
import { mapColors } from '../../imaging/passes/map-colors';
import { adaptiveThreshold } from '../../imaging/scans/adaptive-threshold';
import { defineOperation } from '../declaring/operation';

export const threshold = defineOperation({
  name: 'threshold',
  title: 'Threshold',
  group: 'Colour',
  summary: 'Makes every pixel either black or white.',
  keywords: 'black white binary bitmap scan document adaptive',
  recolors: ({ method }) => method !== 'adaptive',
  parameters: {
    method: {
      type: 'choice',
      label: 'Method',
      description:
        'Fixed has one level for the whole picture. Adaptive follows the paper and the ink of a shaded or faded page.',
      choices: ['fixed', 'adaptive'],
      default: 'fixed',
    },
    level: {
      type: 'number',
      label: 'Level',
      description:
        'Pixels with this luma or more become white. When adaptive, 0 is the ink nearby and 1 is the paper.',
      default: 0.5,
      min: 0,
      max: 1,
    },
    radius: {
      type: 'length',
      of: 'width',
      label: 'Radius',
      description: 'How far away the paper is looked for. A wider grey area counts as shade.',
      default: '4%',
      min: 1,
      max: 4000,
      slider: [4, 400],
      unit: 'px',
      when: { method: ['adaptive'] },
    },
  },

  passes(input, { method, level, radius }, { scale }) {
    if (method === 'adaptive') return adaptiveThreshold(input, level, radius * scale);
    return mapColors(input, { code, params: { level } }, { code: lumaCode });
  },
});
