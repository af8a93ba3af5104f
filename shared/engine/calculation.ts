import type { Engine } from './engine';
import { UserError } from '../base/errors';

const WORD_BYTES = 4;
const MAX_WORKGROUPS_A_SIDE = 65_535;

/** One run of a shader that works on buffers of words. */
interface Dispatch {
  readonly code: string;
  readonly entry: string;
  /** Bound to `@group(0)`, from `@binding(0)` on. The entry point must use them all. */
  readonly buffers: readonly GPUBuffer[];
  /** More than fit in a row are folded into rows, so the shader must ignore the surplus. */
  readonly workgroups: number;
}

const pipelines = new WeakMap<GPUDevice, Map<string, Promise<GPUComputePipeline>>>();

function pipelineFor(device: GPUDevice, { code, entry }: Dispatch): Promise<GPUComputePipeline> {
  const known = pipelines.get(device) ?? new Map<string, Promise<GPUComputePipeline>>();
  const pipeline =
    known.get(entry + code) ??
    device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }), entryPoint: entry },
    });
  pipelines.set(device, known.set(entry + code, pipeline));
  return pipeline;
}

/** The buffers of one calculation, which all go when it ends. */
export class Calculation {
  readonly #buffers: GPUBuffer[] = [];

  private constructor(
    readonly engine: Engine,
    readonly signal: AbortSignal | undefined,
  ) {}

  static async use<Result>(
    engine: Engine,
    signal: AbortSignal | undefined,
    calculate: (calculation: Calculation) => Promise<Result>,
  ): Promise<Result> {
    const calculation = new Calculation(engine, signal);
    try {
      return await calculate(calculation);
    } finally {
      for (const buffer of calculation.#buffers) buffer.destroy();
    }
  }

  /** A storage buffer of so many zeroed words. */
  zeros(words: number): Promise<GPUBuffer> {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.#create(words, STORAGE | COPY_SRC | COPY_DST);
  }

  async holding(words: readonly number[] | Uint32Array): Promise<GPUBuffer> {
    const buffer = await this.zeros(words.length);
    this.engine.device.queue.writeBuffer(buffer, 0, Uint32Array.from(words).buffer);
    return buffer;
  }

  dispatch(dispatch: Dispatch): Promise<void> {
    const { device } = this.engine;
    return this.engine.run(async () => {
      const pipeline = await pipelineFor(device, dispatch);
      const entries = dispatch.buffers.map((buffer, binding) => ({
        binding,
        resource: { buffer },
      }));
      const rows = Math.ceil(dispatch.workgroups / MAX_WORKGROUPS_A_SIDE);
      const encoder = device.createCommandEncoder();
      const computePass = encoder.beginComputePass();
      computePass.setPipeline(pipeline);
      const layout = pipeline.getBindGroupLayout(0);
      computePass.setBindGroup(0, device.createBindGroup({ layout, entries }));
      computePass.dispatchWorkgroups(Math.ceil(dispatch.workgroups / rows), rows);
      computePass.end();
      device.queue.submit([encoder.finish()]);
    }, this.signal);
  }

  async read(buffer: GPUBuffer, first = 0, count = wordsIn(buffer) - first): Promise<Uint32Array> {
    const { device } = this.engine;
    const staging = await this.#create(count, GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST);
    const encoder = device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, first * WORD_BYTES, staging, 0, staging.size);
    device.queue.submit([encoder.finish()]);
    await this.engine.map(staging);
    return new Uint32Array(staging.getMappedRange().slice(0));
  }

  #create(words: number, usage: GPUBufferUsageFlags): Promise<GPUBuffer> {
    const { device } = this.engine;
    const size = words * WORD_BYTES;
    if (size > Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize)) {
      throw new UserError(
        'too-large',
        'The picture has more detail than this GPU can analyse at once.',
      );
    }
    return this.engine.run(() => {
      const buffer = device.createBuffer({ size, usage });
      this.#buffers.push(buffer);
      return Promise.resolve(buffer);
    }, this.signal);
  }
}

export function wordsIn(buffer: GPUBuffer): number {
  return buffer.size / WORD_BYTES;
}
