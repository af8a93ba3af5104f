import code from '@shaders/filters/vignette.wgsl?raw';
import { colorInSpace } from '../../pixels/color/css-color';
import { mapColors } from '../../imaging/passes/map-colors';
import { defineOperation } from '../declaring/operation';

const SHARE = { type: 'number', min: 0, max: 1 } as const;

export const vignette = defineOperation({
  name: 'vignette',
  title: 'Vignette',
  group: 'Filters',
  summary: 'Darkens the corners, or fades them to a colour.',
  keywords: 'edges corners darken',
  headroom: 'keeps',
  parameters: {
    amount: {
      ...SHARE,
      label: 'Amount',
      description: 'How much of the colour the corners take.',
      default: 0.6,
    },
    radius: {
      ...SHARE,
      label: 'Radius',
      description: 'Where the fade begins, from 0 at the centre to 1 at the corners.',
      default: 0.4,
    },
    softness: {
      ...SHARE,
      label: 'Softness',
      description: 'How far the fade goes on, in the same measure.',
      default: 0.6,
    },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour to fade to.',
      default: 'black',
    },
  },

  passes(input, { color, ...shape }, { scale, full }) {
    const centre = [(full.input.width * scale) / 2, (full.input.height * scale) / 2] as const;
    return mapColors(input, {
      code,
      params: { ...shape, centre, color: colorInSpace(color, input.space) },
    });
  },
});
