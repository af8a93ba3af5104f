import { contoured, inverse, roughened, shifted } from '../../imaging/effects/fields';
import { ANGLE, BLEND, castBy, CHOKE, COLOR, CONTOUR, DISTANCE } from './common';
import { NOISE, OPACITY, SIZE, SPREAD, spreadOut } from './common';
import { defineEffect } from './declaration';

const CAST = {
  color: COLOR,
  blend: { ...BLEND, default: 'multiply' },
  opacity: { ...OPACITY, default: 0.5 },
  angle: ANGLE,
  distance: { ...DISTANCE, default: 6 },
} as const;

export const dropShadow = defineEffect({
  title: 'Drop Shadow',
  repeats: true,
  settings: {
    ...CAST,
    spread: SPREAD,
    size: SIZE,
    contour: CONTOUR,
    noise: NOISE,
    knockedOut: {
      type: 'switch',
      label: 'Layer knocks it out',
      description: 'The shadow does not show through the layer when its fill is faint.',
      default: true,
    },
  },
  spill: ({ size, distance }) => size + distance,
  coats(values, { shape, scale, paint }) {
    const { color, blend, opacity, size, spread, contour, noise, knockedOut } = values;
    const cast = shifted(spreadOut(shape, size, spread, scale), castBy(values, scale));
    const coverage = roughened(contoured(cast, contour), noise);
    const side = knockedOut ? 'outside' : 'both';
    return [{ stage: 'behind', side, paint: paint(color), coverage, blend, opacity }];
  },
});

export const innerShadow = defineEffect({
  title: 'Inner Shadow',
  repeats: true,
  settings: { ...CAST, choke: CHOKE, size: SIZE, contour: CONTOUR, noise: NOISE },
  spill: () => 0,
  reach: ({ size }) => size,
  coats(values, { shape, scale, paint }) {
    const { color, blend, opacity, size, choke, contour, noise } = values;
    const cast = shifted(spreadOut(inverse(shape), size, choke, scale), castBy(values, scale));
    const coverage = roughened(contoured(cast, contour), noise);
    return [{ stage: 'above', side: 'inside', paint: paint(color), coverage, blend, opacity }];
  },
});
