import type { Size } from '../../base/geometry/rect';

/** What a pixel outside the hole is. One inside it has its depth, from 1. The shader has the same numbers. */
const SOURCE = 0;
const KNOWN = -1;
const TARGET = -2;
export const EMPTY = -3;
export const PATCH_RADIUS = 3;

/** Which patches are to be matched, and which they may be matched with. */
export interface HoleMap extends Size {
  readonly places: Int32Array;
  readonly targets: readonly number[];
  readonly sources: readonly number[];
  readonly deepest: number;
}

/** For each pixel, the king's moves to the nearest one that `isStart`. */
function stepsFrom({ width, height }: Size, isStart: (index: number) => boolean): Int32Array {
  const far = width + height;
  const steps = Int32Array.from({ length: width * height }, (_, index) =>
    isStart(index) ? 0 : far,
  );
  for (const way of [1, -1]) {
    for (let count = 0; count < steps.length; count++) {
      const index = way > 0 ? count : steps.length - 1 - count;
      const column = count % width;
      const behind = index - way * width;
      const least = Math.min(
        column > 0
          ? Math.min(steps[index - way] ?? far, count >= width ? (steps[behind - way] ?? far) : far)
          : far,
        count >= width ? (steps[behind] ?? far) : far,
        count >= width && column < width - 1 ? (steps[behind + way] ?? far) : far,
      );
      steps[index] = Math.min(steps[index] ?? far, least + 1);
    }
  }
  return steps;
}

/** `kinds` is positive in the hole, `EMPTY` where there is no picture, and 0 elsewhere. */
export function holeMap({ width, height }: Size, kinds: Int32Array): HoleMap {
  const size = { width, height };
  const depths = stepsFrom(size, (index) => kinds[index] === 0);
  const toHole = stepsFrom(size, (index) => (kinds[index] ?? 0) > 0);
  const room = stepsFrom(size, (index) => kinds[index] !== 0);
  const [targets, sources]: [number[], number[]] = [[], []];
  let deepest = 0;
  const places = kinds.map((kind, index) => {
    if (kind === EMPTY) return EMPTY;
    if ((toHole[index] ?? 0) <= PATCH_RADIUS) {
      targets.push(index);
      deepest = Math.max(deepest, depths[index] ?? 0);
      return depths[index] || TARGET;
    }
    const [x, y] = [index % width, Math.floor(index / width)];
    const clear = Math.min(room[index] ?? 0, x + 1, y + 1, width - x, height - y);
    if (clear <= PATCH_RADIUS) return KNOWN;
    sources.push(index);
    return SOURCE;
  });
  return { ...size, places, targets, sources, deepest };
}

/** A pixel is known only if all four of its own are. */
export function halvedMap({ width, height, places }: HoleMap): HoleMap {
  const size = { width: Math.ceil(width / 2), height: Math.ceil(height / 2) };
  const kinds = new Int32Array(size.width * size.height);
  places.forEach((place, index) => {
    const at = (Math.floor(index / width) >> 1) * size.width + ((index % width) >> 1);
    if (place > 0) kinds[at] = 1;
    else if (place === EMPTY && kinds[at] === 0) kinds[at] = EMPTY;
  });
  return holeMap(size, kinds);
}
