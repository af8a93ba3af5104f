import { area, type Point, type Rect } from '../base/geometry/rect';
import { BYTES_PER_PIXEL, bytesOf, type Pixels } from '../pixels/pixels';
import { StagingBuffers } from './staging';
import type { TileCopier } from './tile-copier';
import type { TilePool } from './tile-pool';
import type { TileSet } from './tile-set';

/** A copy that is on the queue, so its tiles may be released. */
export interface Download {
  /** Waits for the pixels and writes them to `target`, whose top left is `origin` in the picture. */
  finish(target: Pixels, origin: Point): Promise<void>;
}

/** A rectangle of the picture in a staging buffer. `start` and `stride` are in pixels. */
interface Staged extends Rect {
  readonly start: number;
  readonly stride: number;
}

function unstage(mapped: Uint8Array, part: Staged, target: Pixels, origin: Point): void {
  const pixelBytes = BYTES_PER_PIXEL[target.format];
  const bytes = bytesOf(target.data);
  const unbroken = part.stride === part.width && part.width === target.width;
  const [rows, length] = unbroken ? [1, area(part)] : [part.height, part.width];
  for (let row = 0; row < rows; row++) {
    const from = (part.start + row * part.stride) * pixelBytes;
    const to = ((part.y - origin.y + row) * target.width + part.x - origin.x) * pixelBytes;
    bytes.set(mapped.subarray(from, from + length * pixelBytes), to);
  }
}

/** Copies tiles out of the pool, to the host or to a texture. */
export class Downloader {
  readonly #device: GPUDevice;
  readonly #pool: TilePool;
  readonly #copier: TileCopier | undefined;
  readonly #staging: StagingBuffers;

  constructor(device: GPUDevice, pool: TilePool, copier: TileCopier | undefined) {
    this.#device = device;
    this.#pool = pool;
    this.#copier = copier;
    this.#staging = new StagingBuffers(device, GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST);
  }

  toHost(tiles: TileSet, rect: Rect): Download {
    const [staging, parts] = this.#copier
      ? this.#stageRows(this.#copier, tiles, rect)
      : this.#stageTiles(tiles, rect);
    // Asked for now, it waits only for this copy and not for work that is queued later.
    const mapping = staging.mapAsync(GPUMapMode.READ);
    mapping.catch(() => undefined);
    return {
      finish: async (target, origin): Promise<void> => {
        await mapping;
        const mapped = new Uint8Array(staging.getMappedRange());
        for (const part of parts) unstage(mapped, part, target, origin);
        staging.unmap();
        this.#staging.giveBack(staging);
      },
    };
  }

  /** `origin` is the place in the picture of the texture's top left. */
  toTexture(tiles: TileSet, rect: Rect, texture: GPUTexture, origin: Point): void {
    const placeOf = ({ x, y }: Point): GPUTexelCopyTextureInfo => ({
      texture,
      origin: [x - origin.x, y - origin.y],
    });
    if (this.#copier) return this.#copier.toTexture(placeOf(rect), tiles, rect);
    const bytesPerRow = tiles.grid.tile.width * BYTES_PER_PIXEL[tiles.picture.format];
    const encoder = this.#device.createCommandEncoder();
    for (const { x, y, width, height } of tiles.grid.cut(rect)) {
      encoder.copyBufferToTexture(
        { buffer: this.#pool.buffer, offset: tiles.offsetAt(x, y), bytesPerRow },
        placeOf({ x, y }),
        [width, height],
      );
    }
    this.#device.queue.submit([encoder.finish()]);
  }

  destroy(): void {
    this.#staging.destroy();
  }

  #stageRows(copier: TileCopier, tiles: TileSet, rect: Rect): [GPUBuffer, Staged[]] {
    const staging = this.#staging.take(area(rect) * BYTES_PER_PIXEL[tiles.picture.format]);
    copier.toStaging(staging, tiles, rect);
    return [staging, [{ ...rect, start: 0, stride: rect.width }]];
  }

  #stageTiles(tiles: TileSet, rect: Rect): [GPUBuffer, Staged[]] {
    const pixelBytes = BYTES_PER_PIXEL[tiles.picture.format];
    const stride = tiles.grid.tile.width;
    const span = ({ width, height }: Rect): number => (height - 1) * stride + width;
    let pixels = 0;
    const parts = tiles.grid.cut(rect).map((part) => {
      pixels += span(part);
      return { ...part, start: pixels - span(part), stride };
    });
    const staging = this.#staging.take(pixels * pixelBytes);
    const encoder = this.#device.createCommandEncoder();
    for (const part of parts) {
      const from = tiles.offsetAt(part.x, part.y);
      encoder.copyBufferToBuffer(
        this.#pool.buffer,
        from,
        staging,
        part.start * pixelBytes,
        span(part) * pixelBytes,
      );
    }
    this.#device.queue.submit([encoder.finish()]);
    return [staging, parts];
  }
}
