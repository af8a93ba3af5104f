import code from '@shaders/color/fill.wgsl?raw';
import { colorInSpace } from '../../pixels/color/css-color';
import { mapColors } from '../../imaging/passes/map-colors';
import { overlay, solid } from '../../imaging/passes/overlay';
import { defineOperation } from '../declaring/operation';

export const fill = defineOperation({
  name: 'fill',
  title: 'Fill',
  group: 'Colour',
  summary: 'Fills the picture, its shape or its background with one colour.',
  keywords: 'solid tint overlay colorize recolor recolour',
  draws: true,
  headroom: 'keeps',
  parameters: {
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour to fill with.',
      default: 'white',
    },
    area: {
      type: 'choice',
      label: 'Area',
      description:
        'All replaces every pixel, alpha too. Shape paints what is there and keeps its alpha. Behind shows through transparency.',
      choices: ['all', 'shape', 'behind'],
      default: 'all',
    },
  },

  passes(input, { color, area }) {
    if (area === 'shape')
      return mapColors(input, { code, params: { color: colorInSpace(color, input.space) } });
    const flat = solid(color, input);
    return area === 'all' ? flat : overlay(flat, input, { x: 0, y: 0 });
  },
});
