import code from '@shaders/color/shadows-highlights.wgsl?raw';
import lumaCode from '@shaders/lib/luma.wgsl?raw';
import { pass } from '../../engine/picture';
import { gaussianBlur, MAX_SIGMA } from '../../imaging/passes/gaussian';
import { defineOperation } from '../declaring/operation';

const CHANGE = { type: 'number', min: -1, max: 1 } as const;

export const shadowsHighlights = defineOperation({
  name: 'shadows-highlights',
  title: 'Shadows and Highlights',
  group: 'Colour',
  summary: 'Lightens dark areas and darkens bright ones, and keeps the detail within them.',
  keywords: 'backlight fill light recover brighten',
  recolors: true,
  headroom: 'keeps',
  parameters: {
    shadows: {
      ...CHANGE,
      label: 'Shadows',
      description: 'Above 0 lightens the dark areas.',
      default: 0.5,
    },
    highlights: {
      ...CHANGE,
      label: 'Highlights',
      description: 'Below 0 darkens the bright areas.',
      default: 0,
    },
    sigma: {
      type: 'length',
      of: 'width',
      label: 'Radius',
      description: 'How far around a pixel is looked at, to tell dark areas from bright ones.',
      default: '2%',
      min: 0,
      max: MAX_SIGMA,
      unit: 'px',
    },
  },

  passes(source, { shadows, highlights, sigma }, { scale }) {
    return pass({
      kernel: [{ code, params: { shadows, highlights } }, { code: lumaCode }],
      inputs: { source, surroundings: gaussianBlur(source, sigma * scale) },
      result: 'computed',
    });
  },
});
