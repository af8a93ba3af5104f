export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Rect extends Point, Size {}

export function rectOf({ width, height }: Size): Rect {
  return { x: 0, y: 0, width, height };
}

export function sizeOf({ width, height }: Size): Size {
  return { width, height };
}

export function fromEdges(left: number, top: number, right: number, bottom: number): Rect {
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function area(size: Size): number {
  return size.width * size.height;
}

export function sameSize(a: Size, b: Size): boolean {
  return a.width === b.width && a.height === b.height;
}

export function sameRect(a: Rect, b: Rect): boolean {
  return a.x === b.x && a.y === b.y && sameSize(a, b);
}

export function translate(rect: Rect, dx: number, dy: number): Rect {
  return { x: rect.x + dx, y: rect.y + dy, width: rect.width, height: rect.height };
}

export function grow(rect: Rect, dx: number, dy: number = dx): Rect {
  return {
    x: rect.x - dx,
    y: rect.y - dy,
    width: rect.width + 2 * dx,
    height: rect.height + 2 * dy,
  };
}

export function intersect(a: Rect, b: Rect): Rect | undefined {
  const overlap = fromEdges(
    Math.max(a.x, b.x),
    Math.max(a.y, b.y),
    Math.min(a.x + a.width, b.x + b.width),
    Math.min(a.y + a.height, b.y + b.height),
  );
  return overlap.width > 0 && overlap.height > 0 ? overlap : undefined;
}

export function contains(outer: Rect, inner: Rect): boolean {
  const overlap = intersect(outer, inner);
  return overlap !== undefined && sameRect(overlap, inner);
}

/** The smallest rectangle around all of `rects`, of which there must be one at least. */
export function enclose(rects: readonly Rect[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const rect of rects) {
    left = Math.min(left, rect.x);
    top = Math.min(top, rect.y);
    right = Math.max(right, rect.x + rect.width);
    bottom = Math.max(bottom, rect.y + rect.height);
  }
  return fromEdges(left, top, right, bottom);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** The pixels that are read when every position in `rect` is clamped to the edge. Never empty. */
export function clampToEdges(rect: Rect, size: Size): Rect {
  return fromEdges(
    clamp(Math.floor(rect.x), 0, size.width - 1),
    clamp(Math.floor(rect.y), 0, size.height - 1),
    clamp(Math.ceil(rect.x + rect.width), 1, size.width),
    clamp(Math.ceil(rect.y + rect.height), 1, size.height),
  );
}

/** Cuts `rect` along a grid of `cell`s anchored at the origin, row by row. */
export function cutAlongGrid(rect: Rect, cell: Size): Rect[] {
  const pieces: Rect[] = [];
  const [right, bottom] = [rect.x + rect.width, rect.y + rect.height];
  for (let top = rect.y; top < bottom;) {
    const nextTop = Math.min(bottom, (Math.floor(top / cell.height) + 1) * cell.height);
    for (let left = rect.x; left < right;) {
      const nextLeft = Math.min(right, (Math.floor(left / cell.width) + 1) * cell.width);
      pieces.push(fromEdges(left, top, nextLeft, nextTop));
      left = nextLeft;
    }
    top = nextTop;
  }
  return pieces;
}

/** Joins neighbours in a row-by-row list into fewer rectangles that cover the same pixels. */
export function joinNeighbours(rects: readonly Rect[]): Rect[] {
  const join = (list: readonly Rect[], follows: (last: Rect, next: Rect) => boolean): Rect[] => {
    const joined: Rect[] = [];
    for (const next of list) {
      const last = joined.at(-1);
      if (last && follows(last, next)) joined[joined.length - 1] = enclose([last, next]);
      else joined.push(next);
    }
    return joined;
  };
  const rows = join(rects, (a, b) => a.y === b.y && a.height === b.height && a.x + a.width === b.x);
  return join(rows, (a, b) => a.x === b.x && a.width === b.width && a.y + a.height === b.y);
}

/** Adding zero turns a negative zero, which JSON cannot keep, into a plain one. */
export function wholePoint({ x, y }: Point): Point {
  return { x: Math.round(x) + 0, y: Math.round(y) + 0 };
}
