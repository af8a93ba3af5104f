import { clampToEdges, grow, type Rect } from '../../base/geometry/rect';
import type { Input, Picture } from '../../engine/picture';

/** A coarse grid that is read between its cells, each of which covers `side` pixels of the output. */
export function cellsInput(cells: Picture, side: number): Input {
  const needs = ({ x, y, width, height }: Rect): Rect[] => {
    const covered = { x: x / side, y: y / side, width: width / side, height: height / side };
    return [clampToEdges(grow(covered, 1), cells)];
  };
  return { picture: cells, needs, taps: 4 };
}
