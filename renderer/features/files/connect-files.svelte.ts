import { tick } from 'svelte';
import { UserError } from '@shared/base/errors';
import { findCommand } from '@shared/commands/table';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { kernelEditor } from '../kernels/kernel-editor.svelte';
import { host } from '../../platform/bridge';
import { registerCommands, runCommand, type CommandHandler } from '../../platform/commands.svelte';
import { gpu } from '../../platform/gpu.svelte';
import { toasts } from '../../ui/toasts.svelte';
import { activities } from '../../editor/activities.svelte';
import { closeDocument, hasUnsavedWork, mayCloseWindow } from './closing';
import { folders, reopenLastFolder } from '../folder/folders.svelte';
import { documentFiles, folderPictures } from '../../editor/document-files';
import { exportDocument } from './export/export-document';
import { chooseAndOpen, openDroppedFiles, openFiles, openSample } from './opening';
import { RecoveryKeeper } from './recovery/keeper.svelte';
import { Recovering } from './recovery/recovering';
import { save, saveFlattenedCopy } from './saving';

function registerFileCommands(workspace: Workspace): void {
  const onActive = (run: (open: OpenDocument) => unknown): CommandHandler => ({
    enabled: () => workspace.active !== undefined,
    run: () => workspace.active && run(workspace.active),
  });
  registerCommands({
    'file.open': { run: () => chooseAndOpen(workspace) },
    'file.openSample': { run: () => openSample(workspace) },
    'file.save': onActive((open) => save(open)),
    'file.saveAs': onActive((open) => save(open, { askWhere: true })),
    'file.saveFlattened': onActive(saveFlattenedCopy),
    'file.export': onActive((open) => exportDocument(workspace, open)),
    'file.close': onActive((open) => closeDocument(workspace, open)),
  });
}

function keepTitleCurrent(workspace: Workspace): void {
  // As text, so that a drag, which changes none of it, sends nothing.
  const description = $derived.by(() => {
    const { active, documents } = workspace;
    const picture = active && folderPictures.get(active);
    const grant = active && (picture ?? documentFiles.get(active))?.grant;
    const place = folders.current?.place;
    return JSON.stringify({
      active: active
        ? { name: active.name, modified: !picture && active.modified, grant }
        : place && { name: place.name, modified: false, grant: place.grant },
      unsavedWork: documents.some(hasUnsavedWork) || (folders.current?.writes.busy ?? false),
    });
  });
  $effect(() => void host.request('window.describe', JSON.parse(description)).catch(toasts.report));
}

function answerCloseRequests(workspace: Workspace): void {
  let asking = false;
  host.on('window.closeRequested', async () => {
    if (asking) return;
    asking = true;
    const close = (await mayCloseWindow(workspace).catch(toasts.report)) ?? false;
    asking = false;
    // Otherwise a late description of the window could undo the answer.
    await tick();
    await host.request('window.answerClose', { close });
  });
}

async function takeWaitingWork(workspace: Workspace): Promise<void> {
  const { files, command } = await host.request('window.takeWaitingWork', undefined);
  await openFiles(workspace, files);
  const id = findCommand(command ?? '')?.id;
  if (id) await runCommand(id);
}

function connectRecovery(workspace: Workspace): Recovering {
  const keeper = new RecoveryKeeper(workspace);
  gpu.keepWork = async () => {
    await folders.current?.flush();
    return (
      (await keeper.catchUp()) &&
      activities.writing.length === 0 &&
      [...folderPictures.keys()].every((open) => open.showsSaved) &&
      workspace.documents.every((open) => kernelEditor.unkeptIn(open).length === 0)
    );
  };
  const recovering = new Recovering(workspace, keeper);
  registerCommands({ 'file.recover': { run: () => recovering.offerAgain() } });
  return recovering;
}

async function restartWithDocuments(): Promise<void> {
  if (await gpu.keepWork()) return host.request('preferences.restart', undefined);
  throw new UserError('busy', 'Lozenge did not restart, because work would be lost.', {
    nextStep: 'Wait until files are written, run or save any kernel code, then try again.',
  });
}

/** Opening, saving, exporting and closing, and the window's title. Call it once. */
export function connectFiles(workspace: Workspace): void {
  registerFileCommands(workspace);
  $effect.root(() => keepTitleCurrent(workspace));
  answerCloseRequests(workspace);
  openDroppedFiles(workspace);
  const take = (): Promise<void> => takeWaitingWork(workspace).catch(toasts.report);
  const recovering = connectRecovery(workspace);
  host.on('preferences.restartWanted', () => void restartWithDocuments().catch(toasts.report));
  // Documents that come back go first, so that a file among them is not opened a second time.
  void recovering
    .resume()
    .catch(toasts.report)
    .then((waiting) => {
      host.on('window.workWaiting', take);
      take()
        .then(() => reopenLastFolder(workspace))
        .catch(toasts.report);
      return recovering.offer(waiting ?? []);
    });
}
