import type { Coat } from '../../imaging/effects/coats';
import { inverse, widened } from '../../imaging/effects/fields';
import { BLEND, OPACITY, SIZE } from './common';
import { defineEffect } from './declaration';

/** How much of the stroke lies outside the edge. */
const OUTWARD = { outside: 1, center: 0.5, inside: 0 };

export const stroke = defineEffect({
  title: 'Stroke',
  repeats: true,
  settings: {
    size: { ...SIZE, default: 3, slider: [0, 50] },
    position: {
      type: 'choice',
      label: 'Position',
      choices: ['outside', 'center', 'inside'],
      default: 'outside',
    },
    blend: BLEND,
    opacity: OPACITY,
    fill: { type: 'fill', label: 'Fill', default: '#000000' },
    pattern: {
      type: 'pattern',
      label: 'Pattern',
      description: 'It takes the place of the fill.',
      default: null,
    },
    overprint: {
      type: 'switch',
      label: 'Overprint',
      description: 'It blends with the layer, instead of with what is below the layer.',
      default: false,
    },
  },
  spill: ({ size, position }) => size * OUTWARD[position],
  coats(
    { size, position, blend, opacity, fill, pattern, overprint },
    { shape, scale, paint, tile },
  ) {
    const outward = size * OUTWARD[position];
    const colors = pattern ? tile(pattern) : paint(fill, outward);
    const common = { stage: 'above', paint: colors, blend, opacity } as const;
    const coats: Coat[] = [];
    if (outward > 0) {
      coats.push({ ...common, side: 'outside', coverage: widened(shape, outward * scale) });
    }
    if (outward < size) {
      const coverage = widened(inverse(shape), (size - outward) * scale);
      coats.push({ ...common, side: 'inside', coverage, knocksOut: !overprint });
    }
    return coats;
  },
});
