import allRedCode from '@shaders/masks/all-red.wgsl?raw';
import type { Matrix3 } from '../../base/geometry/matrix';
import { rectOf, type Rect } from '../../base/geometry/rect';
import { maskBounds } from '../../document/marks/bounds';
import { maskOfShape, projectMask, readsPicture, type Mask } from '../../document/marks/mask';
import type { TilesShape } from '../../document/marks/parts/stored';
import { cellsUnder } from '../../document/marks/tiles';
import { pass, withStorage } from '../../engine/picture';
import type { Encoding, Plan } from '../../imaging/plans/plan';
import { planMask } from '../../planning/marks/plan-mask';
import type { Planner } from '../../planning/planner';
import { storeCells, type TileStore } from '../paint/store-tiles';

export interface Storing {
  readonly planner: Planner;
  readonly store: TileStore;
  /** The document's. */
  readonly encoding: Encoding;
}

interface Place {
  /** Where the result is wanted, and how the mask gets there. */
  readonly rect: Rect;
  readonly matrix: Matrix3;
  /** The picture whose colours the mask reads, in the same coordinates. */
  readonly guide?: Plan | undefined;
}

/** The mask's pixels as they are now. */
export async function storedShape(
  { planner, store, encoding }: Storing,
  mask: Mask,
  { rect, matrix, guide }: Place,
): Promise<TilesShape> {
  const bounds = maskBounds(projectMask(mask, matrix), rect);
  if (!bounds) return { kind: 'tiles', tiles: {}, offset: { x: 0, y: 0 } };
  const { engine, resources } = planner;
  const { depth } = encoding;
  const plan = await planMask(planner, mask, bounds, encoding, { matrix, guide });
  const allRed = pass({
    kernel: { code: allRedCode },
    inputs: { mask: plan.at(0) },
    result: depth,
    opaque: false,
  });
  const window = rectOf(bounds);
  const picture = withStorage(allRed, 'cached');
  const tiles = await storeCells({ engine, store }, {}, cellsUnder(window), picture, {
    window,
    depth,
    resources,
  });
  return { kind: 'tiles', tiles, offset: { x: bounds.x, y: bounds.y } };
}

/** A selection must not change as it is painted in, so what a mask reads of the picture is stored. */
export async function asSelection(storing: Storing, mask: Mask, place: Place): Promise<Mask> {
  return readsPicture(mask)
    ? maskOfShape(await storedShape(storing, mask, place))
    : projectMask(mask, place.matrix);
}
