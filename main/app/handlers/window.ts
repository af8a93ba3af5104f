import { clipboard, type BrowserWindow } from 'electron';
import type { COMMAND_REQUESTS } from '@shared/protocol/commands';
import type { Handlers } from '@shared/protocol/responder';
import type { WINDOW_REQUESTS } from '@shared/protocol/window';
import { ask } from '../dialogs';
import type { Services } from '../services';

export function windowHandlers(
  { editor, grants }: Services,
  window: BrowserWindow,
): Handlers<typeof WINDOW_REQUESTS> {
  return {
    'window.describe'({ active, unsavedWork }) {
      editor.hasUnsavedWork = unsavedWork;
      if (process.platform === 'darwin') {
        window.setTitle(active?.name ?? 'Lozenge');
        window.setDocumentEdited(unsavedWork);
        window.setRepresentedFilename(active?.grant ? grants.pathOf(active.grant) : '');
      } else {
        window.setTitle(
          active ? `${active.modified ? '• ' : ''}${active.name} – Lozenge` : 'Lozenge',
        );
      }
    },
    'window.takeWaitingWork': () => editor.takeWaitingWork(),
    'window.answerClose': ({ close }) => editor.answerClose(close),
    'window.ask': (question) => ask(window, question),
    'window.copyText': (text) => clipboard.writeText(text),
  };
}

export function commandHandlers(
  { menu }: Services,
  window: BrowserWindow,
): Handlers<typeof COMMAND_REQUESTS> {
  return {
    'commands.report': (states) => menu.showStates(states),
    'commands.runInMain': (id) => menu.runInMain(id),
    'commands.editText': (action) => window.webContents[action](),
  };
}
