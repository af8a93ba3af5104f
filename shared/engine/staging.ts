const BUFFERS_KEPT = 3;

/** Buffers that the host can map, kept for reuse: making one costs more than filling it. */
export class StagingBuffers {
  readonly #device: GPUDevice;
  readonly #usage: GPUBufferUsageFlags;
  readonly #spare: GPUBuffer[] = [];

  constructor(device: GPUDevice, usage: GPUBufferUsageFlags) {
    this.#device = device;
    this.#usage = usage;
  }

  /** With `wait`, a buffer is reused only once so many others have been given back after it. */
  take(bytes: number, wait = 0): GPUBuffer {
    const fits = this.#spare.findIndex((buffer) => buffer.size >= bytes);
    const [spare] = fits < 0 || this.#spare.length <= wait ? [] : this.#spare.splice(fits, 1);
    const size = 2 ** Math.ceil(Math.log2(bytes));
    return spare ?? this.#device.createBuffer({ label: 'staging', size, usage: this.#usage });
  }

  giveBack(buffer: GPUBuffer): void {
    this.#spare.push(buffer);
    if (this.#spare.length > BUFFERS_KEPT) this.#spare.shift()?.destroy();
  }

  destroy(): void {
    for (const buffer of this.#spare.splice(0)) buffer.destroy();
  }
}
