import { messagesOf } from '@shared/base/notices';
import { outputFormatOfPath } from '@shared/files/formats/formats';
import { underName } from '@shared/base/errors';
import { mapFileOptions } from '@shared/files/options/declaration';
import { OUTPUT_OPTIONS, type OutputOptions } from '@shared/files/output/options';
import { resizingTo } from '@shared/files/output/resized';
import type { Call, Handlers } from '@shared/protocol/responder';
import type { Rendering } from '@shared/protocol/saving';
import type { WorkerRequests } from '@shared/protocol/worker';
import type { Controls, Output } from '../jobs/conversion';
import { Converter } from '../jobs/converter';
import { documentInput } from '../jobs/open/document-input';
import type { Input } from '../jobs/open/input';
import type { OpenImages } from '../jobs/open/open-images';
import { StoredDocuments } from '../jobs/open/stored-documents';
import { fileAt, type Replaced } from '../jobs/replaced-file';
import type { EncodeResult } from '../jobs/write/request';
import { lossesOfReplacing } from '../jobs/write/losses';
import type { AssetStore } from '../storage/asset-store';
import type { GpuEngine } from '../system/gpu/gpu-engine';

interface Saving extends Rendering {
  readonly path: string;
  readonly own?: boolean | undefined;
}

function controlsOf({ signal, progress }: Call<number>): Controls {
  return { signal, onProgress: progress };
}

/** A page names a file, such as a profile, only as an asset. */
function withPaths(assets: AssetStore, options: OutputOptions): OutputOptions {
  return mapFileOptions(OUTPUT_OPTIONS, options, (reference) => assets.pathOf(reference));
}

/** Main has asked the user about all that would be lost. */
function outputOf(
  assets: AssetStore,
  saving: Saving,
  { original }: Input,
  existing: Replaced | undefined,
): Output {
  const { path, own, size, options } = saving;
  const isSource = own || (original !== undefined && existing?.picture?.id === original.id);
  return {
    ...{ path, overwrite: true, operations: resizingTo(size) },
    options: { ...withPaths(assets, options), allowLoss: true },
    replaces: isSource ? existing : undefined,
  };
}

export function savingHandlers(
  assets: AssetStore,
  images: OpenImages,
  gpu: GpuEngine,
): Handlers<
  Pick<
    WorkerRequests,
    `saving.${'write' | 'losses' | 'preview'}` | 'layers.bake' | 'layers.read' | 'clipboard.render'
  >
> {
  // Each request has a converter of its own, so a long export does not hold up the clipboard.
  const withInput = <Result>(
    { document }: Rendering,
    use: (converter: Converter, input: Input) => Promise<Result>,
  ): Promise<Result> =>
    images.using(async (borrow) =>
      use(new Converter(gpu), await documentInput(new StoredDocuments(assets, borrow), document)),
    );

  const encode = (
    rendering: Rendering,
    call: Call<number>,
    frame?: number,
  ): Promise<EncodeResult> => {
    const [{ size }, options] = [rendering, withPaths(assets, rendering.options)];
    return withInput(rendering, (converter, input) =>
      converter.encode(input, { operations: resizingTo(size), options, frame }, controlsOf(call)),
    );
  };

  return {
    'saving.write': (saving, call) =>
      withInput(saving, async (converter, input) => {
        const output = outputOf(assets, saving, input, await fileAt(saving.path, call.signal));
        const {
          bytes,
          notices,
          flattened = false,
        } = await converter.write(input, output, controlsOf(call));
        return { bytes, notices: [...notices], flattened };
      }),

    async 'saving.losses'(saving, call) {
      const existing = await fileAt(saving.path, call.signal);
      if (!existing) return [];
      return withInput(saving, async (converter, input) => {
        const output = outputOf(assets, saving, input, existing);
        if (output.replaces)
          return messagesOf(await converter.losses(input, output, controlsOf(call)));
        const format = outputFormatOfPath(saving.path);
        if (!format || !existing.picture) return [];
        const written = { format, frames: input.frames, options: saving.options };
        return messagesOf(lossesOfReplacing(existing.picture, written));
      });
    },

    async 'layers.read'({ path }, { signal }) {
      const { readLayered } = await import('../formats/read-layered');
      const { document, notices } = await readLayered(path, assets, signal);
      return { document, notices };
    },

    async 'layers.bake'(document, call) {
      // PNG holds neither floats nor frames.
      const format = document.depth === 'f32' || document.animation ? 'tiff' : 'png';
      const { data } = await encode({ document, options: { format, metadata: 'keep' } }, call);
      return assets.addBytes(`Merged.${format}`, data);
    },

    async 'clipboard.render'({ document, frame, toSrgb }, call) {
      // Nobody expects a pasted picture to say where it was taken.
      const options = { format: 'png', metadata: 'strip', toSrgb } as const;
      const { data } = await encode({ document, options }, call, frame);
      return assets.addBytes('the copied picture', data);
    },

    async 'saving.preview'(rendering, call) {
      // Paper around the picture would keep it from being compared, and takes no bytes.
      const options = { ...rendering.options, page: undefined };
      const { data, notices } = await encode({ ...rendering, options }, call).catch(
        (error: unknown) => {
          const { profile } = withPaths(assets, options);
          throw profile ? underName(error, profile, 'the printer profile') : error;
        },
      );
      const reference = await images.adopt(data, call.signal);
      return { bytes: data.length, notices: [...notices], reference };
    },
  };
}
