const MAX_BYTES_KEPT = 32 * 2 ** 20;
const MAX_BUFFERS_KEPT = 128;

/** Small buffers that calculations are done with. In a batch, making them costs more than using them. */
export class SpareBuffers {
  readonly #spare: GPUBuffer[] = [];
  #bytes = 0;

  take(size: number, usage: GPUBufferUsageFlags): GPUBuffer | undefined {
    const at = this.#spare.findLastIndex((spare) => spare.size === size && spare.usage === usage);
    if (at < 0) return undefined;
    this.#bytes -= size;
    return this.#spare.splice(at, 1)[0];
  }

  giveBack(buffer: GPUBuffer): void {
    if (buffer.size > MAX_BYTES_KEPT / 2) return buffer.destroy();
    this.#spare.push(buffer);
    this.#bytes += buffer.size;
    this.#keepAtMost(MAX_BYTES_KEPT);
  }

  destroy(): void {
    this.#keepAtMost(0);
  }

  #keepAtMost(bytes: number): void {
    while (this.#bytes > bytes || this.#spare.length > MAX_BUFFERS_KEPT) {
      const oldest = this.#spare.shift();
      this.#bytes -= oldest?.size ?? 0;
      oldest?.destroy();
    }
  }
}
