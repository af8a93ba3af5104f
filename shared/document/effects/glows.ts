import type { Coat } from '../../imaging/effects/coats';
import { colored, contoured, distanceTo, inverse } from '../../imaging/effects/fields';
import { rescaled, roughened, type Field } from '../../imaging/effects/fields';
import { BLEND, CHOKE, CONTOUR, NOISE, OPACITY, SHARE, SIZE, SPREAD, spreadOut } from './common';
import { defineEffect, type EffectContext, type ValuesOf } from './declaration';

/** A gradient is solid nearly to the end of the glow, and fades over this share of it. */
const GRADIENT_FADE = 1 / 32;

const LIGHT = {
  fill: { type: 'fill', label: 'Fill', default: '#ffffbe', colorsOnly: true },
  blend: { ...BLEND, default: 'screen' },
  opacity: { ...OPACITY, default: 0.75 },
  technique: {
    type: 'choice',
    label: 'Technique',
    description: 'Softer blurs the outline, and Precise keeps its corners.',
    choices: ['softer', 'precise'],
    default: 'softer',
  },
} as const;

const FADE = {
  size: SIZE,
  contour: CONTOUR,
  range: {
    ...SHARE,
    label: 'Range',
    description: 'How much of the glow fades. Less makes it stronger.',
    min: 0.01,
    default: 0.5,
  },
  noise: NOISE,
} as const;

type Glow = ValuesOf<typeof LIGHT & typeof FADE>;

/** From 1 at the shape to 0 at `size` from it. */
function haloOf(shape: Field, glow: Glow, spread: number, scale: number): Field {
  const { technique, size, range } = glow;
  if (technique === 'softer') return rescaled(spreadOut(shape, size, spread, scale), 0, range);
  const end = size * scale + 1;
  const fade = (size * scale * (1 - spread) + 1) * 2 * range;
  return rescaled(distanceTo(shape, end), end, end - fade);
}

function glowing(halo: Field, glow: Glow, { paint }: EffectContext): Omit<Coat, 'stage' | 'side'> {
  const { fill, blend, opacity, contour, noise } = glow;
  const strength = contoured(halo, contour);
  return typeof fill === 'string'
    ? { paint: paint(fill), coverage: roughened(strength, noise), blend, opacity }
    : {
        paint: colored(strength, fill),
        coverage: roughened(rescaled(halo, 0, GRADIENT_FADE), noise),
        blend,
        opacity,
      };
}

export const outerGlow = defineEffect({
  title: 'Outer Glow',
  repeats: false,
  settings: { ...LIGHT, spread: SPREAD, ...FADE },
  spill: ({ size }) => size,
  coats(values, context) {
    const halo = haloOf(context.shape, values, values.spread, context.scale);
    return [{ stage: 'behind', side: 'outside', ...glowing(halo, values, context) }];
  },
});

export const innerGlow = defineEffect({
  title: 'Inner Glow',
  repeats: false,
  settings: {
    ...LIGHT,
    source: { type: 'choice', label: 'Source', choices: ['edge', 'center'], default: 'edge' },
    choke: CHOKE,
    ...FADE,
  },
  spill: () => 0,
  coats(values, context) {
    const fromEdge = haloOf(inverse(context.shape), values, values.choke, context.scale);
    const halo = values.source === 'edge' ? fromEdge : inverse(fromEdge);
    return [{ stage: 'interior', side: 'inside', ...glowing(halo, values, context) }];
  },
});
