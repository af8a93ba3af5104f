import { existsSync } from 'node:fs';
import { app, type BrowserWindow } from 'electron';
import type { PROJECT_REQUESTS } from '@shared/protocol/projects';
import type { Handlers } from '@shared/protocol/responder';
import { TrustedKernels } from '../../storage/trusted-kernels';
import { askAboutKernels } from '../kernel-consent';
import { stampOf } from '../security/grants';
import type { Services } from '../services';
import { WorkerStopped } from '../worker-host';
import { askToReplace } from './replacing';

export function projectHandlers(
  { grants, worker, recentFiles }: Services,
  window: BrowserWindow,
): Handlers<typeof PROJECT_REQUESTS> {
  const trusted = new TrustedKernels(app.getPath('userData'));
  return {
    async 'projects.open'({ grant }, { signal, progress: onProgress }) {
      const path = grants.pathOf(grant);
      if (!existsSync(path)) recentFiles.remove(path);
      // Taken first, so that a change made during the reading counts as a change.
      const stamp = await stampOf(path);
      const reading = worker.request('projects.read', { path }, { signal, onProgress });
      const { kernels, ...project } = await reading;
      const refusedKernels = await askAboutKernels(window, path, kernels);
      if (!refusedKernels) return undefined;
      // What was left out of the history would be lost, so saving over the file asks first.
      grants.noteOpened(grant, stamp, { mayReplace: project.notices.length === 0 });
      return { ...project, refusedKernels };
    },

    async 'projects.save'({ grant, own = false, history }, { signal, progress: onProgress }) {
      const path = grants.pathOf(grant);
      const refusal = await askToReplace(window, grants, { grant, own, losses: [] });
      if (refusal) return refusal;
      onProgress(0);
      const options = { signal, onProgress };
      const { kernels, ...written } = await worker.caller
        .request('projects.write', { path, history, withPreview: true }, options)
        .catch((error: unknown) => {
          // It may be the drawing that killed the worker.
          if (!(error instanceof WorkerStopped)) throw error;
          return worker.request('projects.write', { path, history, withPreview: false }, options);
        });
      await grants.noteWritten(grant);
      await trusted.addSaved(kernels);
      return written;
    },
  };
}
