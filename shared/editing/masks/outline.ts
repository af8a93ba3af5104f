import { grow, intersect, type Rect } from '../../base/geometry/rect';
import type { Pixels } from '../../pixels/pixels';
import type { Encoding } from '../../imaging/plans/plan';
import type { Planner } from '../../planning/planner';
import { maskBounds, wholePixels } from '../../document/marks/bounds';
import type { Mask } from '../../document/marks/mask';
import { planMask } from '../../planning/marks/plan-mask';

/** A wand on noise makes more edges than can be drawn, so the outline is then a coarser one. */
const MOST_LINES = 30_000;

/** A straight piece of an outline: one of its sides is 0. */
export type Line = Rect;

/** The borders between the pixels that are at least half covered and the rest. */
function traceLines({ width, height, data }: Pixels): Line[] {
  const lines: Line[] = [];
  let above = new Uint8Array(width + 1);
  // For each column, the row at which the edge to its left began.
  const began = new Int32Array(width + 1).fill(-1);
  for (let y = 0; y <= height; y++) {
    const row = new Uint8Array(width + 1);
    for (let x = 0; y < height && x < width; x++) row[x] = (data[(y * width + x) * 4] ?? 0) >> 7;
    let [start, left] = [-1, 0];
    for (let x = 0; x <= width; x++) {
      const here = row[x] ?? 0;
      if (here === above[x] && start >= 0) {
        lines.push({ x: start, y, width: x - start, height: 0 });
        start = -1;
      } else if (here !== above[x] && start < 0) start = x;
      const top = began[x] ?? -1;
      if (here === left && top >= 0) {
        lines.push({ x, y: top, width: 0, height: y - top });
        began[x] = -1;
      } else if (here !== left && top < 0) began[x] = y;
      left = here;
    }
    above = row;
  }
  return lines;
}

interface OutlineRequest {
  readonly canvas: Rect;
  /** Where the outline is wanted, and at what level of detail. */
  readonly visible: Rect;
  readonly level: number;
  readonly signal?: AbortSignal;
}

/** Where marching ants go, in the mask's coordinates. */
export async function outlineOf(
  planner: Planner,
  mask: Mask,
  encoding: Encoding,
  request: OutlineRequest,
): Promise<Line[]> {
  const { canvas, visible, level, signal } = request;
  const step = 2 ** level;
  // The margin puts the edges that this cut makes out of sight.
  const wanted = intersect(wholePixels(grow(visible, 4 * step)), canvas);
  const rect = wanted && maskBounds(mask, wanted);
  if (!rect) return [];
  const plan = await planMask(planner, mask, rect, encoding);
  const lines = traceLines(await planner.engine.read(plan.at(level), { format: 'u8', signal }));
  if (lines.length > MOST_LINES)
    return outlineOf(planner, mask, encoding, { ...request, level: level + 1 });
  return lines.map(({ x, y, width, height }) => ({
    x: rect.x + x * step,
    y: rect.y + y * step,
    width: width * step,
    height: height * step,
  }));
}
