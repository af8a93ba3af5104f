import { bytesOf } from '../pixels/pixels';

const SMALLEST_BYTES = 65_536;

/** A storage buffer for passing contents, replaced by a larger one when they do not fit. */
export class GrowingBuffer {
  readonly #device: GPUDevice;
  #buffer: GPUBuffer | undefined;
  #joined = new Uint8Array();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  atLeast(bytes: number): GPUBuffer {
    if (this.#buffer && this.#buffer.size >= bytes) return this.#buffer;
    this.#buffer?.destroy();
    return (this.#buffer = this.#device.createBuffer({
      size: Math.max(SMALLEST_BYTES, 2 ** Math.ceil(Math.log2(bytes))),
      usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST,
    }));
  }

  /** Fills it with `parts`, one after another. */
  write(parts: readonly ArrayBufferView[]): GPUBuffer {
    const length = parts.reduce((sum, part) => sum + part.byteLength, 0);
    if (this.#joined.length < length) this.#joined = new Uint8Array(2 * length);
    let start = 0;
    for (const part of parts) {
      this.#joined.set(bytesOf(part), start);
      start += part.byteLength;
    }
    const buffer = this.atLeast(length);
    this.#device.queue.writeBuffer(buffer, 0, this.#joined.buffer, 0, length);
    return buffer;
  }

  destroy(): void {
    this.#buffer?.destroy();
  }
}
