import type { Point, Rect } from './rect';

type Axis = 'x' | 'y';

/** The room between two neighbours, as a line from one to the other. */
export interface Gap {
  readonly from: Point;
  readonly to: Point;
  readonly length: number;
}

const ACROSS = { x: 'y', y: 'x' } as const;

function endOf(rect: Rect, axis: Axis): number {
  return rect[axis] + (axis === 'x' ? rect.width : rect.height);
}

function overlap(a: Rect, b: Rect, axis: Axis): boolean {
  return a[axis] < endOf(b, axis) && b[axis] < endOf(a, axis);
}

/** Those that stand in a row or a column with `moving`, which leaves out what lies behind it. */
function rowOf(moving: Rect, others: readonly Rect[], axis: Axis): Rect[] {
  return others.filter((one) => overlap(one, moving, ACROSS[axis]) && !overlap(one, moving, axis));
}

/** From each to the nearest that follows it. */
function gapsIn(row: readonly Rect[], axis: Axis): (Gap & { between: Rect[] })[] {
  const across = ACROSS[axis];
  const sorted = row.toSorted((a, b) => a[axis] - b[axis]);
  return sorted.flatMap((one) => {
    const end = endOf(one, axis);
    const next = sorted.find((other) => other[axis] >= end && overlap(one, other, across));
    if (!next || next[axis] === end) return [];
    const level =
      (Math.max(one[across], next[across]) + Math.min(endOf(one, across), endOf(next, across))) / 2;
    const at = (along: number): Point => ({ x: level, y: level, [axis]: along });
    return [{ from: at(end), to: at(next[axis]), length: next[axis] - end, between: [one, next] }];
  });
}

/** The shortest move that puts `moving` midway between its neighbours, or repeats a gap in its row. */
export function shiftToEqualGaps(
  moving: Rect,
  others: readonly Rect[],
  axis: Axis,
): number | undefined {
  const row = rowOf(moving, others, axis);
  const [start, end] = [moving[axis], endOf(moving, axis)];
  // With no neighbour on a side, the room there is infinite, and so are the moves that go by it.
  const before =
    start - Math.max(...row.map((one) => endOf(one, axis)).filter((at) => at <= start));
  const after = Math.min(...row.map((one) => one[axis]).filter((at) => at >= end)) - end;
  const repeats = gapsIn(row, axis).flatMap(({ length }) => [length - before, after - length]);
  return [(after - before) / 2, ...repeats]
    .filter(Number.isFinite)
    .sort((a, b) => Math.abs(a) - Math.abs(b))[0];
}

/** The gaps beside `placed` that have an equal, to the nearest pixel, and those equals. */
export function equalGaps(placed: Rect, others: readonly Rect[], axis: Axis): Gap[] {
  const gaps = gapsIn([...rowOf(placed, others, axis), placed], axis);
  const own = gaps.filter(({ between }) => between.includes(placed));
  const alike = (a: Gap, b: Gap): boolean =>
    a.from[axis] !== b.from[axis] &&
    a.to[axis] !== b.to[axis] &&
    Math.abs(a.length - b.length) < 0.5;
  return gaps
    .filter((gap) => (own.includes(gap) ? gaps : own).some((other) => alike(gap, other)))
    .map(({ from, to, length }) => ({ from, to, length }));
}
