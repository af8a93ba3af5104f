import { invert, transform, type Matrix3 } from '../../base/geometry/matrix';
import { project } from '../../base/geometry/projection';
import type { Point, Rect } from '../../base/geometry/rect';

/** Where a step of one pixel across, and one down, the original source go in a picture made from it. */
export interface Axes {
  readonly across: Point;
  readonly down: Point;
}

export const SOURCE_AXES: Axes = { across: { x: 1, y: 0 }, down: { x: 0, y: 1 } };

function middleOf({ x, y, width, height }: Rect): Point {
  return { x: x + width / 2, y: y + height / 2 };
}

/** Perspective scales each part differently, so the middle of what is shown stands for the whole. */
export function movedAxes(
  input: Rect & { readonly axes?: Axes | undefined },
  mapping: Matrix3,
  output: Rect,
): Axes | undefined {
  const { axes } = input;
  if (!axes) return undefined;
  const at = project(invert(mapping), middleOf(output)) ?? middleOf(input);
  const [x, y, depth] = transform(mapping, [at.x, at.y, 1]);
  const moved = (step: Point): Point => {
    const [dx, dy, deeper] = transform(mapping, [step.x, step.y, 0]);
    return { x: (dx - (x * deeper) / depth) / depth, y: (dy - (y * deeper) / depth) / depth };
  };
  return { across: moved(axes.across), down: moved(axes.down) };
}
