import { area, cutAlongGrid, joinNeighbours, rectOf, type Rect } from '../base/geometry/rect';
import { BYTES_PER_PIXEL, bytesOf } from '../pixels/pixels';
import type { DeviceHealth } from './device-health';
import type { Engine } from './engine';
import type { SourcePicture } from './picture';
import { StagingBuffers } from './staging';
import type { TileCopier } from './tile-copier';
import { decoderFor } from './tile-decoder';
import { SOURCE_SHARE, type TilePool } from './tile-pool';
import { TileSet } from './tile-set';

/** A source may be in another process, where large messages are slow and very large ones fatal. */
const TILES_PER_READ = 64;

/** Brings tiles from a source into the pool. */
export class Uploader {
  readonly #engine: Engine;
  readonly #pool: TilePool;
  readonly #copier: TileCopier | undefined;
  readonly #staging: StagingBuffers;
  readonly #health: DeviceHealth;
  #spare = new ArrayBuffer(0);

  constructor(
    engine: Engine,
    pool: TilePool,
    copier: TileCopier | undefined,
    health: DeviceHealth,
  ) {
    this.#health = health;
    this.#copier = copier;
    this.#staging = new StagingBuffers(
      engine.device,
      GPUBufferUsage.MAP_WRITE | GPUBufferUsage.COPY_SRC,
    );
    this.#engine = engine;
    this.#pool = pool;
  }

  async upload(
    picture: SourcePicture,
    tiles: TileSet,
    missing: readonly number[],
    signal?: AbortSignal,
  ): Promise<void> {
    if (await this.#decode(picture, tiles, missing, signal)) return;
    const { source, frame, step, format } = picture;
    const { grid } = tiles;
    const pixelBytes = BYTES_PER_PIXEL[format];
    // Whole rows of tiles, since a file is read fastest along its rows.
    const band = {
      width: grid.tile.width * TILES_PER_READ,
      height: grid.tile.height * Math.max(1, Math.floor(TILES_PER_READ / grid.columns)),
    };
    const runs = joinNeighbours(missing.map((index) => grid.rect(index)));
    for (const rect of runs.flatMap((run) => cutAlongGrid(run, band))) {
      signal?.throwIfAborted();
      const length = area(rect) * pixelBytes;
      if (this.#spare.byteLength < length) this.#spare = new ArrayBuffer(length);
      const bytes = bytesOf((await source.read({ rect, frame, step }, this.#spare)).data);
      if (bytes.length !== length) {
        throw new Error(`Source ${source.id} answered with the wrong number of pixels.`);
      }
      if (this.#copier) await this.#writeRows(this.#copier, bytes, tiles, rect);
      else await this.#writeTiles(bytes, tiles, rect);
      for (const index of grid.covering([rect])) tiles.commit(index);
    }
  }

  destroy(): void {
    this.#staging.destroy();
  }

  /** False if the source has no decoder for this GPU, or that gives up. */
  async #decode(
    picture: SourcePicture,
    tiles: TileSet,
    missing: readonly number[],
    signal: AbortSignal | undefined,
  ): Promise<boolean> {
    const engine = this.#engine;
    const decoder = decoderFor(engine, picture.source);
    if (!decoder) return false;
    const { grid } = tiles;
    // A long stack asks for its source in scraps, and each costs the host as much as the whole.
    const room = Math.min(engine.freeMemory, engine.settings.budget * SOURCE_SHARE);
    const all = area(picture) * BYTES_PER_PIXEL[picture.format] <= room;
    const made = new TileSet(this.#pool, picture, grid);
    try {
      const wanted = all
        ? grid.covering([rectOf(picture)]).filter((at) => !made.adopt(at))
        : missing;
      const rects = joinNeighbours(wanted.map((index) => grid.rect(index)));
      if (!(await decoder.fill(engine, made, rects, picture.step, signal))) return false;
      for (const index of wanted) made.commit(index);
      for (const index of missing) tiles.adopt(index);
      return true;
    } finally {
      made.release();
    }
  }

  /** A mapped buffer, which the caller unmaps and gives back. */
  async #mapped(length: number): Promise<[GPUBuffer, Uint8Array]> {
    // The buffer that was filled last is still being read by the GPU.
    const staging = this.#staging.take(length, 1);
    await this.#health.guard(staging.mapAsync(GPUMapMode.WRITE, 0, length));
    return [staging, new Uint8Array(staging.getMappedRange(0, length))];
  }

  async #writeRows(
    copier: TileCopier,
    bytes: Uint8Array,
    tiles: TileSet,
    rect: Rect,
  ): Promise<void> {
    const [staging, mapped] = await this.#mapped(bytes.length);
    mapped.set(bytes);
    staging.unmap();
    copier.fromStaging(staging, tiles, rect);
    this.#staging.giveBack(staging);
  }

  /** Lays each tile out as it is in the pool, so that it takes one plain copy. */
  async #writeTiles(bytes: Uint8Array, tiles: TileSet, rect: Rect): Promise<void> {
    const pixelBytes = BYTES_PER_PIXEL[tiles.picture.format];
    const stride = tiles.grid.tile.width * pixelBytes;
    // Taking a page may replace the pool's buffer, so all are taken before any copy names it.
    const parts = tiles.grid
      .cut(rect)
      .map((part) => ({ ...part, offset: tiles.offsetAt(part.x, part.y) }));
    const rows = parts.reduce((sum, { height }) => sum + height, 0);
    const [staging, mapped] = await this.#mapped(rows * stride);
    const { device } = this.#engine;
    const encoder = device.createCommandEncoder();
    let filled = 0;
    for (const { x, y, width, height, offset } of parts) {
      for (let row = 0; row < height; row++) {
        const start = ((y - rect.y + row) * rect.width + x - rect.x) * pixelBytes;
        mapped.set(bytes.subarray(start, start + width * pixelBytes), filled + row * stride);
      }
      encoder.copyBufferToBuffer(staging, filled, this.#pool.buffer, offset, height * stride);
      filled += height * stride;
    }
    staging.unmap();
    device.queue.submit([encoder.finish()]);
    this.#staging.giveBack(staging);
  }
}
