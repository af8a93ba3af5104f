import pLimit from 'p-limit';
import type { Size } from '@shared/base/geometry/rect';
import { Notices, type Notice } from '@shared/base/notices';
import type { Engine } from '@shared/engine/engine';
import type { EngineOptions } from '@shared/engine/settings';
import { decoderFor } from '@shared/engine/tile-decoder';
import { writableFormatNamed, writableFormatOfPath } from '@shared/files/formats/formats';
import type { WritableFormat } from '@shared/files/formats/formats';
import type { ReadOptions } from '@shared/files/formats/read-options';
import type { Edit } from '@shared/operations/declaring/operation';
import { operationNamed } from '@shared/operations/registry';
import { Planner } from '@shared/planning/planner';
import type { GpuReading } from '../formats/common/codec/header';
import { apartFromLayers } from '../formats/common/layers/losses';
import { modifiedAt, setModified } from '../system/disk/file-dates';
import { engineOn, GpuEngine } from '../system/gpu/gpu-engine';
import { sidecarToUse } from '../storage/folder/find-sidecar';
import { openGpu, type Gpu } from '../system/gpu/open-gpu';
import type { Controls, Conversion, Output, Rendition } from './conversion';
import { encodeRequestOf, lossesOfFlat, writeFlat } from './flat-output';
import { FileResources } from './open/file-resources';
import { openInput, planInput, standIn, type Input, type InputInfo } from './open/input';
import { refuseToLoseText, refuseToReplaceRaw } from './replaced-file';
import { restoresOriginal } from './restoring';
import { encodeImage } from './write';
import type { EncodeResult, ExportResult } from './write/request';

function formatOf({ options, path }: Output): WritableFormat | undefined {
  return options.format ? writableFormatNamed(options.format) : writableFormatOfPath(path);
}

function noticesOfReading(input: Input, output: Output): readonly Notice[] {
  const format = formatOf(output);
  const isExact =
    format?.kind === 'flat' ? input.plansMerged : restoresOriginal(input, output, format);
  return isExact ? apartFromLayers(input.notices) : input.notices;
}

// Layers and projects need a lot of code that most runs never load.
async function write(conversion: Conversion): Promise<ExportResult> {
  const format = formatOf(conversion.output);
  if (format?.kind === 'project')
    return (await import('./project-output')).writeAsProject(conversion);
  if (format?.kind === 'layered')
    return (await import('./layered-output')).writeLayered(conversion, format);
  return writeFlat(conversion);
}

async function lossesOf(conversion: Conversion): Promise<readonly Notice[]> {
  const format = formatOf(conversion.output);
  if (format?.kind !== 'layered') return lossesOfFlat(conversion);
  return (await import('./layered-output')).lossesOfLayered(conversion, format);
}

/** Puts what the operations said before the notices of writing. */
function withRemarks<Wanted extends Rendition, Result extends Pick<ExportResult, 'notices'>>(
  work: (conversion: Conversion<Wanted>) => Promise<Result>,
): typeof work {
  return async (conversion) => {
    const result = await work(conversion);
    return { ...result, notices: [...conversion.notices, ...result.notices] };
  };
}

/** Leaves to the GPU what it decodes sooner than the host. While it is opening, the host decodes. */
export function readingWith(opening: Promise<Converter>, signal?: AbortSignal): GpuReading {
  return {
    async checkOnGpu(picture) {
      const converter = await Promise.race([opening, undefined]).catch(() => undefined);
      const check = async (engine: Engine): Promise<boolean | undefined> =>
        decoderFor(engine, picture)?.check(engine, signal);
      return (await converter?.gpu.run(check)) ?? false;
    },
  };
}

/**
 * The one way from an input to a file, for the editor, `apply`, batches and the library.
 * If the GPU fails under any of its work, that starts again on a new engine.
 */
export class Converter {
  readonly #resources = new FileResources();
  readonly #renders = pLimit(1);
  #planner: Planner | undefined;

  /** Converters may share a GPU. Each reads the files that edits name only once. */
  constructor(readonly gpu: GpuEngine) {}

  static async open(
    options: EngineOptions = {},
    gpu: Promise<Gpu> = openGpu(),
  ): Promise<Converter> {
    const engine = engineOn(await gpu, options);
    // Only a failure that outlasts every new engine is worth a message.
    return new Converter(new GpuEngine(engine, () => undefined));
  }

  run<Result>(work: (planner: Planner) => Promise<Result>): Promise<Result> {
    return this.gpu.run((engine) => {
      if (this.#planner?.engine !== engine) this.#planner = new Planner(engine, this.#resources);
      return work(this.#planner);
    });
  }

  /** Writes atomically. The notices include the input's. */
  async write(input: Input, output: Output, controls: Controls = {}): Promise<ExportResult> {
    await refuseToReplaceRaw(output.path);
    if (!output.replaces) await refuseToLoseText(output.path, output.options);
    const modified = output.options.keepDates ? await modifiedAt(input.path) : undefined;
    const result = await this.#convert(input, output, controls, withRemarks(write));
    for (const path of result.paths) await setModified(path, modified);
    return result.whole
      ? result
      : { ...result, notices: [...noticesOfReading(input, output), ...result.notices] };
  }

  /** What `write` would lose of the file that it replaces. It renders nothing. */
  async losses(input: Input, output: Output, controls: Controls = {}): Promise<readonly Notice[]> {
    await refuseToReplaceRaw(output.path);
    return this.#convert(input, output, controls, lossesOf);
  }

  /** The bytes that `write` would put in a flat file. */
  encode(input: Input, output: Rendition, controls: Controls = {}): Promise<EncodeResult> {
    const encode = (conversion: Conversion<Rendition>): Promise<EncodeResult> =>
      encodeImage(encodeRequestOf(conversion));
    return this.#convert(input, output, controls, withRemarks(encode));
  }

  /** The size that each stack would make. The file is decoded only if an operation must see it. */
  async measure(
    file: { readonly path: string; readonly info: InputInfo; readonly read: ReadOptions },
    stacks: readonly (readonly Edit[])[],
  ): Promise<Size[]> {
    const analysed = stacks.flat().some(({ op }) => operationNamed(op).analyse);
    const edited =
      stacks.length > 0 && (file.read.template ?? (await sidecarToUse(file.path, file.read)));
    const input = analysed || edited ? await openInput(file.path, file.read) : undefined;
    return this.run(async (planner) => {
      const sizes: Size[] = [];
      for (const stack of stacks) {
        const { width, height } = await (input
          ? planInput(planner, input, stack)
          : planner.stack(planner.source(standIn(file.info)), stack));
        sizes.push({ width, height });
      }
      return sizes;
    }).finally(() => input?.close());
  }

  /** Frees the pictures that edits named. */
  close(): Promise<void> {
    return this.#resources.close();
  }

  #convert<Wanted extends Rendition, Result>(
    input: Input,
    output: Wanted,
    controls: Controls,
    work: (conversion: Conversion<Wanted>) => Promise<Result>,
  ): Promise<Result> {
    return this.run((planner) =>
      work({ ...controls, planner, renders: this.#renders, notices: new Notices(), input, output }),
    );
  }
}
