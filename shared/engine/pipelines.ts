import { LRUCache } from 'lru-cache';
import { UserError } from '../base/errors';
import type { SampleFormat } from '../pixels/pixels';
import type { Speed } from './pace';
import type { Program } from './program';
import type { EngineSettings } from './settings';
import { FILL_ENTRY, SCAN_ENTRY, shaderSignature, shaderSource } from './shader-source';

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

export interface Shader {
  readonly compiling: Promise<GPUComputePipeline>;
  readonly speed: Speed;
}

/** Compiles each distinct program once. */
export class Pipelines {
  readonly #device: GPUDevice;
  readonly #settings: EngineSettings;
  readonly #shaders = new LRUCache<string, Shader>({ max: PIPELINES_KEPT });

  constructor(device: GPUDevice, settings: EngineSettings) {
    this.#device = device;
    this.#settings = settings;
  }

  get(program: Program, output: SampleFormat | undefined): Shader {
    const signature = shaderSignature(program, this.#settings, output);
    const known = this.#shaders.get(signature);
    if (known) return known;
    const code = shaderSource(program, this.#settings, output);
    const compiling = this.#compile(code, output ? FILL_ENTRY : SCAN_ENTRY);
    // It fails where it is awaited, or not at all if its caller fails first.
    compiling.catch(() => undefined);
    const shader = { compiling, speed: { work: this.#settings.sliceWork } };
    this.#shaders.set(signature, shader);
    return shader;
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
