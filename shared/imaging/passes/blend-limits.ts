import code from '@shaders/lib/blend-limits.wgsl?raw';
import unlimitedCode from '@shaders/lib/no-blend-limits.wgsl?raw';
import type { Kernel } from '../../engine/kernel';
import {
  edgesOf,
  hasLimits,
  RANGE_CHANNELS,
  RANGE_SUBJECTS,
} from '../../pixels/color/blend-limits';
import type { BlendLimits } from '../../pixels/color/blend-limits';

/** Gives a kernel `blend_if(own, below)`, the share of a layer that shows, and `unskipped(changed, below)`. */
export function limitsKernel(limits: BlendLimits = {}): Kernel {
  if (!hasLimits(limits)) return { code: unlimitedCode };
  const edges = RANGE_SUBJECTS.flatMap((of) =>
    RANGE_CHANNELS.flatMap((channel) => edgesOf(limits, { of, channel })),
  );
  const skipped = new Set(limits.skips);
  const skips = [+skipped.has('red'), +skipped.has('green'), +skipped.has('blue')] as const;
  return { code, params: { skips }, tables: { edges: Float32Array.from(edges) } };
}
