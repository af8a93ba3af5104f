import { shell } from 'electron';
import type { SettingValues } from '../../storage/settings';
import type { Services } from '../services';
import type { MainCommand, MainCommands } from '../menu/app-menu';

export function mainCommands({
  settings,
  recentFiles,
  editor,
  batch,
  preferences,
  log,
}: Services): MainCommands {
  const theme = (name: SettingValues['theme']): MainCommand => ({
    checked: () => settings.values.theme === name,
    run: () => settings.change({ theme: name }),
  });
  return {
    'file.openRecent': {
      entries() {
        const files = recentFiles.paths.map((path) => ({
          label: path,
          run: () => editor.openPaths([path]),
        }));
        const clear = { label: 'Clear the List', separated: true, run: () => recentFiles.clear() };
        return files.length > 0 ? [...files, clear] : [];
      },
    },
    'edit.preferences': { run: () => preferences.show() },
    'view.theme.system': theme('system'),
    'view.theme.light': theme('light'),
    'view.theme.dark': theme('dark'),
    'batch.recipes': { entries: () => batch.menuEntries() },
    'help.showLog': { run: () => shell.showItemInFolder(log.path) },
  };
}
