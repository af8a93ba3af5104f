import { scaling } from '../../base/geometry/projection';
import { pick } from '../../imaging/passes/pick';
import { resample } from '../../imaging/passes/resample';
import { defineOperation } from '../declaring/operation';

export const shrink = defineOperation({
  name: 'shrink',
  title: 'Shrink',
  group: 'Geometry',
  summary: 'Makes the picture smaller by a factor.',
  keywords: 'scale reduce downscale smaller half',
  headroom: 'keeps',
  parameters: {
    factor: {
      type: 'number',
      label: 'Factor',
      description: 'Each side is divided by this and rounded down, to one pixel at least.',
      default: 2,
      min: 1,
      max: Infinity,
      slider: [1, 16],
      unit: '×',
    },
    filter: {
      type: 'choice',
      label: 'Resampling',
      description: 'Lanczos is the sharpest, box averages by area, and pick copies single pixels.',
      choices: ['lanczos', 'box', 'pick'],
      labels: { box: 'Average', pick: 'Nearest' },
      default: 'lanczos',
    },
  },

  bounds(input, { factor }) {
    const shrunk = (side: number): number => Math.max(1, Math.floor(side / factor + 1e-9));
    return { width: shrunk(input.width), height: shrunk(input.height) };
  },

  mapping(input, { factor, filter }, output) {
    // Picking steps by the factor itself, and leaves out what is over at the far edge.
    const scale = (side: 'width' | 'height'): number =>
      filter === 'pick' && factor <= input[side] ? 1 / factor : output[side] / input[side];
    return scaling(scale('width'), scale('height'));
  },

  passes(input, { factor, filter }, { size }) {
    return filter === 'pick'
      ? pick(input, size, { x: factor, y: factor })
      : resample(input, size, filter);
  },
});
