import code from '@shaders/lib/gradient.wgsl?raw';
import type { ColorSpace } from '../../pixels/color/color-space';
import { colorInSpace } from '../../pixels/color/css-color';
import type { Gradient } from '../../pixels/color/gradient';
import type { Ramp } from '../../pixels/color/fill';
import { sampleRamp } from '../../pixels/color/ramp';
import { ints, type Kernel } from '../../engine/kernel';

/** Gives a kernel `gradient_at(position)`: encoded in `space` and weighted by alpha. */
export function gradientKernel(gradient: Gradient, space: ColorSpace): Kernel {
  return stopsKernel(gradient.map((stop) => ({ ...stop, color: colorInSpace(stop.color, space) })));
}

/** Like `gradientKernel`. */
export function rampKernel(ramp: Ramp, space: ColorSpace): Kernel {
  return stopsKernel(sampleRamp(ramp, space));
}

function stopsKernel(gradient: Gradient): Kernel {
  const stops = gradient.flatMap(({ position, color: [red, green, blue, alpha] }) => {
    return [position, red * alpha, green * alpha, blue * alpha, alpha];
  });
  return {
    code,
    params: { stop_count: ints(gradient.length) },
    tables: { stops: Float32Array.from(stops) },
  };
}
