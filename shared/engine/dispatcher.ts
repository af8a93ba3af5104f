import { enclose, rectOf, type Rect } from '../base/geometry/rect';
import type { DispatchData } from './dispatch-data';
import { GrowingBuffer } from './growing-buffer';
import type { TilePool } from './tile-pool';
import type { TileSet } from './tile-set';
import { UNIT_BYTES, type Traversal } from './traversal';

const SLOT_BUFFER_BYTES = 65_536;
const JOB_WORDS = 5;

/**
 * Puts dispatches on the queue. Each is submitted at once, so that it stays in order with the
 * writes that later reuse its buffers and pages.
 */
export class Dispatcher {
  readonly #device: GPUDevice;
  readonly #pool: TilePool;
  readonly #slots: GPUBuffer;
  readonly #words: GrowingBuffer;

  constructor(device: GPUDevice, pool: TilePool) {
    this.#device = device;
    this.#pool = pool;
    this.#slots = device.createBuffer({
      size: SLOT_BUFFER_BYTES,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    this.#words = new GrowingBuffer(device);
  }

  /** Fills `jobs`, each a rectangle within one of `output`'s tiles. */
  fill(
    pipeline: GPUComputePipeline,
    data: DispatchData,
    output: TileSet,
    jobs: readonly Rect[],
    { pixelsPerStep, workgroup, across, runLength }: Traversal,
  ): void {
    const list = new Int32Array(jobs.length * JOB_WORDS);
    jobs.forEach(({ x, y, width, height }, index) => {
      list.set([x, y, width, height, output.offsetAt(x, y) / UNIT_BYTES], index * JOB_WORDS);
    });
    data.setJobs(list);
    const largest = enclose(jobs.map(rectOf));
    this.run(pipeline, data, [
      Math.ceil(largest.width / pixelsPerStep / (across ? runLength : 1) / workgroup[0]),
      Math.ceil(largest.height / (across ? 1 : runLength) / workgroup[1]),
      jobs.length,
    ]);
  }

  run(
    pipeline: GPUComputePipeline,
    data: DispatchData,
    [x, y, z]: readonly [number, number?, number?],
    ownBindings: readonly GPUBindingResource[] = [],
  ): void {
    const { queue } = this.#device;
    const words = this.#words.write(data.tables);
    queue.writeBuffer(this.#slots, 0, data.slots.buffer);

    const encoder = this.#device.createCommandEncoder();
    const computePass = encoder.beginComputePass();
    computePass.setPipeline(pipeline);
    const shared = [this.#pool.buffer, words, this.#slots].map((buffer) => ({ buffer }));
    [shared, ownBindings].forEach((resources, group) => {
      if (resources.length === 0) return;
      const entries = resources.map((resource, binding) => ({ binding, resource }));
      const layout = pipeline.getBindGroupLayout(group);
      computePass.setBindGroup(group, this.#device.createBindGroup({ layout, entries }));
    });
    computePass.dispatchWorkgroups(x, y ?? 1, z ?? 1);
    computePass.end();
    queue.submit([encoder.finish()]);
  }

  destroy(): void {
    this.#slots.destroy();
    this.#words.destroy();
  }
}
