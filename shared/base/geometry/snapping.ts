import type { Point, Rect } from './rect';

export interface Snap {
  /** What to add to the position. */
  readonly shift: Point;
  /** The upright line and the level one that it then touches. */
  readonly lines: { readonly x: number | undefined; readonly y: number | undefined };
}

function linesOf(rect: Rect, axis: 'x' | 'y'): number[] {
  const side = axis === 'x' ? rect.width : rect.height;
  return [rect[axis], rect[axis] + side, rect[axis] + side / 2];
}

/** Brings an edge or the middle of `moving` onto the nearest one of `targets`, if that is in reach. */
export function snap(moving: Rect, targets: readonly Rect[], reach: number): Snap {
  const nearest = (axis: 'x' | 'y'): { line: number; gap: number } | undefined =>
    targets
      .flatMap((target) => linesOf(target, axis))
      .flatMap((line) => linesOf(moving, axis).map((own) => ({ line, gap: line - own })))
      .filter(({ gap }) => Math.abs(gap) <= reach)
      .sort((a, b) => Math.abs(a.gap) - Math.abs(b.gap))[0];
  const [x, y] = [nearest('x'), nearest('y')];
  return { shift: { x: x?.gap ?? 0, y: y?.gap ?? 0 }, lines: { x: x?.line, y: y?.line } };
}
