import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import { UserError } from '@shared/errors';
import { outputFormatNamed, outputFormatOfPath } from '@shared/export/formats';
import { numberedPaths } from '@shared/export/numbered-frames';
import { layeredFormatOfPath } from '@shared/export/layered-formats';
import { READABLE_EXTENSIONS } from '@shared/image/image-info';
import { PROJECT_NOTE } from '@shared/project/format';
import type { Handlers } from '@shared/protocol/responder';
import { SAVE_FORMATS, type Rendering, type SAVING_REQUESTS } from '@shared/protocol/saving';
import { counted } from '@shared/strings/quantities';
import { ask } from '../dialogs';
import type { Services } from '../services';
import { askToReplace } from './replacing';

/** A sentence, if the file at `path` has frames that the new one would not. */
async function frameLoss(
  { worker }: Services,
  path: string,
  { document, options }: Rendering,
): Promise<string | undefined> {
  if (layeredFormatOfPath(path)) return undefined;
  const format = outputFormatNamed(options.format ?? '') ?? outputFormatOfPath(path);
  if (!format) throw new UserError(`Cannot write ${path}: its extension names no format.`);
  if (!existsSync(path)) return undefined;
  const existing = await worker.request('files.inspect', { path }).catch(() => undefined);
  const before = existing ? existing.frames + existing.unreadFrames : 0;
  const after = format.frames === 'one' ? 1 : (document.animation?.frames ?? 1);
  if (before <= after) return undefined;
  return `The file has ${before} frames, and only ${after} will be written. The others will be lost.`;
}

/** A sentence, if numbered frames would replace files. The Save dialog knew of only one name. */
function numberedLoss(path: string, frames: number): string | undefined {
  const [first, ...others] = numberedPaths(path, frames).filter((one) => existsSync(one));
  if (!first) return undefined;
  const rest = others.length > 0 ? ` and ${counted(others.length, 'other file')}` : '';
  return `The numbered frames will replace “${basename(first)}”${rest}.`;
}

export function savingHandlers(
  services: Services,
  window: BrowserWindow,
): Handlers<typeof SAVING_REQUESTS> {
  const { grants, worker, settings } = services;
  return {
    async 'saving.chooseDestination'({ title, name, formats, beside }) {
      const offered = formats.map((format) => SAVE_FORMATS[format]);
      const usualFolder = settings.values.lastFolder ?? app.getPath('pictures');
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title,
        ...(formats.includes('lozenge') && { message: PROJECT_NOTE }),
        defaultPath: join(beside ? dirname(grants.pathOf(beside)) : usualFolder, basename(name)),
        filters: offered.map(({ title, extensions }) => ({
          name: title,
          extensions: [...extensions],
        })),
        properties: ['createDirectory', 'showOverwriteConfirmation'],
      });
      if (canceled || !filePath) return undefined;

      const typed = extname(filePath).slice(1).toLowerCase();
      const named = offered.some(({ extensions }) => extensions.some((one) => one === typed));
      if (!named && READABLE_EXTENSIONS.includes(typed)) {
        const endings = offered.map(({ extensions }) => `.${extensions[0]}`).join(', ');
        throw new UserError(
          `${title} cannot write “${basename(filePath)}”. End its name with one of ${endings}.`,
        );
      }
      const file = grants.grant(named ? filePath : `${filePath}.${offered[0]?.extensions[0]}`);
      // The dialog asked about the name that was typed, not about this one.
      if (!named && existsSync(file.path)) {
        const message = `Replace “${file.name}”?`;
        const detail = 'A file with this name already exists.';
        if (await ask(window, { message, detail, buttons: ['Replace', 'Cancel'] }))
          return undefined;
      }
      await grants.allowWriting(file.grant);
      settings.change({ lastFolder: dirname(file.path) });
      return file;
    },

    async 'saving.write'({ grant, own = false, ...rendering }, { signal, progress: onProgress }) {
      const path = grants.pathOf(grant);
      const frames = rendering.document.animation?.frames ?? 1;
      const loss =
        rendering.options.numbered && frames > 1
          ? numberedLoss(path, frames)
          : await frameLoss(services, path, rendering);
      const refusal = await askToReplace(window, grants, {
        grant,
        own,
        losses: loss ? [loss] : [],
      });
      if (refusal) return refusal;
      onProgress(0);
      const written = await worker.request(
        'saving.write',
        { ...rendering, path },
        { signal, onProgress },
      );
      await grants.noteWritten(grant, { copy: !own || grants.knownOf(grant).copy });
      return written;
    },

    'saving.isUnchanged': ({ grant }) => grants.isUnchanged(grant),

    'saving.preview': worker.relay('saving.preview'),
  };
}
