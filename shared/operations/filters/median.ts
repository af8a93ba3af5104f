import code from '@shaders/filters/median.wgsl?raw';
import { ints } from '../../engine/kernel';
import { pass } from '../../engine/picture';
import { grow } from '../../base/geometry/rect';
import { medianNetwork } from '../../imaging/passes/median-network';
import { defineOperation } from '../declaring/operation';

/** About how often the search goes over its square. */
const ROUNDS = 8;
/** A network grows with the fourth power of its radius, and so does the time to compile it. */
const LARGEST_NETWORK_RADIUS = 2;

export const median = defineOperation({
  name: 'median',
  title: 'Median',
  group: 'Filters',
  summary: 'Removes specks and noise, and keeps edges sharp.',
  keywords: 'noise despeckle dust scratches',
  headroom: 'keeps',
  parameters: {
    radius: {
      type: 'number',
      integer: true,
      label: 'Radius',
      description: 'Each channel takes the middle value of a square that reaches this far.',
      default: 1,
      min: 1,
      max: 16,
      slider: [1, 8],
      unit: 'px',
    },
  },

  passes(picture, values, { scale }) {
    const radius = Math.round(values.radius * scale);
    if (radius === 0) return picture;
    const small = radius <= LARGEST_NETWORK_RADIUS && picture.opaque;
    const taps = (2 * radius + 1) ** 2 * (small ? 1 : ROUNDS);
    return pass({
      kernel: small ? { code: medianNetwork(radius) } : { code, params: { radius: ints(radius) } },
      inputs: { source: { picture, needs: (rect) => [grow(rect, radius)], taps } },
      result: 'moved',
    });
  },
});
