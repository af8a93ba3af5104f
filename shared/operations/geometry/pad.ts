import { anchored } from '../../base/geometry/anchor';
import { withAspect } from '../../base/geometry/aspect';
import { cropOrPad } from '../../imaging/passes/crop-or-pad';
import { defineOperation } from '../declaring/operation';
import { ANCHOR, ASPECT, DISTANCE } from './common-parameters';
import { windowMapping } from './window-mapping';

export const pad = defineOperation({
  name: 'pad',
  title: 'Pad',
  group: 'Geometry',
  summary: 'Adds a border, and can extend it to a shape such as a square.',
  keywords: 'border margin frame extend canvas letterbox',
  headroom: 'keeps',
  parameters: {
    margin: { ...DISTANCE, of: 'width', label: 'All sides', description: 'Added on every side.' },
    left: { ...DISTANCE, of: 'width', label: 'Left', description: 'Added on the left as well.' },
    top: { ...DISTANCE, of: 'height', label: 'Top', description: 'Added at the top as well.' },
    right: { ...DISTANCE, of: 'width', label: 'Right', description: 'Added on the right as well.' },
    bottom: {
      ...DISTANCE,
      of: 'height',
      label: 'Bottom',
      description: 'Added at the bottom as well.',
    },
    aspect: {
      ...ASPECT,
      description: 'Then pads further until the picture has this shape, such as 1:1.',
    },
    anchor: { ...ANCHOR, description: 'Where the picture stands in that shape.' },
    color: {
      type: 'color',
      label: 'Colour',
      description: 'The colour of the border.',
      default: 'transparent',
    },
  },

  bounds(input, { margin, left, top, right, bottom, aspect, anchor }) {
    const bordered = {
      width: input.width + left + right + 2 * margin,
      height: input.height + top + bottom + 2 * margin,
    };
    const size = withAspect(bordered, aspect, 'around');
    const { x, y } = anchored(bordered, size, anchor);
    return { x: 0 - x - left - margin, y: 0 - y - top - margin, ...size };
  },

  mapping: windowMapping,

  passes(input, { color }, { level, full }) {
    return cropOrPad(input, full.output, level, color);
  },
});
