import { GpuError } from '../base/errors';
import { IdleTiles, type Linked } from './idle-tiles';

/** A source's tiles come from another process, which takes far longer than computing any other. */
export type Standing = 'ordinary' | 'source' | 'protected';

export interface Tile extends Linked<Tile> {
  /** Where it starts in the pool's buffer, in bytes. */
  readonly offset: number;
  /** Set once its pixels are whole. */
  key?: string;
  pins: number;
  standing: Standing;
  /** Counts releases, so the lowest is the least recently used. */
  lastUse: number;
}

const FIRST_PAGES = 64;
const GROWTH = 4;
/** The share of the budget in which idle tiles outlast ordinary ones, and the sources' part of it. */
const SPARED_SHARE = 1 / 2;
export const SOURCE_SHARE = 1 / 4;

/** The most bytes that a shader can be given at once. */
export function largestBuffer({ limits }: GPUDevice): number {
  return Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize);
}

/**
 * The tile cache: one storage buffer, cut into equal pages. A single binding lets a shader read
 * any number of pictures. The budget gives way only when every page is pinned.
 */
export class TilePool {
  #buffer: GPUBuffer;
  readonly #device: GPUDevice;
  readonly #budgetPages: number;
  readonly #limitPages: number;
  readonly #free: number[] = [];
  readonly #tiles = new Map<string, Tile>();
  readonly #idle: Record<Standing, IdleTiles<Tile>> = {
    ordinary: new IdleTiles(),
    source: new IdleTiles(),
    protected: new IdleTiles(),
  };
  #releases = 0;
  #pinnedPages = 0;

  constructor(
    device: GPUDevice,
    readonly pageBytes: number,
    budgetBytes: number,
  ) {
    this.#device = device;
    this.#limitPages = Math.floor(largestBuffer(device) / pageBytes);
    this.#budgetPages = Math.min(this.#limitPages, Math.ceil(budgetBytes / pageBytes));
    // Page 0 stays empty: it is what a kernel gets when it reads beyond what it said it needs.
    this.#buffer = this.#createBuffer(1);
  }

  get buffer(): GPUBuffer {
    return this.#buffer;
  }

  /** The pages that can still be pinned within the budget. */
  get headroom(): number {
    return Math.max(0, this.#budgetPages - this.#pinnedPages);
  }

  has(key: string): boolean {
    return this.#tiles.has(key);
  }

  /** Pins and returns a cached tile. */
  find(key: string): Tile | undefined {
    const tile = this.#tiles.get(key);
    if (tile && tile.pins++ === 0) {
      this.#pinnedPages++;
      this.#idle[tile.standing].delete(tile);
    }
    return tile;
  }

  /** A pinned page with undefined contents. It may replace `buffer` with a larger one. */
  allocate(): Tile {
    const offset = this.#free.pop() ?? this.#makeRoom();
    this.#pinnedPages++;
    return { offset, pins: 1, standing: 'ordinary', lastUse: 0 };
  }

  commit(tile: Tile, key: string): void {
    tile.key = key;
    this.#tiles.set(key, tile);
  }

  release(tile: Tile): void {
    if (--tile.pins > 0) return;
    this.#pinnedPages--;
    tile.lastUse = this.#releases++;
    if (tile.key === undefined) this.#free.push(tile.offset);
    else this.#idle[tile.standing].add(tile);
  }

  /** Forgets every tile and gives the memory back, unless some tile is in use. */
  empty(): void {
    if (this.#pinnedPages > 0) return;
    for (const held of [this.#tiles, ...Object.values(this.#idle)]) held.clear();
    this.#free.length = 0;
    this.#buffer.destroy();
    this.#buffer = this.#createBuffer(1);
  }

  destroy(): void {
    this.#buffer.destroy();
  }

  #makeRoom(): number {
    const pages = this.#buffer.size / this.pageBytes;
    if (pages < this.#budgetPages) {
      return this.#grow(Math.min(this.#budgetPages, Math.max(FIRST_PAGES, pages * GROWTH)));
    }
    const evicted = this.#evict();
    if (evicted !== undefined) return evicted;
    if (pages < this.#limitPages)
      return this.#grow(Math.min(this.#limitPages, Math.ceil(pages * 1.5)));
    throw new GpuError('This edit needs more of the picture at once than the GPU can hold.');
  }

  #leastWanted(): Tile | undefined {
    const ordinary = this.#idle.ordinary.oldest;
    const source = this.#idle.source.oldest;
    const kept = this.#idle.protected.oldest;
    const sources = this.#idle.source.size;
    const sparedSources = Math.min(sources, this.#budgetPages * SOURCE_SHARE);
    const spared = this.#idle.protected.size + sparedSources;
    if (kept && spared > this.#budgetPages * SPARED_SHARE) return kept;
    if (!source || !ordinary) return ordinary ?? source ?? kept;
    return sources > sparedSources && source.lastUse < ordinary.lastUse ? source : ordinary;
  }

  #evict(): number | undefined {
    const oldest = this.#leastWanted();
    if (oldest?.key === undefined) return undefined;
    this.#idle[oldest.standing].delete(oldest);
    this.#tiles.delete(oldest.key);
    return oldest.offset;
  }

  #grow(pages: number): number {
    const old = this.#buffer;
    const firstNew = old.size;
    this.#buffer = this.#createBuffer(pages);
    const encoder = this.#device.createCommandEncoder();
    encoder.copyBufferToBuffer(old, 0, this.#buffer, 0, firstNew);
    this.#device.queue.submit([encoder.finish()]);
    old.destroy();
    for (let page = pages - 1; page * this.pageBytes > firstNew; page--) {
      this.#free.push(page * this.pageBytes);
    }
    return firstNew;
  }

  #createBuffer(pages: number): GPUBuffer {
    return this.#device.createBuffer({
      label: 'tile pool',
      size: pages * this.pageBytes,
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    });
  }
}
