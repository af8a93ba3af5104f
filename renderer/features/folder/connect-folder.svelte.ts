import { counted } from '@shared/base/strings/quantities';
import { REJECTED } from '@shared/files/folder/rating';
import type { Workspace } from '../../editor/workspace.svelte';
import { host } from '../../platform/bridge';
import { overrideCommands, registerCommands } from '../../platform/commands.svelte';
import type { CommandHandler } from '../../platform/commands.svelte';
import { toasts } from '../../ui/toasts.svelte';
import { exportChosen, picturesToRate, rate, resetChosen, toggleRejected } from './actions';
import { folderLayout, rememberFolderLayout } from './folder-layout.svelte';
import type { Folder } from './folder.svelte';
import { folders } from './folders.svelte';
import { listenToFolderKeys } from './keys';
import { lookAhead } from './look-ahead.svelte';

interface FolderHandler {
  run(folder: Folder): unknown;
  enabled?(folder: Folder): boolean;
  checked?(folder: Folder): boolean;
  label?(folder: Folder): string | undefined;
}

/** It is disabled unless the folder is in front. */
function onFolder({ run, enabled, checked, label }: FolderHandler): CommandHandler {
  const ask = <Answer>(question?: (folder: Folder) => Answer): Answer | undefined =>
    folders.current?.inFront ? question?.(folders.current) : undefined;
  return {
    run: () => ask(run),
    enabled: () => ask(enabled ?? (() => true)) ?? false,
    checked: () => ask(checked) ?? false,
    label: () => ask(label),
  };
}

const hasPictures = ({ current }: Folder): boolean => current !== undefined;
const inGrid = ({ showsGrid }: Folder): boolean => showsGrid;

function rating(stars: number): CommandHandler {
  return onFolder({
    run: (folder) => rate(folder, picturesToRate(folder), stars),
    enabled: hasPictures,
    checked: ({ current }) => current?.rating === stars,
  });
}

function stepping(way: 'undo' | 'redo', verb: string): CommandHandler {
  return onFolder({
    run: ({ history }) => history.go(way),
    enabled: ({ history, editing }) => history.next(way, editing) !== undefined,
    label: ({ history, editing }) => `${verb} ${history.next(way, editing)?.label}`,
  });
}

const EXPORT: FolderHandler = {
  run: exportChosen,
  enabled: hasPictures,
  label: ({ chosen }) => `Export ${counted(chosen.size, 'Picture')}…`,
};

async function chooseAndOpen(workspace: Workspace): Promise<void> {
  const place = await host.request('folder.choose', undefined);
  if (place) await folders.open(workspace, place);
}

/** File > Open Folder, and all that can be done in one. Call it once. */
export function connectFolder(workspace: Workspace): void {
  registerCommands({
    'file.openFolder': { run: () => chooseAndOpen(workspace) },
    'folder.grid': {
      run: () => folders.current?.show(folders.current.showsGrid ? 'picture' : 'grid'),
      enabled: () => folders.current !== undefined,
      checked: () => folders.current?.showsGrid ?? false,
    },
    'folder.filmstrip': onFolder({
      run: () => (folderLayout.filmstrip = !folderLayout.filmstrip),
      checked: () => folderLayout.filmstrip,
    }),
    'folder.next': onFolder({ run: (folder) => folder.move(1), enabled: hasPictures }),
    'folder.previous': onFolder({ run: (folder) => folder.move(-1), enabled: hasPictures }),
    'folder.stars0': rating(0),
    'folder.stars1': rating(1),
    'folder.stars2': rating(2),
    'folder.stars3': rating(3),
    'folder.stars4': rating(4),
    'folder.stars5': rating(5),
    'folder.reject': onFolder({
      run: (folder) => toggleRejected(folder, picturesToRate(folder)),
      enabled: hasPictures,
      checked: ({ current }) => current?.rating === REJECTED,
    }),
    'folder.reset': onFolder({ run: resetChosen, enabled: hasPictures }),
    'folder.export': onFolder(EXPORT),
  });
  overrideCommands({
    'edit.undo': stepping('undo', 'Undo'),
    'edit.redo': stepping('redo', 'Redo'),
    'edit.selectAll': onFolder({ run: (folder) => folder.chooseAll(), enabled: inGrid }),
    'select.none': onFolder({ run: (folder) => folder.move(0), enabled: inGrid }),
    'file.close': onFolder({ run: () => folders.close(workspace), label: () => 'Close Folder' }),
    'file.save': onFolder({
      async run(folder) {
        await folder.flush();
        if (!workspace.active || workspace.active.showsSaved)
          toasts.inform('Edits in a folder are kept as you go. Export makes a file to share.');
      },
    }),
    'file.export': onFolder({
      ...EXPORT,
      enabled: (folder) => hasPictures(folder) && (inGrid(folder) || folder.chosen.size > 1),
    }),
  });
  listenToFolderKeys();
  window.addEventListener('focus', () => void folders.refresh().catch(toasts.report));
  rememberFolderLayout().catch(toasts.report);
  $effect.root(() => {
    lookAhead();
    // The tab that was in front of the folder has closed.
    $effect(() => {
      const open = folders.current?.editing?.open;
      if (open && !workspace.active) workspace.activate(open);
    });
  });
}
