import type { Handlers } from '@shared/protocol/responder';
import type { WorkerRequests } from '@shared/protocol/worker';
import { unlessAborted } from '@shared/base/async/unless-aborted';
import { projectPreview } from '../jobs/write/preview';
import { StoredDocuments } from '../jobs/open/stored-documents';
import type { AssetStore } from '../storage/asset-store';
import { stepsLeftOutNotices } from '../storage/project/contents';
import { readProject } from '../storage/project/read-project';
import { missingFontNotices } from '../storage/project/stand-ins';
import { writeProject } from '../storage/project/write-project';
import type { GpuEngine } from '../system/gpu/gpu-engine';
import type { OpenImages } from '../jobs/open/open-images';

/** A picture that is slow to draw, or hangs the GPU, must not hold up saving for long. */
const PREVIEW_MILLISECONDS = 10_000;

export function projectHandlers(
  store: AssetStore,
  images: OpenImages,
  gpu: GpuEngine,
): Handlers<Pick<WorkerRequests, 'projects.read' | 'projects.write'>> {
  return {
    async 'projects.read'({ path }, { signal, progress: onProgress }) {
      const project = await readProject(path, store, { extent: 'history', signal, onProgress });
      const { history, kernels, stepsLeftOut } = project;
      const notices = [
        ...stepsLeftOutNotices(stepsLeftOut),
        ...(await missingFontNotices(history.document)),
      ];
      return { history, kernels: [...kernels], notices };
    },

    async 'projects.write'({ path, history, withPreview }, { signal, progress: onProgress }) {
      const patience = AbortSignal.any([signal, AbortSignal.timeout(PREVIEW_MILLISECONDS)]);
      const draw = (): ReturnType<typeof projectPreview> =>
        images.using((borrow) =>
          gpu.run(async (engine) => {
            const stored = new StoredDocuments(store, borrow);
            const plan = await stored.plan(engine, history.document, { signal: patience });
            return projectPreview(engine, plan, patience);
          }),
        );
      // A document that cannot be drawn, even for want of a GPU, can still be saved.
      const preview = withPreview
        ? await unlessAborted(draw(), patience).catch((error: unknown) => void console.error(error))
        : undefined;
      const writing = { history, store, preview, overwrite: true, signal, onProgress };
      const { bytes, notices, kernels } = await writeProject(path, writing);
      return { bytes, notices, kernels: [...kernels] };
    },
  };
}
