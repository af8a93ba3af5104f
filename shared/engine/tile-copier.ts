import code from '@shaders/engine/copy-tiles.wgsl?raw';
import type { Rect } from '../base/geometry/rect';
import { BYTES_PER_PIXEL } from '../pixels/pixels';
import { GrowingBuffer } from './growing-buffer';
import type { TilePool } from './tile-pool';
import type { TileSet } from './tile-set';

const WORD_BYTES = 4;
const WORKGROUP = { width: 64, height: 4 };
/** WebGPU's rule for a copy to a texture. */
const ROW_ALIGNMENT = 256;

function rowBytes({ picture }: TileSet, { width }: Rect): number {
  return width * BYTES_PER_PIXEL[picture.format];
}

/**
 * Cuts rows into tiles and joins them again on the GPU, which leaves the host one long copy in
 * place of a short one for every row of every tile. A software adapter is quicker without it.
 */
export class TileCopier {
  readonly #device: GPUDevice;
  readonly #pool: TilePool;
  readonly #rows: GrowingBuffer;
  readonly #request: GrowingBuffer;
  #pipeline: GPUComputePipeline | undefined;

  constructor(device: GPUDevice, pool: TilePool) {
    this.#device = device;
    this.#pool = pool;
    this.#rows = new GrowingBuffer(device);
    this.#request = new GrowingBuffer(device);
  }

  /** `staging` holds the pixels of `rect` row by row. */
  fromStaging(staging: GPUBuffer, tiles: TileSet, rect: Rect): void {
    const stride = rowBytes(tiles, rect);
    this.#submit((encoder) => {
      const size = stride * rect.height;
      encoder.copyBufferToBuffer(staging, 0, this.#rows.atLeast(size), 0, size);
      this.#rearrange(encoder, 'into-tiles', tiles, rect, stride);
    });
  }

  toStaging(staging: GPUBuffer, tiles: TileSet, rect: Rect): void {
    const stride = rowBytes(tiles, rect);
    this.#submit((encoder) => {
      const rows = this.#rearrange(encoder, 'into-rows', tiles, rect, stride);
      encoder.copyBufferToBuffer(rows, 0, staging, 0, stride * rect.height);
    });
  }

  toTexture(target: GPUTexelCopyTextureInfo, tiles: TileSet, rect: Rect): void {
    const bytesPerRow = Math.ceil(rowBytes(tiles, rect) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    this.#submit((encoder) => {
      const buffer = this.#rearrange(encoder, 'into-rows', tiles, rect, bytesPerRow);
      encoder.copyBufferToTexture({ buffer, bytesPerRow }, target, [rect.width, rect.height]);
    });
  }

  destroy(): void {
    this.#rows.destroy();
    this.#request.destroy();
  }

  #submit(record: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.#device.createCommandEncoder();
    record(encoder);
    this.#device.queue.submit([encoder.finish()]);
  }

  /** Returns the buffer of rows, which are `stride` bytes apart. */
  #rearrange(
    encoder: GPUCommandEncoder,
    direction: 'into-tiles' | 'into-rows',
    tiles: TileSet,
    rect: Rect,
    stride: number,
  ): GPUBuffer {
    const device = this.#device;
    const { grid } = tiles;
    const pixelWords = BYTES_PER_PIXEL[tiles.picture.format] / WORD_BYTES;
    const rowWords = stride / WORD_BYTES;
    const parts = grid.cut(rect);
    const request = new Uint32Array(4 * (1 + parts.length));
    request.set([grid.tile.width * pixelWords, rowWords, Number(direction === 'into-tiles')]);
    parts.forEach(({ x, y, width, height }, index) => {
      const inRows = (y - rect.y) * rowWords + (x - rect.x) * pixelWords;
      const job = [tiles.offsetAt(x, y) / WORD_BYTES, inRows, width * pixelWords, height];
      request.set(job, 4 * (1 + index));
    });
    const rows = this.#rows.atLeast(stride * rect.height);
    const buffers = [this.#pool.buffer, rows, this.#request.write([request])];
    const pipeline = (this.#pipeline ??= device.createComputePipeline({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }) },
    }));
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));

    const computePass = encoder.beginComputePass({ label: 'copy tiles' });
    computePass.setPipeline(pipeline);
    computePass.setBindGroup(
      0,
      device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }),
    );
    computePass.dispatchWorkgroups(
      Math.ceil((grid.tile.width * pixelWords) / WORKGROUP.width),
      Math.ceil(grid.tile.height / WORKGROUP.height),
      parts.length,
    );
    computePass.end();
    return rows;
  }
}
