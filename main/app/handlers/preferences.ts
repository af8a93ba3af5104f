import { tmpdir } from 'node:os';
import { dialog, type BrowserWindow } from 'electron';
import { cannot, UserError } from '@shared/base/errors';
import { choicesSchema, type PREFERENCE_REQUESTS } from '@shared/protocol/preferences';
import type { Handlers } from '@shared/protocol/responder';
import { entryOf } from '@shared/protocol/tables';
import { scratchFault } from '../../system/disk/scratch-folder';
import type { Services } from '../services';

export function preferenceHandlers(
  { settings, processing, gpuChoice, editor, batch }: Services,
  window: BrowserWindow,
): Handlers<typeof PREFERENCE_REQUESTS> {
  return {
    'preferences.read': (key) => entryOf(settings.values.preferences, key),
    'preferences.write': ({ key, value }) =>
      settings.change({ preferences: { ...settings.values.preferences, [key]: value } }),

    async 'preferences.describe'() {
      const { scratchFolder: chosen } = settings.values;
      const fault = chosen === undefined ? undefined : await scratchFault(chosen);
      return {
        choices: choicesSchema.parse(settings.values),
        scratch: { chosen, usual: tmpdir(), fault },
        overridden: processing.overridden,
        needsRestart: processing.differsFrom(settings.values),
      };
    },

    'preferences.choose'(choices) {
      // Another GPU may work where the last one made the editor fall back.
      const forgotten = choices.adapter !== settings.values.adapter && { gpu: undefined };
      settings.change({ adapter: undefined, gpuMegabytes: undefined, ...choices, ...forgotten });
    },

    async 'preferences.chooseScratch'() {
      const { filePaths } = await dialog.showOpenDialog(window, {
        title: 'Choose the Scratch Folder',
        defaultPath: settings.values.scratchFolder ?? tmpdir(),
        properties: ['openDirectory', 'createDirectory'],
      });
      const [folder] = filePaths;
      if (folder === undefined) return;
      if (await scratchFault(folder)) {
        const nextStep = 'Choose another folder.';
        throw cannot('write', folder, 'not-permitted', 'no file can be made in it', { nextStep });
      }
      settings.change({ scratchFolder: folder });
    },

    'preferences.resetScratch': () => settings.change({ scratchFolder: undefined }),

    async 'preferences.restart'() {
      if (batch.isRunning()) {
        const nextStep = 'Restart when it has ended.';
        throw new UserError('busy', 'A batch is running.', { nextStep });
      }
      // Only the editor's page knows when its documents are safe. It then asks again.
      if (editor.window && editor.window !== window) return editor.askToRestart();
      await Promise.all([settings.flushed(), batch.memory.flushed()]);
      gpuChoice.restart();
    },
  };
}
