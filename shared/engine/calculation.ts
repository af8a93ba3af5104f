import type { Engine } from './engine';
import { largestBuffer } from './tile-pool';
import { UserError } from '../base/errors';

const WORD_BYTES = 4;
const MAX_WORKGROUPS_A_SIDE = 65_535;

/** A shader that works on buffers of words. */
export interface EntryPoint {
  readonly code: string;
  readonly entry: string;
}

/** One run of it. */
interface Dispatch extends EntryPoint {
  /** Bound to `@group(0)`, from `@binding(0)` on. The entry point must use them all. */
  readonly buffers: readonly GPUBuffer[];
  /** More than fit in a row are folded into rows, so the shader must ignore the surplus. */
  readonly workgroups: number;
}

type ByEntry = Map<string, Promise<GPUComputePipeline>>;

/** By code, and then by entry: joining the two would mean hashing all the code at every dispatch. */
const pipelines = new WeakMap<GPUDevice, Map<string, ByEntry>>();

export function pipelineFor(
  device: GPUDevice,
  { code, entry }: EntryPoint,
): Promise<GPUComputePipeline> {
  const byCode = pipelines.get(device) ?? new Map<string, ByEntry>();
  const known: ByEntry = byCode.get(code) ?? new Map<string, Promise<GPUComputePipeline>>();
  const pipeline =
    known.get(entry) ??
    device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module: device.createShaderModule({ code }), entryPoint: entry },
    });
  pipelines.set(device, byCode.set(code, known.set(entry, pipeline)));
  return pipeline;
}

/** A buffer on its way to the host. */
interface Readback {
  readonly staging: GPUBuffer;
  readonly mapping: Promise<undefined>;
}

interface Context {
  readonly buffers: GPUBuffer[];
  readonly hasTurn: boolean;
  /** Takes the commands of a calculation that `together` made. */
  readonly encoder?: GPUCommandEncoder;
}

type Calculate<Result> = (calculation: Calculation) => Promise<Result>;

/** The buffers of one calculation, which all go when it ends. */
export class Calculation {
  readonly #context: Context;

  private constructor(
    readonly engine: Engine,
    readonly signal: AbortSignal | undefined,
    context: Context,
  ) {
    this.#context = context;
  }

  static use<Result>(
    engine: Engine,
    signal: AbortSignal | undefined,
    calculate: Calculate<Result>,
  ): Promise<Result> {
    return new Calculation(engine, signal, { buffers: [], hasTurn: false }).#run(calculate);
  }

  /** As `use`, for a caller that has the engine's turn already. */
  static inTurn<Result>(
    engine: Engine,
    signal: AbortSignal | undefined,
    calculate: Calculate<Result>,
  ): Promise<Result> {
    return new Calculation(engine, signal, { buffers: [], hasTurn: true }).#run(calculate);
  }

