import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import { intersect, translate, type Rect } from '../../base/geometry/rect';
import { allocatePixels, bytesOf, type Pixels } from '../../pixels/pixels';
import type { Excerpt } from '../../planning/marks/excerpt';
import { loadTile, rememberTile } from '../../planning/marks/tile-files';
import { wordsOf } from '../../planning/marks/tile-picture';
import { TILE_SIDE, TILES_PER_STORE, type TileCell, type Tiles } from '../../document/marks/tiles';

/** Keeps the samples of some tiles as assets, and gives their references in the same order. */
export type TileStore = (tiles: Uint8Array[]) => Promise<string[]>;

export interface TileWriter {
  readonly engine: Engine;
  readonly store: TileStore;
  /** Awaited before each tile, so that more urgent work can have the GPU. */
  readonly giveWay?: (() => Promise<void>) | undefined;
}

function withPart(tile: Pixels, part: Pixels, { x, y }: Rect): Pixels {
  const data = tile.data.slice();
  const stride = part.width * 4;
  for (let row = 0; row < part.height; row++) {
    data.set(part.data.subarray(row * stride, (row + 1) * stride), ((y + row) * TILE_SIDE + x) * 4);
  }
  return { ...tile, data };
}

function samePixels(a: Pixels, b: Pixels): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  for (let index = 0; index < first.length; index++)
    if (first[index] !== second[index]) return false;
  return true;
}

/** `tiles`, with these cells as a full-size picture of the excerpt has them. Only changes are stored. */
export async function storeCells(
  { engine, store, giveWay }: TileWriter,
  tiles: Tiles,
  cells: readonly TileCell[],
  picture: Picture,
  { window, depth: format, resources }: Pick<Excerpt, 'window' | 'depth' | 'resources'>,
): Promise<Tiles> {
  const blank = allocatePixels({ width: TILE_SIDE, height: TILE_SIDE }, format);
  const result = new Map(Object.entries(tiles));
  for (let start = 0; start < cells.length; start += TILES_PER_STORE) {
    const changed: { name: string; pixels: Pixels }[] = [];
    for (const { name, rect } of cells.slice(start, start + TILES_PER_STORE)) {
      const shown = intersect(rect, window);
      if (!shown) continue;
      await giveWay?.();
      const reference = tiles[name];
      const before = reference === undefined ? blank : await loadTile(resources, reference, format);
      const part = await engine.read(picture, {
        rect: translate(shown, -window.x, -window.y),
        format,
      });
      const pixels = withPart(before, part, translate(shown, -rect.x, -rect.y));
      if (samePixels(pixels, blank)) result.delete(name);
      else if (!samePixels(pixels, before)) changed.push({ name, pixels });
    }
    if (changed.length === 0) continue;
    const references = await store(changed.map(({ pixels }) => bytesOf(pixels.data)));
    changed.forEach(({ name, pixels }, index) => {
      const reference = references[index];
      if (reference === undefined) throw new Error('A painted tile was not stored.');
      rememberTile(reference, pixels);
      result.set(name, reference);
    });
  }
  return Object.fromEntries(result);
}
