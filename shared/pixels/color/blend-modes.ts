/** The sixteen modes of W3C Compositing and Blending, and add. */
export const LAYER_BLEND_MODES = [
  'normal',
  'multiply',
  'screen',
  'overlay',
  'darken',
  'lighten',
  'color-dodge',
  'color-burn',
  'hard-light',
  'soft-light',
  'difference',
  'exclusion',
  'hue',
  'saturation',
  'color',
  'luminosity',
  'add',
] as const;

/** Those, then more plain arithmetic. */
export const BLEND_MODES = [...LAYER_BLEND_MODES, 'subtract', 'min', 'max', 'average'] as const;

export type BlendMode = (typeof BLEND_MODES)[number];
export type LayerBlendMode = (typeof LAYER_BLEND_MODES)[number];
