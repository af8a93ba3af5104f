import type { BlendMode as PsdBlendMode } from 'ag-psd';
import { LAYER_BLEND_MODES, type LayerBlendMode } from '@shared/pixels/color/blend-modes';

export function toPsdBlend(mode: LayerBlendMode): PsdBlendMode {
  return mode === 'add' ? 'linear dodge' : (mode.replace('-', ' ') as PsdBlendMode);
}

/** A group that passes through is normal otherwise. Effects have a name of their own for subtract. */
export function fromPsdBlend(mode: string | undefined): LayerBlendMode {
  if (mode === 'subtraction') return 'subtract';
  return LAYER_BLEND_MODES.find((own) => toPsdBlend(own) === mode) ?? 'normal';
}
