import { layeredFormatOfPath } from '@shared/export/layered-formats';
import type { Call, Handlers } from '@shared/protocol/responder';
import type { Rendering } from '@shared/protocol/saving';
import type { WorkerRequests } from '@shared/protocol/worker';
import { encodeImage, exportImage, type EncodeRequest } from '../export';
import { StoredDocuments } from '../render/stored-documents';
import type { AssetStore } from '../storage/asset-store';
import type { GpuEngine } from '../gpu/gpu-engine';
import type { OpenImages } from '../render/open-images';
import { encodeRequestFor } from './render-document';

export function savingHandlers(
  assets: AssetStore,
  images: OpenImages,
  gpu: GpuEngine,
): Handlers<
  Pick<
    WorkerRequests,
    'saving.write' | 'saving.preview' | 'layers.bake' | 'layers.read' | 'clipboard.render'
  >
> {
  const render = <Result>(
    rendering: Rendering,
    { signal, progress: onProgress }: Call<number>,
    encode: (request: EncodeRequest, stored: StoredDocuments) => Promise<Result>,
  ): Promise<Result> =>
    images.using((borrow) =>
      gpu.run(async (engine) =>
        encode(
          await encodeRequestFor(rendering, { engine, assets, borrow, signal, onProgress }),
          new StoredDocuments(assets, borrow),
        ),
      ),
    );

  return {
    async 'saving.write'({ path, ...rendering }, call) {
      // Main has asked the user about both.
      const consent = { overwrite: true, dropFrames: true };
      const format = layeredFormatOfPath(path);
      const { bytes, notices } = await render(rendering, call, async (request, stored) => {
        if (!format) return exportImage({ ...request, ...consent, path });
        const { writeLayered } = await import('../exchange/write-layered');
        const { document: contents } = rendering;
        const planner = stored.planner(request.engine, contents);
        return writeLayered({ ...request, ...consent, path, format, planner, contents });
      });
      return { bytes, notices: [...notices] };
    },

    async 'layers.read'({ path }, { signal }) {
      const { readLayered } = await import('../exchange/read-layered');
      const { document, notices } = await readLayered(path, assets, signal);
      return { document, notices };
    },

    async 'layers.bake'(document, call) {
      // PNG holds neither floats nor frames.
      const format = document.depth === 'f32' || document.animation ? 'tiff' : 'png';
      const { data } = await render({ document, options: { format } }, call, encodeImage);
      return assets.addBytes(`Merged.${format}`, data);
    },

    async 'clipboard.render'(document, call) {
      // Nobody expects a pasted picture to say where it was taken.
      const options = { format: 'png', metadata: 'strip' } as const;
      const { data } = await render({ document, options }, call, encodeImage);
      return assets.addBytes('the copied picture', data);
    },

    async 'saving.preview'(rendering, call) {
      const { data, notices } = await render(rendering, call, encodeImage);
      const reference = await images.adopt(data, call.signal);
      return { bytes: data.length, notices: [...notices], reference };
    },
  };
}
