import { basename } from 'node:path';
import type { BrowserWindow } from 'electron';
import type { Handlers } from '@shared/protocol/responder';
import type { VOLUME_REQUESTS } from '@shared/protocol/volumes';
import { choosePaths } from '../dialogs';
import type { Services } from '../services';

export function volumeHandlers(
  { grants, assets, worker, settings }: Services,
  window: BrowserWindow,
): Handlers<typeof VOLUME_REQUESTS> {
  return {
    async 'volumes.choose'(kind) {
      const [path] = await choosePaths(window, settings, {
        title: kind === 'folder' ? 'Open a Folder of Slices' : 'Open a Raw Volume',
        properties: [kind === 'folder' ? 'openDirectory' : 'openFile'],
      });
      return path === undefined ? undefined : grants.grant(path);
    },

    async 'volumes.import'({ grant, raw }, { signal, progress: onProgress }) {
      const path = grants.pathOf(grant);
      const name = basename(path);
      const reference = await assets.add(name, (target) =>
        worker.request('volumes.gather', { path, raw, target }, { signal, onProgress }),
      );
      const decoded = await worker.request('images.decode', { reference, name }, { signal });
      return { ...decoded, reference, name };
    },
  };
}
