import { area, enclose, fromEdges, joinNeighbours, type Rect } from '../base/geometry/rect';
import type { Speed } from './pace';
import type { Program } from './program';
import { leafRegions } from './regions-read';
import { TileGrid } from './tile-grid';

/** Four 8-bit pixels are written together, so a cut must not fall between them. */
const COLUMN_ALIGNMENT = 4;
const MAX_JOBS = 65_535;

interface Allowance {
  readonly tileSize: number;
  /** The most input tiles that one dispatch should pin. */
  readonly pages: number;
  /** It may change between one dispatch and the next. */
  readonly speed: Speed;
  readonly minPixels: number;
}

type Halves = readonly [Rect[], Rect[]];

function cutRect(rect: Rect): Halves[] {
  const [right, bottom] = [rect.x + rect.width, rect.y + rect.height];
  const x = rect.x + Math.ceil(rect.width / 2 / COLUMN_ALIGNMENT) * COLUMN_ALIGNMENT;
  const y = rect.y + Math.ceil(rect.height / 2);
  const ways: Halves[] = [];
  if (y < bottom)
    ways.push([[fromEdges(rect.x, rect.y, right, y)], [fromEdges(rect.x, y, right, bottom)]]);
  if (x < right)
    ways.push([[fromEdges(rect.x, rect.y, x, bottom)], [fromEdges(x, rect.y, right, bottom)]]);
  return ways;
}

function divideList(rects: readonly Rect[]): Halves[] {
  return (['y', 'x'] as const).flatMap((axis): Halves[] => {
    const starts = [...new Set(rects.map((rect) => rect[axis]))].sort((a, b) => a - b);
    const middle = starts[starts.length >> 1];
    if (starts.length < 2 || middle === undefined) return [];
    return [
      [rects.filter((rect) => rect[axis] < middle), rects.filter((rect) => rect[axis] >= middle)],
    ];
  });
}

/** Divides `rects` into dispatches that each stay within the allowance, as far as dividing helps. */
export function* splitRequest(
  program: Program,
  rects: readonly Rect[],
  allowance: Allowance,
): Generator<Rect[]> {
  const grids = program.leaves.map((leaf) => new TileGrid(leaf, allowance.tileSize));
  const pagesFor = (part: readonly Rect[]): number =>
    leafRegions(program, joinNeighbours(part)).reduce(
      (pages, regions, leaf) => pages + (grids[leaf]?.covering(regions).length ?? 0),
      0,
    );

  const halve = (part: Rect[]): Halves | undefined => {
    const pixels = part.reduce((sum, rect) => sum + area(rect), 0);
    const tooSlow =
      part.length > MAX_JOBS ||
      (pixels * program.cost > allowance.speed.work && pixels > allowance.minPixels);
    const pages = pagesFor(part);
    if (!tooSlow && pages <= allowance.pages) return undefined;

    const [best] = (part.length > 1 ? divideList(part) : cutRect(enclose(part)))
      .map((halves) => ({ halves, pages: Math.max(...halves.map(pagesFor)) }))
      .sort((a, b) => a.pages - b.pages);
    // A pass that reads everything, or a very wide margin, needs as much for half the output.
    return best && (tooSlow || best.pages <= 0.9 * pages) ? best.halves : undefined;
  };

  const waiting = [[...rects]];
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    const halves = halve(part);
    if (halves) waiting.push(halves[1], halves[0]);
    else yield part;
  }
}
