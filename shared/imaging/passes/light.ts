import fromLightCode from '@shaders/passes/from-light.wgsl?raw';
import lightCode from '@shaders/lib/light.wgsl?raw';
import parametricCode from '@shaders/lib/transfer-parametric.wgsl?raw';
import sampledCode from '@shaders/lib/transfer-sampled.wgsl?raw';
import srgbCode from '@shaders/lib/transfer-srgb.wgsl?raw';
import toLightCode from '@shaders/passes/to-light.wgsl?raw';
import {
  SRGB_TRANSFER,
  type ColorSpace,
  type SampledTransfer,
} from '../../pixels/color/color-space';
import { toLinear } from '../../pixels/color/transfer';
import { clamp } from '../../base/geometry/rect';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import type { SampleFormat } from '../../pixels/pixels';
import { clearHidden } from './clear-hidden';

/** Profiles repeat values in the shadows; a curve has to rise all the way to be inverted. */
function risingSamples({ channels }: SampledTransfer): Float32Array {
  return Float32Array.from(
    channels.flatMap((samples) => {
      let previous = -Infinity;
      return samples.map((value) => (previous = Math.max(value, previous * (1 + 1e-6) + 1e-9)));
    }),
  );
}

/** Samples end at white. Beyond it the curve goes on as the power that fits its middle. */
function powerBeyondWhite(transfer: SampledTransfer): number {
  const power = Math.log2(toLinear(transfer, 1, 1) / toLinear(transfer, 0.5, 1));
  return clamp(power || 1, 1, 3);
}

/**
 * Gives a kernel `to_linear(rgb)` and `to_encoded(rgb)` for a space's curve. They go beyond white
 * only at depth `f32`, and for a picture's headroom.
 */
export function transferKernel({ transfer }: ColorSpace, depth: SampleFormat = 'f32'): Kernel {
  if (transfer.kind === 'sampled') {
    return {
      code: sampledCode,
      constants: { HEADROOM: false, FLOAT_CURVE: depth === 'f32' },
      params: {
        curve_length: ints(transfer.channels[0].length),
        curve_power: powerBeyondWhite(transfer),
      },
      tables: { curve_samples: risingSamples(transfer) },
    };
  }
  const { g, a, b, c, d, e, f } = transfer;
  const isSrgb = (['g', 'a', 'b', 'c', 'd', 'e', 'f'] as const).every(
    (name) => transfer[name] === SRGB_TRANSFER[name],
  );
  if (isSrgb && depth !== 'f32') return { code: srgbCode, constants: { HEADROOM: false } };
  return {
    code: parametricCode,
    params: { curve_power: [g, a, b, e], curve_toe: [c, d, f, c * d + f] },
  };
}

/** Gives a kernel `to_light(color)`, for pixels of `picture`, and `from_light(light)`. */
export function lightKernels({ space, depth }: Picture): Kernel[] {
  return [transferKernel(space, depth), { code: lightCode }];
}

/** Linear and weighted by alpha, ready to be averaged. */
export function toLight(picture: Picture): Picture {
  // Transparent pixels keep a trace of weight, which a float file would show.
  const source = clearHidden(picture, 'f32');
  const kernel = [{ code: toLightCode }, ...lightKernels(source)];
  return pass({ kernel, inputs: { source }, result: 'intermediate' });
}

export function fromLight(source: Picture): Picture {
  const kernel = [{ code: fromLightCode }, ...lightKernels(source)];
  return pass({ kernel, inputs: { source }, result: 'computed' });
}
