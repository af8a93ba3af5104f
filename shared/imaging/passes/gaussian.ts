import type { Picture } from '../../engine/picture';
import { clamp } from '../../base/geometry/rect';
import { convolveAxis, type Side } from './convolve-axis';
import { fromLight, toLight } from './light';
import { resampleAxis } from './resample';
import type { FilterShape } from './resample-filters';

export const MAX_SIGMA = 500;

/** A neighbour's weight is then below what 32 bits can hold. */
const NEGLIGIBLE_SIGMA = 0.1;
/** Cells beyond each edge of the coarse grid. The outermost sees only the edge pixel, so clamping stays true. */
const MARGIN = 3;
/** The variance of the cubic B-spline, in cells. */
const SPLINE_VARIANCE = 1 / 3;

export function gaussianRadius(sigma: number): number {
  return Math.ceil(4 * sigma);
}

/** Cut off at `reach`, which may fall within a tap. */
function bell(sigma: number, reach: number): number[] {
  const radius = Math.ceil(reach - 0.5);
  const weights = Array.from({ length: 2 * radius + 1 }, (_, tap) => {
    const distance = Math.abs(tap - radius);
    return Math.exp(-0.5 * (distance / sigma) ** 2) * clamp(reach + 0.5 - distance, 0, 1);
  });
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** The cubic B-spline. */
const SPLINE: FilterShape = {
  reach: 2,
  weight: (x) => (x < 1 ? 2 / 3 + x * x * (x / 2 - 1) : (2 - x) ** 3 / 6),
};

/** Coarse enough to be cheap, and fine enough for the picture's depth and the darks of its curve. */
function spacingFor(sigma: number, { depth, space: { transfer } }: Picture): number {
  const forgiving = depth === 'u8' && transfer.kind === 'parametric' && transfer.d > 0;
  const cellsPerSigma = forgiving ? 2 : 8;
  return Math.max(1, Math.floor(Math.min(sigma / cellsPerSigma, 1.5 * Math.sqrt(sigma))));
}

/** Columns first, since a sweep along rows can be fused with what follows it. */
function alongBoth(source: Picture, filter: (picture: Picture, side: Side) => Picture): Picture {
  return filter(filter(source, 'height'), 'width');
}

function convolve(source: Picture, weights: readonly number[]): Picture {
  return alongBoth(source, (picture, side) => convolveAxis(picture, side, weights));
}

/**
 * The Gaussian of the values as they are, with the edges clamped. A wide one is worked out on a
 * coarser grid, reached and left through a B-spline whose variance is taken off its own.
 */
export function gaussian(source: Picture, sigma: number): Picture {
  if (sigma < NEGLIGIBLE_SIGMA) return source;
  const reach = gaussianRadius(sigma) + 0.5;
  const spacing = spacingFor(sigma, source);
  if (spacing === 1) return convolve(source, bell(sigma, reach));

  const remaining = Math.sqrt((sigma / spacing) ** 2 - 2 * SPLINE_VARIANCE);
  const coarse = alongBoth(source, (picture, side) => {
    const length = Math.ceil(source[side] / spacing) + 2 * MARGIN;
    return resampleAxis(picture, { side, from: spacing, to: 1, length, margin: MARGIN }, SPLINE);
  });
  const blurred = convolve(coarse, bell(remaining, (reach * remaining) / sigma));
  return alongBoth(blurred, (picture, side) =>
    resampleAxis(
      picture,
      { side, from: 1, to: spacing, length: source[side], margin: MARGIN },
      SPLINE,
    ),
  );
}

/** The Gaussian in linear light, weighted by alpha. */
export function gaussianBlur(source: Picture, sigma: number): Picture {
  return sigma < NEGLIGIBLE_SIGMA ? source : fromLight(gaussian(toLight(source), sigma));
}
