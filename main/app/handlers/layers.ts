import { existsSync } from 'node:fs';
import type { LAYER_REQUESTS } from '@shared/protocol/layers';
import type { Handlers } from '@shared/protocol/responder';
import { stampOf } from '../security/grants';
import type { Services } from '../services';

export function layerHandlers({
  grants,
  worker,
  recentFiles,
}: Services): Handlers<typeof LAYER_REQUESTS> {
  return {
    'layers.bake': worker.relay('layers.bake'),
    async 'layers.open'({ grant }, { signal }) {
      const path = grants.pathOf(grant);
      if (!existsSync(path)) recentFiles.remove(path);
      const stamp = await stampOf(path);
      const file = await worker.request('layers.read', { path }, { signal });
      grants.noteOpened(grant, stamp);
      return file;
    },
  };
}
