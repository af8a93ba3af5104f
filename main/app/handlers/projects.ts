import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import type { UsedKernel } from '@shared/files/project/kernels';
import type { PROJECT_REQUESTS } from '@shared/protocol/projects';
import type { Handlers } from '@shared/protocol/responder';
import { TrustedKernels } from '../../storage/trusted-kernels';
import { ask } from '../dialogs';
import { stampOf } from '../security/grants';
import type { Services } from '../services';
import { WorkerStopped } from '../worker-host';
import { askToReplace } from './replacing';

const MOST_KERNELS_NAMED = 5;

async function askAboutKernels(
  window: BrowserWindow,
  path: string,
  kernels: readonly UsedKernel[],
): Promise<'off' | 'run' | undefined> {
  const names = kernels.slice(0, MOST_KERNELS_NAMED).map(({ name }) => name.slice(0, 80));
  const list = [...names, ...(kernels.length > names.length ? ['and more'] : [])].join(', ');
  const choice = await ask(window, {
    message: `“${basename(path)}” has custom kernels from elsewhere.`,
    detail:
      `A kernel is a program that runs on your GPU. It cannot reach your files, but a bad one can freeze the screen. This project has: ${list}.\n\n` +
      'If you open it with them switched off, you can read each one and then switch it on in the Operations panel.',
    buttons: ['Switch Them Off', 'Run Them', 'Cancel'],
  });
  return (['off', 'run'] as const)[choice];
}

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
      const strangers = trusted.strangers(kernels);
      const answer = strangers.length > 0 ? await askAboutKernels(window, path, strangers) : 'run';
      if (!answer) return undefined;
      if (answer === 'run') await trusted.add(strangers);
      const refusedKernels = answer === 'off' ? strangers.map(({ reference }) => reference) : [];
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
