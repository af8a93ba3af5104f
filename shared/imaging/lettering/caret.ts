import { fromEdges, type Point, type Rect } from '../../base/geometry/rect';
import type { Cell, Line, TextLayout } from './layout';
import type { TextRange } from './runs';

export interface Caret {
  readonly index: number;
  /**
   * Whether it stands by the letter before the index, and not that after it. The two are apart
   * where a line wraps, and where the direction changes.
   */
  readonly behind?: boolean | undefined;
}

type Side = 'left' | 'right';

const NO_LINE: Line = {
  start: 0,
  end: 0,
  top: 0,
  baseline: 0,
  bottom: 0,
  x: 0,
  rtl: false,
  cells: [],
};

function lineIndexOf({ lines }: TextLayout, { index, behind }: Caret): number {
  const last = Math.max(
    0,
    lines.findLastIndex(({ start }) => start <= index),
  );
  return behind && lines[last - 1]?.end === index ? last - 1 : last;
}

export function lineOf(layout: TextLayout, caret: Caret): Line {
  return layout.lines[lineIndexOf(layout, caret)] ?? NO_LINE;
}

function edgeOf({ start, end, rtl }: Cell, side: Side): Caret {
  return (side === 'left') === rtl ? { index: end, behind: true } : { index: start };
}

/** How many of the line's letters are to the left of the caret. */
function slotOf({ cells, rtl }: Line, { index, behind }: Caret): number {
  const before = cells.findIndex(({ start, end }) => start < index && index <= end);
  const after = cells.findIndex(({ start }) => start === index);
  if (after >= 0 && !(behind && before >= 0)) return after + Number(cells[after]?.rtl);
  if (before >= 0) return before + Number(!cells[before]?.rtl);
  return rtl ? 0 : cells.length;
}

/** It has no width. */
export function caretRect(layout: TextLayout, caret: Caret): Rect {
  const line = lineOf(layout, caret);
  const slot = slotOf(line, caret);
  const x = line.cells[slot]?.left ?? line.cells.at(-1)?.right ?? line.x;
  return fromEdges(x, line.top, x, line.bottom);
}

function cellAt({ cells }: Line, x: number): Cell | undefined {
  return cells.find(({ right }) => x < right) ?? cells.at(-1);
}

function caretOn(line: Line, x: number): Caret {
  const cell = cellAt(line, x);
  return cell
    ? edgeOf(cell, x < (cell.left + cell.right) / 2 ? 'left' : 'right')
    : { index: line.start };
}

function lineAt({ lines }: TextLayout, y: number): Line {
  return (
    lines.find(({ bottom }, index) => y < (bottom + (lines[index + 1]?.top ?? Infinity)) / 2) ??
    NO_LINE
  );
}

export function caretAt(layout: TextLayout, { x, y }: Point): Caret {
  return caretOn(lineAt(layout, y), x);
}

/** The index of the letter that is nearest to a point. */
export function letterAt(layout: TextLayout, { x, y }: Point): number {
  const line = lineAt(layout, y);
  return (cellAt(line, x) ?? line).start;
}

/** One letter to that side on the screen, and from the end of a line on to the next. */
export function caretBeside(layout: TextLayout, caret: Caret, side: Side): Caret {
  const line = lineOf(layout, caret);
  const cell = line.cells[slotOf(line, caret) - Number(side === 'left')];
  if (cell) return edgeOf(cell, side);
  const goesOn = (side === 'left') === line.rtl;
  const next = layout.lines[lineIndexOf(layout, caret) + (goesOn ? 1 : -1)];
  if (!next) return caret;
  const landed = caretOn(next, goesOn === next.rtl ? Infinity : -Infinity);
  // Where a line wraps, no letter has been passed yet.
  const first = next.cells.at(side === 'left' ? -1 : 0);
  return landed.index === caret.index && first ? edgeOf(first, side) : landed;
}

/** On the line above or below, as near to `x` as can be. Beyond the last, it goes to the end. */
export function caretOnNextLine(
  layout: TextLayout,
  caret: Caret,
  direction: 1 | -1,
  x: number,
): Caret {
  const next = layout.lines[lineIndexOf(layout, caret) + direction];
  return next ? caretOn(next, x) : { index: direction < 0 ? 0 : lineOf(layout, caret).end };
}

/** What to highlight for a range. A line break shows as a sliver. */
export function rectsOf({ lines }: TextLayout, { start, end }: TextRange): Rect[] {
  return lines.flatMap((line, index) => {
    const { top, bottom, cells, rtl } = line;
    const stretches: [number, number][] = [];
    for (const cell of cells.filter((one) => one.start < end && one.end > start)) {
      const last = stretches.at(-1);
      if (last && Math.abs(last[1] - cell.left) < 0.01) last[1] = cell.right;
      else stretches.push([cell.left, cell.right]);
    }
    if (start <= line.end && line.end < end && lines[index + 1]?.start !== line.end) {
      const [edge, sliver] = [
        (rtl ? cells[0]?.left : cells.at(-1)?.right) ?? line.x,
        (bottom - top) / 5,
      ];
      stretches.push(rtl ? [edge - sliver, edge] : [edge, edge + sliver]);
    }
    return stretches.map(([left, right]) => fromEdges(left, top, right, bottom));
  });
}

/** Around all the lines. */
export function extentOf({ lines }: TextLayout): Rect {
  const edges = lines.flatMap(({ cells, x }) => [cells[0]?.left ?? x, cells.at(-1)?.right ?? x]);
  return fromEdges(
    Math.min(...edges),
    lines[0]?.top ?? 0,
    Math.max(...edges),
    lines.at(-1)?.bottom ?? 0,
  );
}
