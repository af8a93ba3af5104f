import code from '@shaders/filters/convolve-axis.wgsl?raw';
import { ints } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import { grow, type Rect } from '../../base/geometry/rect';

export type Side = 'width' | 'height';

/** Filters the values as they are, along one side, with the edges clamped. `weights` is symmetric. */
export function convolveAxis(source: Picture, side: Side, weights: readonly number[]): Picture {
  const radius = weights.length >> 1;
  const horizontal = side === 'width';
  const needs = (rect: Rect): Rect[] => [
    horizontal ? grow(rect, radius, 0) : grow(rect, 0, radius),
  ];
  return pass({
    kernel: {
      code,
      constants: { HORIZONTAL: horizontal },
      params: { radius: ints(radius) },
      tables: { weights: Float32Array.from(weights.slice(radius)) },
    },
    inputs: { source: { picture: source, needs, taps: weights.length } },
    result: 'intermediate',
  });
}
