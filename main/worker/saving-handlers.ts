import { existsSync } from 'node:fs';
import { messagesOf, Notices } from '@shared/base/notices';
import { writableFormatOfPath, outputFormatOfPath } from '@shared/files/formats/formats';
import type { Document } from '@shared/document/document';
import type { Call, Handlers } from '@shared/protocol/responder';
import type { Rendering } from '@shared/protocol/saving';
import type { WorkerRequests } from '@shared/protocol/worker';
import type { FileFacts } from '../formats';
import { encodeImage, exportImage, lossesOfExport, type EncodeRequest } from '../jobs/write';
import type { ExportRequest } from '../jobs/write';
import { lossesOfReplacing } from '../jobs/write/losses';
import type { PreparedLayers } from '../jobs/write/write-layered';
import { StoredDocuments } from '../jobs/open/stored-documents';
import type { AssetStore } from '../storage/asset-store';
import type { GpuEngine } from '../system/gpu/gpu-engine';
import type { OpenImages } from '../jobs/open/open-images';
import { encodeRequestFor } from './render-document';
import { pictureAt, unlessUnreadable } from './replaced-file';

/** Main has asked the user about all that would be lost. */
async function toPath(
  request: EncodeRequest,
  path: string,
  own: boolean | undefined,
): Promise<ExportRequest & { existing: FileFacts | undefined }> {
  const existing = await pictureAt(path, request.signal);
  const replaces = own || existing?.id === request.original?.id ? existing : undefined;
  const options = { ...request.options, allowLoss: true };
  return { ...request, path, overwrite: true, options, existing, replaces };
}

async function asLayers(
  request: ExportRequest,
  contents: Document,
  stored: StoredDocuments,
): Promise<PreparedLayers | undefined> {
  const format = writableFormatOfPath(request.path);
  if (format?.kind !== 'layered') return undefined;
  const { prepareLayered } = await import('../jobs/write/write-layered');
  const planner = stored.planner(request.engine, contents);
  return prepareLayered({ ...request, format, planner, contents });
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
    async 'saving.write'({ path, own, ...rendering }, call) {
      const written = await render(rendering, call, async (encoding, stored) => {
        const request = await toPath(encoding, path, own);
        return (
          (await asLayers(request, rendering.document, stored))?.write() ?? exportImage(request)
        );
      });
      const flattened = 'flattened' in written && written.flattened === true;
      return { bytes: written.bytes, notices: [...written.notices], flattened };
    },

    async 'saving.losses'({ path, own, ...rendering }, call) {
      if (!existsSync(path)) return [];
      return render(rendering, call, async (encoding, stored) => {
        const request = await toPath(encoding, path, own);
        const { existing, replaces, frames, options } = request;
        const format = outputFormatOfPath(path);
        if (format && replaces) return messagesOf(await lossesOfExport(request));
        if (format)
          return existing
            ? messagesOf(lossesOfReplacing(existing, { format, frames, options }))
            : [];
        if (!own) return [];
        const { readLayered } = await import('../formats/read-layered');
        const reread = await unlessUnreadable(path, () =>
          readLayered(path, undefined, call.signal),
        );
        const layers = await asLayers(request, rendering.document, stored);
        return messagesOf(new Notices([...(reread?.notices ?? []), ...(layers?.losses ?? [])]));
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
      const { data } = await render(
        { document, options: { format, metadata: 'keep' } },
        call,
        encodeImage,
      );
      return assets.addBytes(`Merged.${format}`, data);
    },

    async 'clipboard.render'({ document, frame, toSrgb }, call) {
      // Nobody expects a pasted picture to say where it was taken.
      const options = { format: 'png', metadata: 'strip', toSrgb } as const;
      const { data } = await render({ document, options }, call, (request) =>
        encodeImage({ ...request, frames: 1, picture: () => request.picture(frame) }),
      );
      return assets.addBytes('the copied picture', data);
    },

    async 'saving.preview'(rendering, call) {
      const { data, notices } = await render(rendering, call, encodeImage);
      const reference = await images.adopt(data, call.signal);
      return { bytes: data.length, notices: [...notices], reference };
    },
  };
}
