import { BrowserWindow, nativeTheme } from 'electron';
import type { BrowserWindowConstructorOptions, IpcMainEvent, IpcMainInvokeEvent } from 'electron';
import { z } from 'zod';
import { APP_REQUESTS, type AppEvents, type AppRequests } from '@shared/protocol/app';
import { DROP_CHANNEL, MESSAGE_CHANNEL } from '@shared/protocol/bridge';
import { Responder, type Handlers } from '@shared/protocol/responder';
import { preloadScript, windowIcon } from '../../system/runtime/locations';
import type { Log } from '../../storage/log';
import type { Grants } from '../security/grants';
import { isOwnAddress, pageAddress } from '../security/page-protocol';

/** A window, and the connection to the page in it. */
export interface Page {
  readonly window: BrowserWindow;
  readonly responder: Responder<AppRequests, AppEvents>;
}

interface PageOptions {
  readonly log: Log;
  readonly grants: Grants;
  handlersFor(window: BrowserWindow): Handlers<AppRequests>;
}

/** Opens windows. Main listens to no page but one opened here. */
export class Pages {
  constructor(private readonly options: PageOptions) {}

  /** `file` is in the renderer's folder, and may have a query. The window shows once it has painted. */
  open(file: string, appearance: BrowserWindowConstructorOptions): Page {
    const window = new BrowserWindow({
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1c1f' : '#f4f4f5',
      icon: windowIcon,
      show: false,
      ...appearance,
      webPreferences: {
        preload: preloadScript,
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        webviewTag: false,
        spellcheck: false,
      },
    });
    const page = { window, responder: this.#connect(window) };
    const show = (): void => window.show();
    // On Wayland a hidden window may never paint, and nor does one whose GPU process has failed.
    if (process.platform === 'linux') window.webContents.once('did-finish-load', show);
    else window.once('ready-to-show', show);
    window
      .loadURL(pageAddress(file))
      .catch((error: unknown) => this.options.log.write(file, error));
    return page;
  }

  #connect(window: BrowserWindow): Page['responder'] {
    const { log, grants, handlersFor } = this.options;
    const { webContents } = window;
    const responder: Page['responder'] = new Responder({
      requests: APP_REQUESTS,
      handlers: handlersFor(window),
      send: (message) =>
        void (webContents.isDestroyed() || webContents.send(MESSAGE_CHANNEL, message)),
      onError: (error, subject) => log.write(subject, error),
    });
    const isTrusted = ({ senderFrame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
      senderFrame === webContents.mainFrame && isOwnAddress(senderFrame.url);

    webContents.ipc.on(MESSAGE_CHANNEL, (event, message) => {
      if (isTrusted(event)) responder.receive(message);
    });
    webContents.ipc.handle(DROP_CHANNEL, (event, paths) => {
      const dropped = isTrusted(event) ? z.array(z.string()).parse(paths) : [];
      return dropped.map((path) => grants.grant(path));
    });
    webContents.on('console-message', ({ level, message }) => {
      if (level === 'error') log.write('window', message);
    });
    webContents.on('did-navigate', () => responder.cancelAll());
    webContents.on('render-process-gone', () => responder.cancelAll());
    window.once('closed', () => responder.cancelAll());
    return responder;
  }
}
