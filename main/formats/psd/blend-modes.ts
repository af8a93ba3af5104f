import type { BlendMode as PsdBlendMode } from 'ag-psd';
import { LAYER_BLEND_MODES, type LayerBlendMode } from '@shared/pixels/color/blend-modes';

/** The nearest to each mode that only Photoshop has. */
const NEAREST: Partial<Record<PsdBlendMode, LayerBlendMode>> = {
  'linear burn': 'multiply',
  'darker color': 'darken',
  'lighter color': 'lighten',
  'vivid light': 'hard-light',
  'linear light': 'hard-light',
  'pin light': 'hard-light',
  'hard mix': 'hard-light',
  subtract: 'difference',
  divide: 'color-dodge',
};

export function toPsdBlend(mode: LayerBlendMode): PsdBlendMode {
  return mode === 'add' ? 'linear dodge' : (mode.replace('-', ' ') as PsdBlendMode);
}

export function fromPsdBlend(mode: PsdBlendMode): { blend: LayerBlendMode; exact: boolean } {
  const same = LAYER_BLEND_MODES.find((own) => toPsdBlend(own) === mode);
  return {
    blend: same ?? NEAREST[mode] ?? 'normal',
    exact: same !== undefined || mode === 'pass through',
  };
}
