import code from '@shaders/compose/blend.wgsl?raw';
import modesCode from '@shaders/lib/blend-modes.wgsl?raw';
import chosenCode from '@shaders/lib/chosen-blend.wgsl?raw';
import sourceOverCode from '@shaders/lib/source-over.wgsl?raw';
import speckleCode from '@shaders/lib/speckle.wgsl?raw';
import type { BlendMode } from '../../pixels/color/blend-modes';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import type { Point } from '../../base/geometry/rect';
import { overlay, placedInput } from './overlay';

export function wgslName(mode: BlendMode): string {
  return mode.replace('-', '_');
}

/** Gives a kernel `chosen_blend(under, over)` and `chosen_alpha`. The other modes cost it nothing. */
export function modeKernel(mode: BlendMode, { depth }: Picture): Kernel {
  const chosen = `blend_${wgslName(mode)}`;
  return {
    code: chosenCode.replace('CHOSEN_MODE', chosen) + modesCode + speckleCode,
    constants: {
      FLOAT: depth === 'f32',
      NORMAL: mode === 'normal',
      DISSOLVE: mode === 'dissolve',
      HEADROOM: false,
    },
  };
}

interface Blending {
  readonly origin: Point;
  readonly mode: BlendMode;
  readonly opacity: number;
  readonly clipped: boolean;
}

function blendPass(
  backdrop: Picture,
  source: Picture,
  { origin, mode, opacity, clipped }: Blending,
): Picture {
  return pass({
    kernel: [
      {
        code,
        params: { origin: ints(origin.x, origin.y), opacity },
        constants: { CLIPPED: clipped },
      },
      modeKernel(mode, backdrop),
      { code: sourceOverCode },
    ],
    inputs: { backdrop, source: placedInput(source, origin) },
    changes: { ...origin, width: source.width, height: source.height },
    result: 'computed',
    opaque: backdrop.opaque,
  });
}

/** `source` at `origin`, blended with `backdrop` and composited over it. Both must be in the same space. */
export function blend(
  backdrop: Picture,
  source: Picture,
  origin: Point,
  mode: BlendMode,
  opacity = 1,
): Picture {
  if (mode === 'normal') return overlay(backdrop, source, origin, opacity);
  return blendPass(backdrop, source, { origin, mode, opacity, clipped: false });
}

/** Like `blend`, but `source` shows only where `backdrop` does. */
export const blendClipped: typeof blend = (backdrop, source, origin, mode, opacity = 1) =>
  blendPass(backdrop, source, { origin, mode, opacity, clipped: true });
