import { contains, grow, intersect, rectOf, type Rect } from '../../base/geometry/rect';
import { storeCells, type TileStore } from '../paint/store-tiles';
import { cellsUnder, type TileCell } from '../../document/marks/tiles';
import { gaussian, gaussianRadius } from '../../imaging/passes/gaussian';
import type { Plan } from '../../imaging/plans/plan';
import type { Planner } from '../../planning/planner';
import { bitMaskPicture, wordsPerRow, type BitMask } from '../../imaging/regions/bit-mask';
import { fillFromPoint, type PointFill } from '../../imaging/regions/connected-fill';
import type { MaskShape } from '../../document/marks/parts';

const SMOOTHING_SIGMA = 0.5;

/** The seed is a pixel of the plan, in its coordinates. */
interface SimilarArea extends PointFill {
  /** Antialiases the edge. */
  readonly smooth: boolean;
}

/** Whether the words that hold `rect` are all `word`. */
function isAll(bits: BitMask, rect: Rect, word: number): boolean {
  const { x, y, width, height } = intersect(rect, rectOf(bits)) ?? rect;
  for (let row = y; row < y + height; row++) {
    const start = row * wordsPerRow(bits);
    const words = bits.words.subarray(start + (x >> 5), start + ((x + width - 1) >> 5) + 1);
    if (words.some((other) => other !== word)) return false;
  }
  return true;
}

/** What the wand selects and the bucket fills: the exact pixels that are like the seed. */
export async function similarArea(
  { engine, resources }: Planner,
  store: TileStore,
  plan: Plan,
  { seed, smooth, ...fill }: SimilarArea,
): Promise<MaskShape> {
  const source = plan.at(0);
  const start = { x: seed.x - plan.x, y: seed.y - plan.y };
  const bits = await fillFromPoint(engine, source, { ...fill, seed: start });
  const sigma = smooth ? SMOOTHING_SIGMA : 0;
  const excerpt = { window: rectOf(plan), depth: source.depth, resources };
  const isUniform = ({ rect }: TileCell, word: number): boolean =>
    isAll(bits, grow(rect, gaussianRadius(sigma)), word);

  const cells = cellsUnder(excerpt.window).filter((cell) => !isUniform(cell, 0));
  const full = cells.filter(
    (cell) => contains(excerpt.window, cell.rect) && isUniform(cell, 0xffffffff),
  );
  // Full tiles are all alike, so one of them is enough to read and store.
  const distinct = cells.filter((cell) => full.indexOf(cell) <= 0);
  const picture = gaussian(bitMaskPicture(bits), sigma);
  const tiles = { ...(await storeCells({ engine, store }, {}, distinct, picture, excerpt)) };
  const fullTile = full[0] && tiles[full[0].name];
  if (fullTile) for (const { name } of full) tiles[name] = fullTile;
  return { kind: 'tiles', tiles, offset: { x: plan.x, y: plan.y } };
}
