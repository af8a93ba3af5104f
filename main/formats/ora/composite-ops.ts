import { LAYER_BLEND_MODES, type LayerBlendMode } from '@shared/pixels/color/blend-modes';

/** The standard has no exclusion, so it goes by Krita's name. */
const UNUSUAL_NAMES: Partial<Record<LayerBlendMode, string>> = {
  normal: 'svg:src-over',
  add: 'svg:plus',
  exclusion: 'krita:exclusion',
};

export function toCompositeOp(mode: LayerBlendMode): string {
  return UNUSUAL_NAMES[mode] ?? `svg:${mode}`;
}

export function fromCompositeOp(name: string): LayerBlendMode | undefined {
  return LAYER_BLEND_MODES.find((mode) => name === toCompositeOp(mode) || name === `svg:${mode}`);
}
