import type { Sharp } from 'sharp';
import { rectOf, type Size } from '@shared/base/geometry/rect';
import type { Resolution } from '@shared/files/formats/image-info';
import type { Turning } from '@shared/imaging/jpeg/scan';
import { allocatePixels } from '@shared/pixels/pixels';
import { memoryRaster, type Raster } from './raster';

/** For each EXIF orientation from 1: whether to mirror, and how far then to turn clockwise. */
const CORRECTIONS = [
  [false, 0],
  [true, 0],
  [false, 180],
  [true, 180],
  [true, 270],
  [false, 90],
  [true, 90],
  [false, 270],
] as const;

function isSideways(orientation: number): boolean {
  return orientation >= 5;
}

export function uprightSize({ width, height }: Size, orientation: number): Size {
  return isSideways(orientation) ? { width: height, height: width } : { width, height };
}

export function uprightResolution(
  resolution: Resolution | undefined,
  orientation: number,
): Resolution | undefined {
  return resolution && isSideways(orientation) ? { x: resolution.y, y: resolution.x } : resolution;
}

export function turnUpright(image: Sharp, orientation: number): Sharp {
  const [mirror, angle] = CORRECTIONS[orientation - 1] ?? CORRECTIONS[0];
  return angle === 0 ? image.flop(mirror) : image.flop(mirror).rotate(angle);
}

export function turningOf(orientation: number): Turning {
  const [mirror, angle] = CORRECTIONS[orientation - 1] ?? CORRECTIONS[0];
  return {
    reverseX: mirror !== (angle === 180 || angle === 270),
    reverseY: angle === 90 || angle === 180,
    sideways: isSideways(orientation),
  };
}

/** For the rare turned picture that libvips did not decode. It takes over the raster. */
export async function turnRaster(stored: Raster, orientation: number): Promise<Raster> {
  if (orientation === 1) return stored;
  const { width, height, format, data } = await stored
    .read({ rect: rectOf(stored), frame: 0, step: 1 })
    .finally(() => stored.close());
  const upright = allocatePixels(uprightSize(stored, orientation), format);
  const { reverseX, reverseY, sideways } = turningOf(orientation);
  const [strideX, strideY] = sideways ? [height, 1] : [1, width];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const to =
        (reverseX ? width - 1 - x : x) * strideX + (reverseY ? height - 1 - y : y) * strideY;
      upright.data.set(data.subarray((y * width + x) * 4, (y * width + x + 1) * 4), to * 4);
    }
  }
  return memoryRaster({ ...upright, frames: 1 }, upright.data);
}
