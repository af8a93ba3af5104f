import { LAYER_BLEND_MODES, type LayerBlendMode } from '@shared/pixels/color/blend-modes';

/** A mode that the standard lacks goes by Krita's name. */
const UNUSUAL_NAMES: Partial<Record<LayerBlendMode, string>> = {
  normal: 'svg:src-over',
  add: 'svg:plus',
  exclusion: 'krita:exclusion',
  dissolve: 'krita:dissolve',
  'linear-burn': 'krita:linear_burn',
  'darker-color': 'krita:darker color',
  'lighter-color': 'krita:lighter color',
  'vivid-light': 'krita:vivid_light',
  'linear-light': 'krita:linear light',
  'pin-light': 'krita:pin_light',
  'hard-mix': 'krita:hard_mix_photoshop',
  subtract: 'krita:subtract',
  divide: 'krita:divide',
};

export function toCompositeOp(mode: LayerBlendMode): string {
  return UNUSUAL_NAMES[mode] ?? `svg:${mode}`;
}

export function fromCompositeOp(name: string): LayerBlendMode | undefined {
  return LAYER_BLEND_MODES.find((mode) => name === toCompositeOp(mode) || name === `svg:${mode}`);
}
