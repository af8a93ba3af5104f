import smoothCode from '@shaders/volumes/smooth-axis.wgsl?raw';
import voxelsCode from '@shaders/volumes/voxels.wgsl?raw';
import type { Vector3 } from '../../base/geometry/matrix';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { grow, translate, type Rect } from '../../base/geometry/rect';
import { gaussianRadius } from '../passes/gaussian';

export const GREY_SLICES_PER_PLANE = 4;

/** Slices laid out as one 16-bit picture, in the way that `shaders/volumes/voxels.wgsl` reads. */
export interface Volume {
  /** Width, height and the number of slices. */
  readonly extent: Vector3;
  readonly grey: boolean;
  readonly planes: Picture;
  /** The lowest and highest values in it, from 0 to 1. */
  readonly range: readonly [number, number];
}

/** Gives a kernel `voxel(at)`, if it has the volume's planes as its input `planes`. */
export function voxelKernel({ extent, grey }: Volume): Kernel {
  return { code: voxelsCode, constants: { GREY: grey }, params: { extent: ints(...extent) } };
}

function gaussianWeights(sigma: number, radius: number): Float32Array {
  const bell = Array.from({ length: 2 * radius + 1 }, (_, index) =>
    Math.exp(-(((index - radius) / sigma) ** 2) / 2),
  );
  const total = bell.reduce((sum, weight) => sum + weight);
  return Float32Array.from(bell, (weight) => weight / total);
}

function smoothAxis(volume: Volume, sigma: number, axis: number): Volume {
  if (sigma === 0) return volume;
  const radius = gaussianRadius(sigma);
  const planesAway = Math.ceil(radius / (volume.grey ? GREY_SLICES_PER_PLANE : 1));
  const needs = (rect: Rect): Rect[] =>
    axis < 2
      ? [axis === 0 ? grow(rect, radius, 0) : grow(rect, 0, radius)]
      : Array.from({ length: 2 * planesAway + 1 }, (_, index) =>
          translate(rect, 0, (index - planesAway) * volume.extent[1]),
        );
  const planes = pass({
    kernel: [
      {
        code: smoothCode,
        constants: { AXIS: axis },
        params: { radius: ints(radius) },
        tables: { weights: gaussianWeights(sigma, radius) },
      },
      voxelKernel(volume),
    ],
    inputs: { planes: { picture: volume.planes, needs, taps: 2 * radius + 1 } },
    // All of a volume is on the GPU at once, and floats would double it.
    result: 'u16',
  });
  return { ...volume, planes: withStorage(planes, 'cached') };
}

/** A Gaussian blur, with a sigma in voxels for each axis. */
export function smoothVolume(volume: Volume, sigmas: Vector3): Volume {
  return sigmas.reduce(smoothAxis, volume);
}
