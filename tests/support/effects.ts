import { createEffect } from '@shared/document/effects';
import { NO_STYLING } from '@shared/document/effects/styling';
import { CONTOURS } from '@shared/pixels/color/contour';
import { gradientThrough } from '@shared/pixels/color/fill';

export const styled = (layer, effects, more = {}) => ({
  ...layer,
  styling: { ...NO_STYLING, effects, ...more },
});

const gradient = { ...gradientThrough('#ff8000', '#0000ff'), angle: 30, style: 'radial' };

/** One of each kind and a second stroke, in the order that a PSD is read in. */
export const EVERY_EFFECT = [
  createEffect('drop-shadow', { color: '#402000', size: 4, distance: 3, spread: 0.25 }),
  createEffect('outer-glow', { fill: { ...gradientThrough('red', 'lime'), angle: 0 }, size: 4 }),
  createEffect('gradient-overlay', { gradient, opacity: 0.5, blend: 'overlay' }),
  createEffect('color-overlay', { opacity: 0.25, blend: 'subtract' }),
  createEffect('satin', { size: 3, distance: 2, contour: CONTOURS.linear }),
  createEffect('inner-glow', { size: 3, technique: 'precise', source: 'center', opacity: 0.25 }),
  createEffect('inner-shadow', { size: 2, distance: 2, noise: 0.25, enabled: false }),
  createEffect('stroke', { size: 1, position: 'inside', fill: gradient }),
  createEffect('stroke', { size: 2, fill: '#ffffff', opacity: 0.5 }),
  createEffect('bevel', { size: 3, style: 'emboss', technique: 'chisel-hard' }),
];
