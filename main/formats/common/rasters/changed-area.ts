import { fromEdges, type Rect } from '@shared/base/geometry/rect';

/** The rectangle around the pixels that pass a test, which is given their place in reading order. */
export function areaWhere(
  width: number,
  height: number,
  test: (at: number) => boolean,
): Rect | undefined {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (!test(at)) continue;
      [left, right] = [Math.min(left, x), Math.max(right, x + 1)];
      [top, bottom] = [Math.min(top, y), y + 1];
    }
  }
  return right === 0 ? undefined : fromEdges(left, top, right, bottom);
}
