import { BYTES_PER_PIXEL } from '../pixels/pixels';
import { keyOver } from './mosaic';
import { involvesMosaic, type Picture } from './picture';
import type { TileGrid } from './tile-grid';
import type { Tile, TilePool } from './tile-pool';

export function tileKey(picture: Picture, grid: TileGrid, index: number): string {
  const key = involvesMosaic(picture) ? keyOver(picture, grid.rect(index)) : picture.key;
  return `${key}#${index}`;
}

/** Tiles of one picture, pinned in the pool until `release`. */
export class TileSet {
  readonly #tiles = new Map<number, Tile>();
  readonly #pool: TilePool;

  constructor(
    pool: TilePool,
    readonly picture: Picture,
    readonly grid: TileGrid,
  ) {
    this.#pool = pool;
  }

  get indices(): number[] {
    return [...this.#tiles.keys()];
  }

  /** Takes the tile from the cache, and says whether it was there. */
  adopt(index: number): boolean {
    const tile = this.#pool.find(tileKey(this.picture, this.grid, index));
    if (tile) this.#tiles.set(index, tile);
    return tile !== undefined;
  }

  /** Where the tile starts in the pool. One that is not held yet gets a fresh page. */
  offset(index: number): number {
    const tile = this.#tiles.get(index) ?? this.#pool.allocate();
    this.#tiles.set(index, tile);
    return tile.offset;
  }

  /** Where a pixel is in the pool, in bytes. */
  offsetAt(x: number, y: number): number {
    const { width, height } = this.grid.tile;
    const within = ((y % height) * width + (x % width)) * BYTES_PER_PIXEL[this.picture.format];
    return this.offset(this.grid.indexAt(x, y)) + within;
  }

  /** Offers a tile to the cache, once all the commands that fill it are on the queue. */
  commit(index: number): void {
    const tile = this.#tiles.get(index);
    if (tile) this.#pool.commit(tile, tileKey(this.picture, this.grid, index));
  }

  release(): void {
    for (const tile of this.#tiles.values()) {
      if (this.picture.storage === 'protected') tile.standing = 'protected';
      else if (this.picture.kind === 'source' && tile.standing === 'ordinary')
        tile.standing = 'source';
      this.#pool.release(tile);
    }
    this.#tiles.clear();
  }
}
