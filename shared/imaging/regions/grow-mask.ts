import code from '@shaders/regions/extreme-of.wgsl?raw';
import { grow } from '../../base/geometry/rect';
import { ints } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';

type Offset = readonly [x: number, y: number];

/** Up to this radius every pixel of the disc is read. */
const SMALL_RADIUS = 5;

function either(reach: number): number[] {
  return Array.from({ length: 2 * reach + 1 }, (_, index) => index - reach);
}

/** So many steps each way. */
export function lineOf(steps: number, [x, y]: Offset): Offset[] {
  return either(steps).map((step) => [x * step, y * step]);
}

/** Sets of offsets that add up to a disc. A large one is a polygon of 16 sides, made of 8 lines. */
function sumsToDisc(radius: number): Offset[][] {
  if (radius <= SMALL_RADIUS) {
    const square = either(radius).flatMap((y) => either(radius).map((x): Offset => [x, y]));
    return [square.filter(([x, y]) => Math.hypot(x, y) <= radius + 0.25)];
  }
  // These make it as wide as the disc, both straight across and corner to corner.
  const slanted = Math.floor(0.089 * radius + 0.25);
  const diagonal = Math.round(radius * (1 - Math.SQRT1_2) - 2 * slanted);
  const straight = radius - 2 * diagonal - 6 * slanted;
  const lines = (steps: number, ...directions: Offset[]): Offset[][] =>
    steps > 0 ? directions.map((direction) => lineOf(steps, direction)) : [];
  return [
    ...lines(straight, [1, 0], [0, 1]),
    ...lines(diagonal, [1, 1], [1, -1]),
    ...lines(slanted, [2, 1], [1, 2], [2, -1], [1, -2]),
  ];
}

/** The highest red at the offsets, which are symmetric, or with a sign of -1 the lowest. */
export function extremeOf(picture: Picture, offsets: readonly Offset[], sign: number): Picture {
  const reach = (axis: 0 | 1): number => Math.max(...offsets.map((offset) => offset[axis]));
  const [across, down] = [reach(0), reach(1)];
  return pass({
    kernel: {
      code,
      params: { sign, count: ints(2 * offsets.length) },
      tables: { offsets: Int32Array.from(offsets.flat()) },
    },
    inputs: {
      mask: { picture, needs: (rect) => [grow(rect, across, down)], taps: offsets.length },
    },
    result: 'moved',
  });
}

/** Each pixel takes the mask's highest value within a distance, or if that is negative its lowest. */
export function grownMask(mask: Picture, distance: number): Picture {
  const radius = Math.round(Math.abs(distance));
  if (radius === 0) return mask;
  return sumsToDisc(radius).reduce(
    (picture, offsets) => extremeOf(picture, offsets, Math.sign(distance)),
    mask,
  );
}
