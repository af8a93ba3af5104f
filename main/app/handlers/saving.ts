import { existsSync } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { app, dialog, type BrowserWindow } from 'electron';
import { UserError } from '@shared/base/errors';
import type { Notice } from '@shared/base/notices';
import { numberedPaths } from '@shared/files/output/numbered-frames';
import { READABLE_EXTENSIONS } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import type { Handlers } from '@shared/protocol/responder';
import type { SAVING_REQUESTS } from '@shared/protocol/saving';
import { counted } from '@shared/base/strings/quantities';
import { modifiedAt, setModified } from '../../system/disk/file-dates';
import { ask } from '../dialogs';
import type { Services } from '../services';
import { chooseExportFiles } from './export-folder';
import { askToReplace } from './replacing';

const NO_DATE: Notice = {
  code: 'option-ignored',
  message: 'The picture has no file whose date could be kept.',
};

/** A sentence, if numbered frames would replace files. The Save dialog knew of only one name. */
function numberedLosses(path: string, frames: number): string[] {
  const [first, ...others] = numberedPaths(path, frames).filter((one) => existsSync(one));
  if (!first) return [];
  const rest = others.length > 0 ? ` and ${counted(others.length, 'other file')}` : '';
  return [`The numbered frames will replace “${basename(first)}”${rest}.`];
}

export function savingHandlers(
  services: Services,
  window: BrowserWindow,
): Handlers<typeof SAVING_REQUESTS> {
  const { grants, worker, settings } = services;
  return {
    'saving.chooseExportFiles': (wanted) => chooseExportFiles(services, window, wanted),

    async 'saving.chooseDestination'({ title, name, formats, beside }) {
      const offered = formats.map((format) => FORMATS[format]);
      const note = offered.find(({ caution }) => caution)?.caution?.full;
      const usualFolder = settings.values.lastFolder ?? app.getPath('pictures');
      const { canceled, filePath } = await dialog.showSaveDialog(window, {
        title,
        ...(note && { message: note }),
        defaultPath: join(beside ? dirname(grants.pathOf(beside)) : usualFolder, basename(name)),
        filters: offered.map(({ title, caution, extensions }) => ({
          name: caution ? `${title}, ${caution.brief}` : title,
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
          'bad-usage',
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

    async 'saving.write'(
      { grant, own = false, source, ...rendering },
      { signal, progress: onProgress },
    ) {
      const path = grants.pathOf(grant);
      const frames = rendering.document.animation?.frames ?? 1;
      const numbered = rendering.options.numbered === true && frames > 1;
      const writing = { ...rendering, path, own };
      const losses = numbered
        ? numberedLosses(path, frames)
        : await worker.request('saving.losses', writing, { signal });
      const refusal = await askToReplace(window, grants, { grant, own, losses });
      if (refusal) return refusal;
      onProgress(0);
      const { keepDates } = rendering.options;
      const modified = await modifiedAt(keepDates && source ? grants.pathOf(source) : undefined);
      const written = await worker.request('saving.write', writing, { signal, onProgress });
      for (const one of numbered ? numberedPaths(path, frames) : [path])
        await setModified(one, modified);
      if (keepDates && modified === undefined) written.notices.push(NO_DATE);
      if (!numbered) await grants.noteWritten(grant);
      return written;
    },

    'saving.isUnchanged': ({ grant }) => grants.isUnchanged(grant),

    'saving.preview': worker.relay('saving.preview'),
  };
}
