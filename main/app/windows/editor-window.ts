import { app, dialog, type BrowserWindow } from 'electron';
import type { CommandId } from '@shared/commands/table';
import type { ChosenFile } from '@shared/protocol/files';
import type { Log } from '../../storage/log';
import type { RecoveryStore } from '../../storage/recovery/recovery-store';
import type { Settings } from '../../storage/settings';
import type { Grants } from '../security/grants';
import type { Page, Pages } from './pages';
import { keepPlacement, lastBounds } from './placement';

const MINUTE = 60_000;
const MOST_RELOADS_A_MINUTE = 2;

interface EditorWindowOptions {
  readonly pages: Pages;
  readonly grants: Grants;
  readonly settings: Settings;
  readonly recovery: RecoveryStore;
  readonly log: Log;
  /** Called when the page that handled commands has gone. */
  onGone(): void;
}

/** The one window that holds documents. On macOS it comes and goes while the app runs. */
export class EditorWindow {
  hasUnsavedWork = false;
  /** Every path that came from outside the window, for a relaunch to open again. */
  readonly offeredPaths: string[] = [];
  #page: Page | undefined;
  #waitingFiles: ChosenFile[] = [];
  #waitingCommand: CommandId | undefined;
  #quitting = false;

  constructor(private readonly options: EditorWindowOptions) {
    app.on('before-quit', () => (this.#quitting = true));
  }

  get window(): BrowserWindow | undefined {
    return this.#page?.window;
  }

  show(): void {
    const { window } = (this.#page ??= this.#open());
    if (window.isMinimized()) window.restore();
    if (window.isVisible()) window.focus();
  }

  /** The page fetches the files when it is told of them, or when it starts. */
  openPaths(paths: readonly string[]): void {
    this.offeredPaths.push(...paths);
    this.#waitingFiles.push(...paths.map((path) => this.options.grants.grant(path)));
    this.#page?.responder.emit('window.workWaiting', undefined);
    this.show();
  }

  invoke(id: CommandId): void {
    if (this.#page) return this.#page.responder.emit('commands.invoked', { id });
    this.#waitingCommand = id;
    this.show();
  }

  offerKernel(file: { reference: string; name: string }): void {
    this.#page?.responder.emit('kernels.chosen', file);
  }

  askToRestart(): void {
    this.show();
    this.#page?.responder.emit('preferences.restartWanted', undefined);
  }

  takeWaitingWork(): { files: ChosenFile[]; command: string | undefined } {
    const command = this.#waitingCommand;
    this.#waitingCommand = undefined;
    return { files: this.#waitingFiles.splice(0), command };
  }

  /** The page's answer to `window.closeRequested`. */
  answerClose(close: boolean): void {
    if (!close) {
      this.#quitting = false;
      return;
    }
    this.hasUnsavedWork = false;
    if (this.#quitting) app.quit();
    else this.window?.close();
  }

  #open(): Page {
    const { pages, settings, log } = this.options;
    const page = pages.open('index.html', {
      title: 'Lozenge',
      ...lastBounds(settings),
      minWidth: 900,
      minHeight: 500,
    });
    const { window, responder } = page;
    let responsive = true;
    keepPlacement(window, settings);
    window.on('page-title-updated', (event) => event.preventDefault());
    window.on('unresponsive', () => (responsive = false));
    window.on('responsive', () => (responsive = true));

    window.on('close', (event) => {
      if (!this.hasUnsavedWork || (!responsive && confirmForcedClose(window))) return;
      event.preventDefault();
      responder.emit('window.closeRequested', undefined);
    });
    window.once('closed', () => {
      this.#page = undefined;
      // Work that is still unsaved here was never asked about, so it is kept.
      this.#forgetPage(this.hasUnsavedWork ? 'offer' : 'drop');
    });
    window.webContents.on('did-navigate', () => void this.options.recovery.release('resume'));
    let crashes: number[] = [];
    window.webContents.on('render-process-gone', (_event, details) => {
      log.write('window', details);
      crashes = [...crashes.filter((time) => Date.now() - time < MINUTE), Date.now()];
      // It may be one of the documents that keeps killing the page.
      const persistent = crashes.length > MOST_RELOADS_A_MINUTE;
      this.#forgetPage(persistent ? 'offer' : 'resume');
      if (persistent) void offerReload(window);
      else setImmediate(() => window.isDestroyed() || window.reload());
    });
    return page;
  }

  #forgetPage(documents: Parameters<RecoveryStore['release']>[0]): void {
    const { recovery, log } = this.options;
    recovery.release(documents).catch((error: unknown) => log.write('recovery', error));
    this.hasUnsavedWork = false;
    this.options.onGone();
  }
}

function confirmForcedClose(window: BrowserWindow): boolean {
  const choice = dialog.showMessageBoxSync(window, {
    type: 'warning',
    message: 'The window is not responding.',
    detail:
      'If you close it now, Lozenge will offer to recover your documents when it next starts.',
    buttons: ['Keep Waiting', 'Close Anyway'],
  });
  return choice === 1;
}

async function offerReload(window: BrowserWindow): Promise<void> {
  const { response } = await dialog.showMessageBox(window, {
    type: 'error',
    message: 'The editor keeps stopping unexpectedly.',
    detail:
      'Your documents are kept, and you can choose which to recover. Help > Show Log File has the details.',
    buttons: ['Reopen', 'Close'],
    cancelId: 1,
  });
  if (window.isDestroyed()) return;
  if (response === 0) window.reload();
  else window.close();
}
