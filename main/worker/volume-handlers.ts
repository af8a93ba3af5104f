import { sourcePicture } from '@shared/engine/picture';
import type { Handlers } from '@shared/protocol/responder';
import type { WorkerRequests } from '@shared/protocol/worker';
import { exportImage } from '../jobs/write';
import { openRawVolume } from '../jobs/open/raw-volume';
import { openSliceFolder } from '../jobs/open/slice-folder';
import type { GpuEngine } from '../system/gpu/gpu-engine';

export function volumeHandlers(gpu: GpuEngine): Handlers<Pick<WorkerRequests, 'volumes.gather'>> {
  return {
    async 'volumes.gather'({ path, raw, target }, { signal, progress: onProgress }) {
      const source = await (raw ? openRawVolume(path, raw) : openSliceFolder(path));
      await gpu.run((engine) =>
        exportImage({
          engine,
          picture: (frame) => Promise.resolve(sourcePicture(source, frame)),
          frames: source.frames,
          unedited: false,
          path: target,
          overwrite: true,
          options: { format: 'tiff' },
          signal,
          onProgress,
        }),
      );
    },
  };
}
