import { join } from 'node:path';
import { app, dialog, type BrowserWindow, type FileFilter } from 'electron';
import type { Settings } from '../../storage/settings';

/** Where to save a file. Empty if the user cancels. */
export async function askWhere(
  window: BrowserWindow,
  settings: Settings,
  title: string,
  name: string,
  filters: FileFilter[],
): Promise<string> {
  const folder = settings.values.lastFolder ?? app.getPath('documents');
  const { filePath } = await dialog.showSaveDialog(window, {
    title,
    defaultPath: join(folder, name.replace(/[/\\]/g, '-')),
    filters,
    properties: ['createDirectory', 'showOverwriteConfirmation'],
  });
  return filePath;
}
