/** Photoshop's 27, in its order. Those that W3C Compositing and Blending has follow that. */
export const LAYER_BLEND_MODES = [
  'normal',
  'dissolve',
  'darken',
  'multiply',
  'color-burn',
  'linear-burn',
  'darker-color',
  'lighten',
  'screen',
  'color-dodge',
  'add',
  'lighter-color',
  'overlay',
  'soft-light',
  'hard-light',
  'vivid-light',
  'linear-light',
  'pin-light',
  'hard-mix',
  'difference',
  'exclusion',
  'subtract',
  'divide',
  'hue',
  'saturation',
  'color',
  'luminosity',
] as const;

/** Those, then more plain arithmetic. */
export const BLEND_MODES = [...LAYER_BLEND_MODES, 'min', 'max', 'average'] as const;

export type BlendMode = (typeof BLEND_MODES)[number];
export type LayerBlendMode = (typeof LAYER_BLEND_MODES)[number];
