import { translate, type Point, type Rect } from './rect';
import { equalGaps, shiftToEqualGaps, type Gap } from './spacing';

export interface Snap {
  /** What to add to the position. */
  readonly shift: Point;
  /** The upright line and the level one that it then touches. */
  readonly lines: { readonly x: number | undefined; readonly y: number | undefined };
  /** The gaps that are then equal. */
  readonly gaps: readonly Gap[];
}

interface Aids {
  readonly guides?: readonly { readonly axis: 'x' | 'y'; readonly at: number }[] | undefined;
  /** What to keep equal gaps with. */
  readonly neighbours?: readonly Rect[];
}

function linesOf(rect: Rect, axis: 'x' | 'y'): number[] {
  const side = axis === 'x' ? rect.width : rect.height;
  return [rect[axis], rect[axis] + side, rect[axis] + side / 2];
}

/**
 * Brings an edge or the middle of `moving` onto the nearest one of `targets` or a guide, or makes
 * its gaps equal, if that is in reach.
 */
export function snap(
  moving: Rect,
  targets: readonly Rect[],
  reach: number,
  { guides = [], neighbours = [] }: Aids = {},
): Snap {
  const nearest = (axis: 'x' | 'y'): { line?: number; distance: number } | undefined => {
    const onLines = [
      ...guides.flatMap((guide) => (guide.axis === axis ? guide.at : [])),
      ...targets.flatMap((target) => linesOf(target, axis)),
    ].flatMap((line) => linesOf(moving, axis).map((own) => ({ line, distance: line - own })));
    return [...onLines, { distance: shiftToEqualGaps(moving, neighbours, axis) ?? Infinity }]
      .filter(({ distance }) => Math.abs(distance) <= reach)
      .sort((a, b) => Math.abs(a.distance) - Math.abs(b.distance))[0];
  };
  const [x, y] = [nearest('x'), nearest('y')];
  const shift = { x: x?.distance ?? 0, y: y?.distance ?? 0 };
  const placed = translate(moving, shift.x, shift.y);
  const gaps = [...equalGaps(placed, neighbours, 'x'), ...equalGaps(placed, neighbours, 'y')];
  return { shift, lines: { x: x?.line, y: y?.line }, gaps };
}
