// What differs between systems in Electron's main process and the pages. graphics.test.ts has the rest.
import { EventEmitter } from 'node:events';
import * as electron from 'electron';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { temporaryFolder } from '../../support/paths';
import { runOn } from '../../support/platform';

/** An object that has these members, and a mock function for any other that is asked for. */
const mocked = vi.hoisted(
  () =>
    (members = {}) =>
      new Proxy(members, {
        get: (all, name) => (name === 'then' ? undefined : (all[name] ??= vi.fn())),
      }),
);
const services = vi.hoisted(() => new Proxy({}, { get: (all, name) => (all[name] ??= mocked()) }));

vi.mock('electron', () => ({
  app: mocked({ commandLine: mocked(), getVersion: () => '1' }),
  BrowserWindow: mocked(vi.fn()),
  Menu: mocked(),
  clipboard: mocked(),
  contextBridge: mocked(),
  ipcRenderer: mocked(),
  nativeImage: mocked(),
  nativeTheme: {},
  protocol: mocked(),
}));
vi.mock('@main/app/create-services', () => ({ createServices: () => services }));
vi.mock('@main/storage/log', () => ({
  Log: vi.fn(function () {
    return mocked();
  }),
}));

const { app, BrowserWindow, clipboard, contextBridge, Menu } = electron;
beforeEach(() => void vi.clearAllMocks());

describe.each(['win32', 'darwin', 'linux'])('on %s', (platform) => {
  const [windows, mac, linux] = ['win32', 'darwin', 'linux'].map((name) => name === platform);
  beforeEach(() => runOn(platform));

  test(`closing the last window ${mac ? 'leaves the app running' : 'quits'}`, async () => {
    app.requestSingleInstanceLock.mockReturnValue(true);
    app.getPath.mockReturnValue(temporaryFolder());
    app.whenReady.mockReturnValue(new Promise(() => {}));
    const listen = vi.spyOn(process, 'on').mockReturnThis();
    await import('@main/app/main');
    listen.mockRestore();
    app.on.mock.calls.find(([event]) => event === 'window-all-closed')[1]();
    expect(app.quit).toHaveBeenCalledTimes(mac ? 0 : 1);
  });

  test(`a window shows when it has ${linux ? 'loaded' : 'painted'}`, async () => {
    const webContents = Object.assign(new EventEmitter(), { ipc: mocked() });
    const window = Object.assign(new EventEmitter(), { webContents, show: vi.fn() });
    window.loadURL = async () => {};
    BrowserWindow.mockImplementation(function () {
      return window;
    });
    const { Pages } = await import('@main/app/windows/pages');
    new Pages({ handlersFor: () => ({}) }).open('index.html', {});
    webContents.emit('did-finish-load');
    expect(window.show).toHaveBeenCalledTimes(linux ? 1 : 0);
    window.emit('ready-to-show');
    expect(window.show).toHaveBeenCalledOnce();
  });

  test('a window’s title tells of unsaved work', async () => {
    const { windowHandlers } = await import('@main/app/handlers/window');
    const window = mocked();
    const handlers = windowHandlers({ editor: {}, grants: { pathOf: () => '/a.png' } }, window);
    const active = { name: 'a.png', modified: true, grant: 'a' };
    handlers['window.describe']({ active, unsavedWork: true });
    expect(window.setTitle).toHaveBeenCalledWith(mac ? 'a.png' : '• a.png – Lozenge');
    expect(window.setDocumentEdited.mock.calls).toEqual(mac ? [[true]] : []);
    expect(window.setRepresentedFilename.mock.calls).toEqual(mac ? [['/a.png']] : []);
  });

  test(`the menu is ${mac ? 'the app’s' : 'the editor’s alone'}`, async () => {
    const [editor, other] = [mocked({ id: 1 }), mocked()];
    BrowserWindow.getAllWindows.mockReturnValue([editor, other]);
    Menu.buildFromTemplate.mockReturnValue(mocked());
    const { AppMenu } = await import('@main/app/menu/app-menu');
    new AppMenu({ window: editor }).refresh();
    expect(/File/.test(Menu.buildFromTemplate.mock.lastCall[0][0].label)).toBe(!mac);
    expect(editor.removeMenu).not.toHaveBeenCalled();
    expect(other.removeMenu).toHaveBeenCalledTimes(mac ? 0 : 1);
  });

  test('a file dialog shows a camera’s capitals', async () => {
    const { fileFilter } = await import('@main/app/dialogs');
    expect(fileFilter('JPEG', ['jpg']).extensions).toEqual(linux ? ['jpg', 'JPG'] : ['jpg']);
  });

  test('a picture is copied and pasted as the system’s programs expect', async () => {
    const bytes = Buffer.from('png');
    const worker = { request: vi.fn() };
    const assets = mocked({ read: () => ({ bytes }) });
    const { clipboardHandlers } = await import('@main/app/handlers/clipboard');
    const handlers = clipboardHandlers({ assets, worker });
    const format = { win32: 'PNG', darwin: 'public.png', linux: 'image/png' }[platform];

    await handlers['clipboard.copy']({}, {});
    expect(worker.request.mock.lastCall[1]).toEqual({ toSrgb: windows });
    expect(clipboard.writeImage).toHaveBeenCalledTimes(windows ? 1 : 0);
    expect(clipboard.writeBuffer.mock.calls).toEqual(windows ? [] : [[format, bytes]]);

    clipboard.readBuffer.mockReturnValue(bytes);
    await handlers['clipboard.paste'](undefined, {});
    expect(clipboard.readBuffer).toHaveBeenCalledWith(format);
  });

  test(`Copy as Command quotes for ${windows ? 'PowerShell' : 'sh'}`, async () => {
    const { batchHandlers } = await import('@main/app/batch/handlers');
    const grants = { pathOf: (grant) => grant };
    const handlers = batchHandlers(mocked({ grants }), mocked({ webContents: mocked() }));
    const recipe = '{ "version": 1, "operations": [] }';
    handlers['batch.copyCommand']({ sources: ["it's"], destination: 'out', recipe, choices: {} });
    expect(clipboard.writeText.mock.lastCall[0]).toContain(windows ? "'it''s'" : "'it'\\''s'");
  });

  test(`a page names its keys with ${mac ? '⌘' : 'Ctrl'}`, async () => {
    await import('@main/app/preload');
    const [name, bridge] = contextBridge.exposeInMainWorld.mock.lastCall;
    vi.stubGlobal('window', { [name]: bridge });
    vi.stubGlobal('reportError', console.error);
    const { shortcutText } = await import('@renderer/platform/commands.svelte');
    expect(shortcutText('file.save')).toBe(mac ? '⌘S' : 'Ctrl+S');
    const { KEY_NAMES } = await import('@renderer/platform/bridge');
    expect(KEY_NAMES).toEqual(
      mac
        ? { alt: '⌥', command: '⌘', run: '⌘Enter' }
        : { alt: 'Alt', command: 'Ctrl', run: 'Ctrl+Enter' },
    );
    vi.unstubAllGlobals();
  });
});
