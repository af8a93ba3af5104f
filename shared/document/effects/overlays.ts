import { contoured, inverse, mixed, shifted, softened } from '../../imaging/effects/fields';
import { CONTOURS } from '../../pixels/color/contour';
import { gradientThrough } from '../../pixels/color/fill';
import { ANGLE, BLEND, castBy, COLOR, CONTOUR, DISTANCE, OPACITY, SIZE } from './common';
import { defineEffect } from './declaration';

const FACE = { stage: 'interior', side: 'inside' } as const;

export const colorOverlay = defineEffect({
  title: 'Colour Overlay',
  repeats: true,
  settings: { color: { ...COLOR, default: '#e5484d' }, blend: BLEND, opacity: OPACITY },
  spill: () => 0,
  coats: ({ color, blend, opacity }, { paint }) => [
    { ...FACE, paint: paint(color), blend, opacity },
  ],
});

export const gradientOverlay = defineEffect({
  title: 'Gradient Overlay',
  repeats: true,
  settings: {
    blend: BLEND,
    opacity: OPACITY,
    gradient: { type: 'gradient', label: 'Gradient', default: gradientThrough('black', 'white') },
  },
  spill: () => 0,
  coats: ({ gradient, blend, opacity }, { paint }) => [
    { ...FACE, paint: paint(gradient), blend, opacity },
  ],
});

export const patternOverlay = defineEffect({
  title: 'Pattern Overlay',
  repeats: false,
  settings: {
    pattern: { type: 'pattern', label: 'Pattern', default: null },
    blend: BLEND,
    opacity: OPACITY,
  },
  spill: () => 0,
  coats: ({ pattern, blend, opacity }, { tile }) =>
    pattern ? [{ ...FACE, paint: tile(pattern), blend, opacity }] : [],
});

/** The difference between two blurred copies of the shape, which are moved apart. */
export const satin = defineEffect({
  title: 'Satin',
  repeats: false,
  settings: {
    color: COLOR,
    blend: { ...BLEND, default: 'multiply' },
    opacity: { ...OPACITY, default: 0.5 },
    angle: { ...ANGLE, description: 'The line along which the sheen runs.', default: 19 },
    distance: DISTANCE,
    size: { ...SIZE, default: 14 },
    contour: { ...CONTOUR, default: CONTOURS.gaussian },
    invert: { type: 'switch', label: 'Invert', default: true },
  },
  spill: () => 0,
  reach: ({ size }) => size,
  coats(values, { shape, scale, paint }) {
    const { color, blend, opacity, size, contour, invert } = values;
    const soft = contoured(softened(shape, size * scale), contour);
    const [one, other] = [castBy(values, scale), castBy(values, -scale)];
    const sheen = mixed(shifted(soft, one), shifted(soft, other), [1, -1, 0]);
    const coverage = invert ? inverse(sheen) : sheen;
    return [{ ...FACE, paint: paint(color), coverage, blend, opacity }];
  },
});
