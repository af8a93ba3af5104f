import code from '@shaders/lib/gradient.wgsl?raw';
import type { ColorSpace } from '../../pixels/color/color-space';
import { colorInSpace } from '../../pixels/color/css-color';
import type { Gradient } from '../../pixels/color/gradient';
import { ints, type Kernel } from '../../engine/kernel';

/** Gives a kernel `gradient_at(position)`: encoded in `space` and weighted by alpha. */
export function gradientKernel(gradient: Gradient, space: ColorSpace): Kernel {
  const stops = gradient.flatMap(({ position, color }) => {
    const [red, green, blue, alpha] = colorInSpace(color, space);
    return [position, red * alpha, green * alpha, blue * alpha, alpha];
  });
  return {
    code,
    params: { stop_count: ints(gradient.length) },
    tables: { stops: Float32Array.from(stops) },
  };
}
