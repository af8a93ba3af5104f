import { LRUCache } from 'lru-cache';
import { UserError } from '../base/errors';
import type { SampleFormat } from '../pixels/pixels';
import type { Program } from './program';
import {
  FILL_ENTRY,
  SCAN_ENTRY,
  shaderSignature,
  shaderSource,
  type ShaderShape,
} from './shader-source';

const PIPELINES_KEPT = 256;

interface ShaderMessage {
  /** From 1. The lines of the root's own kernel come first. */
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

export class ShaderError extends UserError {
  override readonly name: string = 'ShaderError';

  constructor(readonly messages: readonly ShaderMessage[]) {
    super(
      'bad-kernel',
      `A kernel does not compile: ${messages[0]?.text ?? 'the driver gave no reason'}.`,
    );
  }
}

/** Compiles each distinct program once. */
export class Pipelines {
  readonly #device: GPUDevice;
  readonly #shape: ShaderShape;
  readonly #compiled = new LRUCache<string, Promise<GPUComputePipeline>>({ max: PIPELINES_KEPT });

  constructor(device: GPUDevice, shape: ShaderShape) {
    this.#device = device;
    this.#shape = shape;
  }

  get(program: Program, output: SampleFormat | undefined): Promise<GPUComputePipeline> {
    const signature = shaderSignature(program, this.#shape, output);
    const compiling =
      this.#compiled.get(signature) ??
      this.#compile(shaderSource(program, this.#shape, output), output ? FILL_ENTRY : SCAN_ENTRY);
    this.#compiled.set(signature, compiling);
    // It fails where it is awaited, or not at all if its caller fails first.
    compiling.catch(() => undefined);
    return compiling;
  }

  async #compile(code: string, entryPoint: string): Promise<GPUComputePipeline> {
    // A kernel that does not compile is the kernel's fault, and must not count against the device.
    this.#device.pushErrorScope('validation');
    const module = this.#device.createShaderModule({ code });
    if (await this.#device.popErrorScope()) {
      const { messages } = await module.getCompilationInfo();
      throw new ShaderError(
        [...messages]
          .filter(({ type }) => type === 'error')
          .map(({ lineNum, linePos, message }) => ({
            line: lineNum,
            column: linePos,
            text: message.replace(/\bs\d+_/g, ''),
          })),
      );
    }
    return this.#device.createComputePipelineAsync({
      layout: 'auto',
      compute: { module, entryPoint },
    });
  }
}