  /** A storage buffer of so many zeroed words. */
  zeros(words: number): Promise<GPUBuffer> {
    return this.#record((encoder) => {
      const buffer = this.#storage(words);
      encoder.clearBuffer(buffer);
      return buffer;
    });
  }

  holding(words: readonly number[] | Uint32Array): Promise<GPUBuffer> {
    const data = words instanceof Uint32Array ? words : Uint32Array.from(words);
    return this.#inTurn(() => {
      const buffer = this.#storage(data.length);
      const { queue } = this.engine.device;
      queue.writeBuffer(buffer, 0, data.buffer, data.byteOffset, data.byteLength);
      return buffer;
    });
  }

  dispatch(dispatch: Dispatch): Promise<void> {
    const { device } = this.engine;
    return this.#record(async (encoder) => {
      const pipeline = await pipelineFor(device, dispatch);
      const entries = dispatch.buffers.map((buffer, binding) => ({
        binding,
        resource: { buffer },
      }));
      const rows = Math.ceil(dispatch.workgroups / MAX_WORKGROUPS_A_SIDE);
      const computePass = encoder.beginComputePass();
      computePass.setPipeline(pipeline);
      const layout = pipeline.getBindGroupLayout(0);
      computePass.setBindGroup(0, device.createBindGroup({ layout, entries }));
      computePass.dispatchWorkgroups(Math.ceil(dispatch.workgroups / rows), rows);
      computePass.end();
    });
  }

  /** Several steps in one turn and one submission, each of which costs a wait. They cannot read. */
  together<Result>(steps: Calculate<Result>): Promise<Result> {
    return this.#record((encoder) => steps(this.#recordingTo(encoder)));
  }

  /** As `together`, and reads the buffer that the steps return. */
  async outcome(
    steps: Calculate<GPUBuffer>,
    first = 0,
    count?: number,
  ): Promise<Uint32Array<ArrayBuffer>> {
    const { staging, mapping } = await this.#inTurn(async (): Promise<Readback> => {
      const staging = await this.#submit(async (encoder) => {
        const buffer = await steps(this.#recordingTo(encoder));
        const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
        const copy = this.#take(count ?? wordsIn(buffer) - first, usage);
        encoder.copyBufferToBuffer(buffer, first * WORD_BYTES, copy, 0, copy.size);
        return copy;
      });
      const mapping = this.engine.map(staging);
      mapping.catch(() => undefined);
      return { staging, mapping };
    });
    await mapping;
    const words = new Uint32Array(staging.getMappedRange().slice(0));
    staging.unmap();
    return words;
  }

  read(buffer: GPUBuffer, first = 0, count?: number): Promise<Uint32Array> {
    return this.outcome(() => Promise.resolve(buffer), first, count);
  }

  async #run<Result>(calculate: Calculate<Result>): Promise<Result> {
    const { buffers } = this.#context;
    try {
      const result = await calculate(this);
      for (const buffer of buffers.splice(0)) this.engine.spareBuffers.giveBack(buffer);
      return result;
    } finally {
      // After a failure, one may still be mapped or on its way.
      for (const buffer of buffers) buffer.destroy();
    }
  }

  #recordingTo(encoder: GPUCommandEncoder): Calculation {
    return new Calculation(this.engine, this.signal, { ...this.#context, hasTurn: true, encoder });
  }

  async #inTurn<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return this.#context.hasTurn ? work() : this.engine.run(async () => work(), this.signal);
  }

  #record<Result>(step: (encoder: GPUCommandEncoder) => Result | Promise<Result>): Promise<Result> {
    const { encoder } = this.#context;
    return this.#inTurn(() => (encoder ? step(encoder) : this.#submit(step)));
  }

  async #submit<Result>(
    step: (encoder: GPUCommandEncoder) => Result | Promise<Result>,
  ): Promise<Result> {
    const { device } = this.engine;
    const encoder = device.createCommandEncoder();
    const result = await step(encoder);
    device.queue.submit([encoder.finish()]);
    return result;
  }

  #storage(words: number): GPUBuffer {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    return this.#take(words, STORAGE | COPY_SRC | COPY_DST);
  }

  #take(words: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const { device, spareBuffers } = this.engine;
    const size = words * WORD_BYTES;
    if (size > largestBuffer(device)) {
      throw new UserError(
        'too-large',
        'The picture has more detail than this GPU can analyse at once.',
      );
    }
    const buffer = spareBuffers.take(size, usage) ?? device.createBuffer({ size, usage });
    this.#context.buffers.push(buffer);
    return buffer;
  }
}

/** At least `least`, and one of few lengths, so that the next picture can reuse the buffer. */
export function usualLength(least: number): number {
  const grain = 2 ** Math.max(0, Math.floor(Math.log2(least)) - 2);
  return Math.ceil(least / grain) * grain;
}

export function wordsIn(buffer: GPUBuffer): number {
  return buffer.size / WORD_BYTES;
}
