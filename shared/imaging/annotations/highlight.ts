import code from '@shaders/draw/highlight.wgsl?raw';
import { clamp, enclose, fromEdges, type Point, type Rect } from '../../base/geometry/rect';
import { ints } from '../../engine/kernel';
import { pass, withStorage } from '../../engine/picture';
import { colorInSpace, parseCssColor } from '../../pixels/color/css-color';
import { sizeAtLevel } from '../passes/reduce';
import { checkSize, createPlan, type Encoding, type Plan } from '../plans/plan';

export const MAX_HIGHLIGHT_WIDTH = 1000;
export const MAX_HIGHLIGHT_POINTS = 256;
/** The nib is this many times as wide as it is thick, so that a stroke ends where a word does. */
const FLATNESS = 4;

export interface HighlightStyle {
  /** In CSS syntax. */
  readonly color: string;
  readonly width: number;
}

export interface Highlight extends HighlightStyle {
  /** At least two. */
  readonly points: readonly Point[];
}

export function highlightBounds({ points, width }: Highlight): Rect {
  const box = enclose(points.map((point) => ({ ...point, width: 0, height: 0 })));
  const { x, y } = directionOf(points);
  const across = (width / 2) * Math.hypot(x / FLATNESS, y);
  const down = (width / 2) * Math.hypot(y / FLATNESS, x);
  return fromEdges(
    Math.floor(box.x - across),
    Math.floor(box.y - down),
    Math.ceil(box.x + box.width + across),
    Math.ceil(box.y + box.height + down),
  );
}

/** The nib is held across the way from the first point to the last. */
function directionOf(points: readonly Point[]): Point {
  const [first = { x: 0, y: 0 }, last = first] = [points[0], points.at(-1)];
  const span = Math.hypot(last.x - first.x, last.y - first.y);
  return span > 0 ? { x: (last.x - first.x) / span, y: (last.y - first.y) / span } : { x: 1, y: 0 };
}

export function touchesHighlight({ points, width }: Highlight, at: Point, reach: number): boolean {
  return points.some((to, index) => {
    const from = points[index - 1] ?? to;
    const [dx, dy, x, y] = [to.x - from.x, to.y - from.y, at.x - from.x, at.y - from.y];
    const share = clamp((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0, 1);
    return Math.hypot(x - share * dx, y - share * dy) <= Math.max(width / 2, reach);
  });
}

/** One even coat, however often the stroke crosses itself. */
export function planHighlight(highlight: Highlight, { depth, space }: Encoding): Plan {
  const bounds = highlightBounds(highlight);
  checkSize(bounds, 'The highlight');
  const { points, width, color } = highlight;
  const direction = directionOf(points);
  const along = [direction.x * FLATNESS, direction.y * FLATNESS] as const;
  const aside = [-direction.y, direction.x] as const;
  const track = Float32Array.from(
    points.flatMap(({ x, y }) => [x * along[0] + y * along[1], x * aside[0] + y * aside[1]]),
  );
  const params = {
    ...{ along, aside, radius: width / 2, last: ints(track.length - 2) },
    top_left: [bounds.x, bounds.y] as const,
    color: colorInSpace(parseCssColor(color) ?? [0, 0, 0, 0], space),
  };
  return createPlan(bounds, (level) => {
    const ink = pass({
      kernel: { code, params: { ...params, pixel_side: 2 ** level }, tables: { track } },
      inputs: {},
      size: sizeAtLevel(bounds, level),
      ...{ depth, space, effort: points.length },
      result: 'computed',
    });
    return withStorage(ink, 'cached');
  });
}
