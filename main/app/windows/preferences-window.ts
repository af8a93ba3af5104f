import { screen } from 'electron';
import type { Settings } from '../../storage/settings';
import type { EditorWindow } from './editor-window';
import type { Page, Pages } from './pages';

export class PreferencesWindow {
  #page: Page | undefined;

  constructor(
    private readonly pages: Pages,
    private readonly editor: EditorWindow,
    settings: Settings,
  ) {
    settings.onChange(() => this.#page?.responder.emit('preferences.changed', undefined));
  }

  show(): void {
    const { window } = (this.#page ??= this.#open());
    if (window.isVisible()) window.focus();
  }

  #open(): Page {
    const mac = process.platform === 'darwin';
    // Elsewhere it stays above the editor, and closes with it.
    const parent = mac ? undefined : this.editor.window;
    const page = this.pages.open('preferences.html', {
      title: mac ? 'Settings' : 'Preferences',
      ...(parent && { parent }),
      useContentSize: true,
      width: 520,
      height: Math.min(680, screen.getPrimaryDisplay().workAreaSize.height - 40),
      minWidth: 440,
      minHeight: 320,
      minimizable: false,
      maximizable: false,
      fullscreenable: false,
    });
    page.window.removeMenu();
    page.window.on('page-title-updated', (event) => event.preventDefault());
    page.window.webContents.on('render-process-gone', () => page.window.destroy());
    page.window.once('closed', () => (this.#page = undefined));
    return page;
  }
}
