import type { OpenDocument } from '../editor/open-document.svelte';
import type { Workspace } from '../editor/workspace.svelte';
import { kernelEditor } from '../kernels/kernel-editor.svelte';
import { host } from '../platform/bridge';
import { toasts } from '../ui/toasts.svelte';
import { activities } from './activities.svelte';
import { documentFiles } from './document-files';
import { save } from './saving';

const SAVE_BUTTONS = ['Save', 'Don’t Save', 'Cancel'];

/** Every asset that undo or redo could bring back. */
function assetsOf({ history }: OpenDocument): string[] {
  return history.entries.flatMap(({ document }) => Object.keys(document.assets));
}

/** Frees the decoded pixels of those references that no open document uses. */
export function releaseImages(workspace: Workspace, candidates: readonly string[]): Promise<void> {
  const used = new Set(workspace.documents.flatMap(assetsOf));
  const references = [...new Set(candidates)].filter((reference) => !used.has(reference));
  return host.request('images.release', { references });
}

async function writingFinished(): Promise<void> {
  await Promise.all(activities.writing.map(({ finished }) => finished));
}

async function mayDropKernelText(workspace: Workspace, open: OpenDocument): Promise<boolean> {
  for (const draft of kernelEditor.unkeptIn(open)) {
    workspace.activate(open);
    kernelEditor.show(open, draft.stepId);
    const choice = await host.request('window.ask', {
      message: `Save the code of “${draft.fileName}”?`,
      detail: 'It has changed since it last ran, so it is not in the document.',
      buttons: SAVE_BUTTONS,
    });
    if (!(choice === 0 ? await draft.save() : choice === 1)) return false;
  }
  return true;
}

export function hasUnsavedWork(open: OpenDocument): boolean {
  return open.modified || kernelEditor.unkeptIn(open).length > 0;
}

async function mayClose(workspace: Workspace, open: OpenDocument): Promise<boolean> {
  if (!(await mayDropKernelText(workspace, open))) return false;
  if (!open.modified) return true;
  workspace.activate(open);
  const choice = await host.request('window.ask', {
    message: `Save the changes to “${open.name}”?`,
    detail: 'If you do not save, your changes will be lost.',
    buttons: SAVE_BUTTONS,
  });
  return choice === 0 ? save(open) : choice === 1;
}

/** Asks first if there are unsaved changes. */
export async function closeDocument(workspace: Workspace, open: OpenDocument): Promise<void> {
  if (open.modified) await writingFinished();
  if (!(await mayClose(workspace, open)) || !workspace.documents.includes(open)) return;
  workspace.close(open);
  const file = documentFiles.get(open);
  if (file) toasts.dismissAbout(file.grant);
  documentFiles.delete(open);
  kernelEditor.forget(open);
  await releaseImages(workspace, assetsOf(open));
}

/** Asks about each document in turn. If the user cancels at any of them, all stay open. */
export async function mayCloseWindow(workspace: Workspace): Promise<boolean> {
  await writingFinished();
  for (const open of workspace.documents) if (!(await mayClose(workspace, open))) return false;
  return true;
}
