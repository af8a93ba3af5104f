import { area, type Rect } from '../../base/geometry/rect';

export const TILE_SIDE = 256;
/** Keeps a message between the processes small. */
export const TILES_PER_STORE = 16;

/**
 * A sparse, endless sheet of pixels: asset references by "column,row". Tile "0,0" starts at the
 * origin, and what has no tile is transparent black.
 */
export type Tiles = Readonly<Record<string, string>>;

export interface TileCell {
  readonly name: string;
  readonly rect: Rect;
}

function tileCell(column: number, row: number): TileCell {
  const rect = { x: column * TILE_SIDE, y: row * TILE_SIDE, width: TILE_SIDE, height: TILE_SIDE };
  return { name: `${column},${row}`, rect };
}

export function cellsUnder(rect: Rect): TileCell[] {
  const cells: TileCell[] = [];
  if (area(rect) === 0) return cells;
  const [left, top] = [Math.floor(rect.x / TILE_SIDE), Math.floor(rect.y / TILE_SIDE)];
  for (let row = top; row * TILE_SIDE < rect.y + rect.height; row++) {
    for (let column = left; column * TILE_SIDE < rect.x + rect.width; column++) {
      cells.push(tileCell(column, row));
    }
  }
  return cells;
}

export function cellsOf(tiles: Tiles): TileCell[] {
  return Object.keys(tiles).map((name) => {
    const [column = 0, row = 0] = name.split(',').map(Number);
    return tileCell(column, row);
  });
}
