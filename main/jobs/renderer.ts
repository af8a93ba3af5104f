import pLimit from 'p-limit';
import type { Notice } from '@shared/base/notices';
import { isAnimated, STILL, type Moment } from '@shared/operations/declaring/keyframes';
import { Engine } from '@shared/engine/engine';
import type { EngineOptions } from '@shared/engine/settings';
import { problemOf, UsageError, UserError } from '@shared/base/errors';
import { writableFormatNamed } from '@shared/files/formats/formats';
import type { OutputOptions } from '@shared/files/output/options';
import { showsItsSource } from '@shared/document/unedited';
import type { Size } from '@shared/base/geometry/rect';
import type { Edit } from '@shared/operations/declaring/operation';
import { anyJoinsSlices, operationNamed } from '@shared/operations/registry';
import type { Plan } from '@shared/imaging/plans/plan';
import { Planner } from '@shared/planning/planner';
import type { ReadOptions } from '../formats';
import { exportImage, frameOf, type ExportResult } from './write';
import { openGpu, type Gpu } from '../system/gpu/open-gpu';
import { GpuEngine } from '../system/gpu/gpu-engine';
import { FileResources } from './open/file-resources';
import { openInput, standIn, type Input, type InputInfo } from './open/input';

export interface RenderOutput {
  /** Its folder must exist. */
  readonly path: string;
  readonly overwrite: boolean;
  /** Whether the file takes the place of the input, now or once it is moved. */
  readonly replacesOriginal?: boolean | undefined;
  readonly operations: readonly Edit[];
  readonly options: OutputOptions;
}

export interface RenderOptions {
  readonly signal?: AbortSignal | undefined;
  /** From 0 to 1. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

const NOT_ANIMATED: Notice = {
  code: 'not-animated',
  message: 'There is one frame, so values that change keep their first.',
  nextStep: { command: 'See --frames.' },
};

/** Applies edits to inputs and writes the results. `apply` and every batch go through it. */
export class Renderer {
  #planner: Planner;
  readonly #gpu: GpuEngine;
  readonly #renders = pLimit(1);

  private constructor(
    engine: Engine,
    readonly software: boolean,
  ) {
    this.#planner = new Planner(engine, new FileResources());
    // Only a failure that outlasts every new engine is worth a message.
    this.#gpu = new GpuEngine(engine, () => undefined);
  }

  get planner(): Planner {
    return this.#planner;
  }

  get engine(): Engine {
    return this.#planner.engine;
  }

  static async open(options: EngineOptions = {}, gpu: Promise<Gpu> = openGpu()): Promise<Renderer> {
    const { device, description } = await gpu;
    const { software } = description;
    return new Renderer(new Engine(device, { ...options, software }), software);
  }

  async plan(
    input: Input,
    operations: readonly Edit[],
    moment: Moment = STILL,
    signal?: AbortSignal,
  ): Promise<Plan> {
    const options = { moment, signal };
    return this.planner.stack(await input.plan(this.planner, options), operations, options);
  }

  /** The notices include the input's. If the GPU fails meanwhile, it starts again on a new engine. */
  async write(
    input: Input,
    output: RenderOutput,
    options: RenderOptions = {},
  ): Promise<ExportResult> {
    const result = await this.#gpu.run((engine) => {
      if (engine !== this.engine) this.#planner = new Planner(engine, this.#planner.resources);
      return this.#write(input, output, options);
    });
    return result.whole ? result : { ...result, notices: [...input.notices, ...result.notices] };
  }

  async #write(
    input: Input,
    output: RenderOutput,
    { signal, onProgress }: RenderOptions,
  ): Promise<ExportResult> {
    const { path, overwrite, operations, options } = output;
    const format = writableFormatNamed(options.format ?? '');
    if (format?.kind === 'project') {
      const { writeAsProject } = await import('./project-output');
      return writeAsProject(this.engine, input, output, { signal, onProgress });
    }
    if (format?.kind === 'layered') {
      const { writeAsLayers } = await import('./layered-files');
      return writeAsLayers(this, input, { ...output, format }, { signal, onProgress });
    }
    const frames = options.frames ?? (anyJoinsSlices(operations) ? 1 : input.frames);
    const result = await exportImage({
      engine: this.engine,
      renders: this.#renders,
      picture: async (frame) =>
        frameOf(await this.plan(input, operations, { frame, frames }, signal)),
      frames,
      original: input.original,
      replaces: output.replacesOriginal ? input.original : undefined,
      unedited: operations.length === 0 && (!input.document || showsItsSource(input.document)),
      path,
      overwrite,
      options: input.fps === undefined ? options : { fps: input.fps, ...options },
      signal,
      onProgress,
    });
    const stilled =
      frames === 1 && operations.some(({ values }) => Object.values(values).some(isAnimated));
    return stilled ? { ...result, notices: [...result.notices, NOT_ANIMATED] } : result;
  }

  /** The size that each stack would make. The file is decoded only if an operation must see it. */
  async measure(
    file: { readonly path: string; readonly info: InputInfo; readonly read: ReadOptions },
    stacks: readonly (readonly Edit[])[],
  ): Promise<Size[]> {
    const analysed = stacks.flat().some(({ op }) => operationNamed(op).analyse);
    const input = analysed ? await openInput(file.path, file.read) : undefined;
    try {
      const sizes: Size[] = [];
      for (const stack of stacks) {
        const { width, height } = await (input
          ? this.plan(input, stack)
          : this.planner.stack(this.planner.source(standIn(file.info)), stack));
        sizes.push({ width, height });
      }
      return sizes;
    } finally {
      await input?.close();
    }
  }
}

/** An operation's error says what is wrong but not with which file, so this adds the name. */
export function aboutFile(error: unknown, path: string): unknown {
  const { code, message, subject, nextStep } = problemOf(error);
  if (code === 'cancelled' || subject === path) return error;
  const details = { subject: path, brief: message, nextStep, cause: error };
  return code === 'bad-usage'
    ? new UsageError(`${path}: ${message}`, details)
    : new UserError(code, `${path}: ${message}`, details);
}
