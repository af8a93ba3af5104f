import maskCode from '@shaders/compose/apply-mask.wgsl?raw';
import crossfadeCode from '@shaders/compose/crossfade.wgsl?raw';
import opaqueCode from '@shaders/compose/make-opaque.wgsl?raw';
import thinCode from '@shaders/lib/thin.wgsl?raw';
import { hasLimits, type BlendLimits } from '../../pixels/color/blend-limits';
import type { BlendMode } from '../../pixels/color/blend-modes';
import { pass, type Picture } from '../../engine/picture';
import { modeKernel } from './blend';
import { limitsKernel } from './blend-limits';
import { clearHidden } from './clear-hidden';
import { solid } from './overlay';

interface Fade {
  /** A picture of the same size, whose red says how much of the source shows. */
  readonly coverage?: Picture | undefined;
  /** How much the coverage counts. */
  readonly density?: number | undefined;
  readonly opacity?: number;
  readonly mode?: BlendMode;
  readonly limits?: BlendLimits | undefined;
}

/** Hides `source` where the red of `coverage` is low. */
export function applyMask(source: Picture, coverage: Picture, density: number): Picture {
  return pass({
    kernel: [{ code: maskCode, params: { density } }, { code: thinCode }],
    inputs: { source, coverage },
    result: 'computed',
    opaque: false,
  });
}

/** What an edit hid comes out black. */
export function makeOpaque(picture: Picture): Picture {
  const source = clearHidden(picture);
  return pass({ kernel: { code: opaqueCode }, inputs: { source }, result: 'moved', opaque: true });
}

/** `source`, which is a changed `backdrop`, takes its place, transparency and all. */
export function crossfade(backdrop: Picture, source: Picture, fade: Fade): Picture {
  const { coverage, density = 1, opacity = 1, mode = 'normal', limits } = fade;
  if (!coverage && opacity === 1 && mode === 'normal' && !hasLimits(limits)) return source;
  return pass({
    kernel: [
      { code: crossfadeCode, params: { density, opacity } },
      modeKernel(mode, backdrop),
      limitsKernel(limits),
    ],
    inputs: { backdrop, source, coverage: coverage ?? solid([1, 1, 1, 1], backdrop) },
    result: 'computed',
    opaque: backdrop.opaque && source.opaque,
  });
}
