import { usualLength } from './calculation';
import type { Tile, TilePool } from './tile-pool';

const WORD_BYTES = 4;

let serial = 0;

/**
 * Words that are not pixels, in pages of the tile pool, so that the budget counts them and evicts
 * them. Shaders reach them through `table` and pages.wgsl. The pages are taken when they are first
 * used, which must be within a turn and before the pool's `buffer` is bound.
 */
export class Pages {
  readonly #pool: TilePool;
  readonly #queue: GPUQueue;
  readonly #count: number;
  readonly #key = `pages ${serial++}`;
  #tiles: Tile[] = [];

  constructor(device: GPUDevice, pool: TilePool, words: number) {
    this.#pool = pool;
    this.#queue = device.queue;
    this.#count = Math.ceil(words / this.#pageWords);
  }

  get buffer(): GPUBuffer {
    return this.#pool.buffer;
  }

  /** In words, to the end of the last page. */
  get length(): number {
    return this.#count * this.#pageWords;
  }

  /** Those of `following` are numbered on from `length`. */
  table(following?: Pages): Uint32Array {
    const tiles = [...this.#taken(), ...(following ? following.#taken() : [])];
    const table = new Uint32Array(usualLength(1 + tiles.length));
    table.set([Math.log2(this.#pageWords), ...tiles.map(({ offset }) => offset / WORD_BYTES)]);
    return table;
  }

  /** From the first word on. */
  write({ buffer, byteOffset, byteLength }: Uint8Array): void {
    const { pageBytes } = this.#pool;
    this.#taken().forEach(({ offset }, page) => {
      const start = page * pageBytes;
      const size = Math.min(pageBytes, byteLength - start);
      if (size > 0) this.#queue.writeBuffer(this.buffer, offset, buffer, byteOffset + start, size);
    });
  }

  /** Offers the contents to the cache, which spares them as it does a source's tiles, for `holdAgain`. */
  keep(): void {
    this.#tiles.forEach((tile, page) => {
      tile.standing = 'source';
      this.#pool.commit(tile, `${this.#key}#${page}`);
    });
  }

  /** False if any page has been evicted. Each hold needs its own `release`. */
  holdAgain(): boolean {
    const keys = this.#tiles.map((_, page) => `${this.#key}#${page}`);
    const whole = keys.every((key) => this.#pool.has(key));
    if (whole) for (const key of keys) this.#pool.find(key);
    return whole;
  }

  release(): void {
    for (const tile of this.#tiles) this.#pool.release(tile);
  }

  get #pageWords(): number {
    return this.#pool.pageBytes / WORD_BYTES;
  }

  #taken(): readonly Tile[] {
    while (this.#tiles.length < this.#count) this.#tiles.push(this.#pool.allocate());
    return this.#tiles;
  }
}
