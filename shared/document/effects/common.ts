import type { Point } from '../../base/geometry/rect';
import { softened, widened, type Field } from '../../imaging/effects/fields';
import { CONTOURS } from '../../pixels/color/contour';

/** Four times Photoshop's limit, so that effects survive an enlargement of the image. */
const MAX_SIZE = 1000;

export const SHARE = { type: 'share', min: 0, max: 1, default: 0 } as const;
export const BLEND = { type: 'blend', label: 'Blend mode', default: 'normal' } as const;
export const OPACITY = { ...SHARE, label: 'Opacity', default: 1 } as const;
export const NOISE = { ...SHARE, label: 'Noise' } as const;
export const COLOR = { type: 'color', label: 'Colour', default: '#000000' } as const;

export const SIZE = {
  type: 'length',
  label: 'Size',
  default: 10,
  min: 0,
  max: MAX_SIZE,
  slider: [0, 150],
} as const;

export const DISTANCE = { ...SIZE, label: 'Distance', max: 4 * MAX_SIZE } as const;

export const ANGLE = {
  type: 'angle',
  label: 'Angle',
  description: 'Where the light comes from. At 90° it is above.',
  default: 120,
  min: -360,
  max: 360,
  slider: [-180, 180],
} as const;

export const SPREAD = {
  ...SHARE,
  label: 'Spread',
  description: 'How much of the size is solid, before the fade begins.',
} as const;

export const CHOKE = { ...SPREAD, label: 'Choke' } as const;

export const CONTOUR = {
  type: 'contour',
  label: 'Contour',
  description: 'The shape of the fade.',
  default: CONTOURS.linear,
} as const;

/** Where a shadow falls: at full size, a whole number of pixels away from the light. */
export function castBy(
  { angle, distance }: { angle: number; distance: number },
  scale: number,
): Point {
  const radians = (angle * Math.PI) / 180;
  return {
    x: Math.round(-Math.cos(radians) * distance) * scale,
    y: Math.round(Math.sin(radians) * distance) * scale,
  };
}

/** The shape, widened by `spread` of `size` and blurred by the rest. */
export function spreadOut(shape: Field, size: number, spread: number, scale: number): Field {
  const solid = Math.round(size * spread);
  return softened(widened(shape, solid * scale), (size - solid) * scale);
}
