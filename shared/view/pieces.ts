import type { Engine } from '../engine/engine';
import type { Picture } from '../engine/picture';
import { cutAlongGrid, joinNeighbours, type Rect } from '../base/geometry/rect';

/** With this much of the view in the cache, a coarse draft would only make it flicker. */
const CACHED_SHARE = 2 / 3;

function tilesOf({ settings: { tileSize } }: Engine, rect: Rect): Rect[] {
  return cutAlongGrid(rect, { width: tileSize, height: tileSize });
}

export function isMostlyCached(engine: Engine, pictures: readonly Picture[], rect: Rect): boolean {
  const tiles = tilesOf(engine, rect);
  const held = tiles.filter((tile) => pictures.some((picture) => engine.holds(picture, tile)));
  return held.length >= tiles.length * CACHED_SHARE;
}

/** What to paint where: the exact picture wherever it is cached, and the preview elsewhere. */
export function bestPieces(
  engine: Engine,
  preview: Picture,
  exact: Picture | undefined,
  rect: Rect,
): [Picture, Rect][] {
  if (!exact || exact.key === preview.key) return [[preview, rect]];
  const [held, missing]: [Rect[], Rect[]] = [[], []];
  for (const tile of tilesOf(engine, rect)) (engine.holds(exact, tile) ? held : missing).push(tile);
  return [
    ...joinNeighbours(held).map((part): [Picture, Rect] => [exact, part]),
    ...joinNeighbours(missing).map((part): [Picture, Rect] => [preview, part]),
  ];
}
