import type { Document } from '@shared/document/document';
import { committed } from '@shared/document/history';
import { leftOutOf } from '@shared/files/project/left-out';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { folders } from '../folder/folders.svelte';
import type { KernelDraft } from '../kernels/kernel-draft.svelte';
import { kernelEditor } from '../kernels/kernel-editor.svelte';
import { host } from '../../platform/bridge';
import { toolWorkOn } from '../../editor/in-turn';
import { toasts } from '../../ui/toasts.svelte';
import { documentFiles } from '../../editor/document-files';
import { directTarget, save } from './saving';
import { writesOf } from './writing';

const [SAVE, SAVE_PROJECT, DISCARD, CANCEL] = ['Save', 'Save as Project…', 'Don’t Save', 'Cancel'];

/** Exactly what the user agreed to lose. Anything done since then has to be asked about. */
interface Discarded {
  readonly documents: Map<OpenDocument, Document>;
  readonly code: Map<KernelDraft, string>;
}

/** Documents that are being asked about, so that a second Ctrl+W asks nothing more. */
const closing = new WeakSet<OpenDocument>();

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

/** The first thing in the tab that is neither on disk nor given up. Closing goes by this alone. */
function unsavedPart(
  open: OpenDocument,
  discarded?: Discarded,
): OpenDocument | KernelDraft | undefined {
  const draft = kernelEditor.unkeptIn(open).find((one) => discarded?.code.get(one) !== one.text);
  if (draft) return draft;
  const givenUp = discarded?.documents.get(open);
  const settled = open.showsSaved || open.shows(givenUp);
  return settled ? undefined : open;
}

/** Work that is under way, and may yet change the document or what is on disk. */
function workOn(open: OpenDocument): Promise<unknown>[] {
  return [writesOf(open), toolWorkOn(open) ?? []].flat();
}

export function hasUnsavedWork(open: OpenDocument): boolean {
  return unsavedPart(open) !== undefined || workOn(open).length > 0;
}

async function ask(message: string, detail: string, buttons: string[]): Promise<string> {
  return buttons[await host.request('window.ask', { message, detail, buttons })] ?? CANCEL;
}

/** False if the user cancels. */
async function askAboutKernel(draft: KernelDraft, discarded: Discarded): Promise<boolean> {
  const { text } = draft;
  kernelEditor.show(draft.open, draft.stepId);
  const answer = await ask(
    `Save the code of “${draft.fileName}”?`,
    'It has changed since it last ran, so it is not in the document.',
    [SAVE, DISCARD, CANCEL],
  );
  if (answer === DISCARD) discarded.code.set(draft, text);
  return answer === SAVE ? (await draft.save()) !== undefined : answer === DISCARD;
}

/** False if the user cancels. */
async function askAboutDocument(open: OpenDocument, discarded: Discarded): Promise<boolean> {
  const { document, history } = open;
  const file = documentFiles.get(open);
  const target = directTarget(open);
  // Writing the same file again would leave out the same things.
  const lacks = file?.history && open.shows(committed(file.history)) ? file.lacks : undefined;
  const flatLoss = target && !lacks && leftOutOf(target.name, history, { resultIsEnough: false });
  let detail = 'If you do not save, your changes will be lost.';
  if (lacks)
    detail = `The file was written, but it cannot hold ${lacks}. Save makes a project, which can.`;
  if (flatLoss)
    detail += `\n\nSave writes the result to this file, without ${flatLoss}. A project keeps everything.`;
  const buttons = [SAVE, ...(flatLoss ? [SAVE_PROJECT] : []), DISCARD, CANCEL];
  const answer = await ask(`Save the changes to “${open.name}”?`, detail, buttons);
  if (answer === DISCARD) discarded.documents.set(open, document);
  if (answer === DISCARD || answer === CANCEL) return answer === DISCARD;
  open.commit();
  const asProject = lacks !== undefined || answer === SAVE_PROJECT;
  return save(open, { asProject, resultIsEnoughIn: ({ grant }) => grant === target?.grant });
}

/**
 * Asks until all of these documents is on disk or given up, and gives false if the user cancels.
 * Editing goes on during a question and during a save, so after each it looks at them all again.
 */
async function mayClose(
  workspace: Workspace,
  leaving: (open: OpenDocument) => boolean,
): Promise<boolean> {
  const discarded: Discarded = { documents: new Map(), code: new Map() };
  for (;;) {
    const documents = workspace.documents.filter(leaving);
    const work = documents.flatMap(workOn);
    if (work.length > 0) {
      await Promise.allSettled(work);
      continue;
    }
    const part = documents.map((open) => unsavedPart(open, discarded)).find(Boolean);
    if (!part) return true;
    workspace.activate('stepId' in part ? part.open : part);
    const goesOn = await ('stepId' in part
      ? askAboutKernel(part, discarded)
      : askAboutDocument(part, discarded));
    if (!goesOn) return false;
  }
}

/** Asks first if there are unsaved changes. */
export async function closeDocument(workspace: Workspace, open: OpenDocument): Promise<void> {
  if (closing.has(open)) return;
  closing.add(open);
  const agreed = await mayClose(workspace, (one) => one === open).finally(() =>
    closing.delete(open),
  );
  if (!agreed || !workspace.documents.includes(open)) return;
  workspace.close(open);
  toasts.dismissAbout(open.id);
  documentFiles.delete(open);
  kernelEditor.forget(open);
  await releaseImages(workspace, assetsOf(open));
}

/** If the user cancels at any document, all stay open. */
export async function mayCloseWindow(workspace: Workspace): Promise<boolean> {
  await folders.current?.flush();
  return mayClose(workspace, () => true);
}
