import type { Notice } from '@shared/base/notices';
import { createDocument } from '@shared/document/create';
import { startHistory, type History } from '@shared/document/history';
import { kindOfPath } from '@shared/files/formats/formats';
import { withoutRunning } from '@shared/files/project/kernels';
import { unpackHistory } from '@shared/files/project/packed-history';
import type { ChosenFile } from '@shared/protocol/files';
import type { OpenDocument } from '../../editor/open-document.svelte';
import type { Workspace } from '../../editor/workspace.svelte';
import { grantDropped, host } from '../../platform/bridge';
import { withUsualStep } from '../../ui/explain-error';
import { toasts } from '../../ui/toasts.svelte';
import { activities, type ActivityControls } from '../../editor/activities.svelte';
import { documentFiles } from '../../editor/document-files';
import { folders } from '../folder/folders.svelte';
import { importImage } from '../importing/import-images';

interface Read {
  readonly history: History;
  readonly losses: readonly Notice[];
}

/** Undefined if the user thinks better of it. */
async function readFile(file: ChosenFile, controls: ActivityControls): Promise<Read | undefined> {
  const { grant, name } = file;
  const { signal } = controls;
  if (kindOfPath(name) === 'layered') {
    const { document, notices } = await host.request('layers.open', { grant }, { signal });
    return { history: startHistory(document), losses: notices };
  }
  if (kindOfPath(name) !== 'project') {
    const image = await importImage(file, { signal, asDocument: true });
    return { history: startHistory(createDocument(image)), losses: [] };
  }
  const project = await host.request('projects.open', { grant }, controls);
  if (!project) return undefined;
  const history = withoutRunning(unpackHistory(project.history), project.refusedKernels);
  return { history, losses: project.notices };
}

function openTab(workspace: Workspace, file: ChosenFile, { history, losses }: Read): void {
  const { grant, name } = file;
  const open = workspace.open(name, history);
  documentFiles.set(open, { ...file, origin: grant, history });
  const heading =
    kindOfPath(name) === 'layered' && open.document.remnant
      ? `${name} was opened with changes, which apply only here. Saving as a Photoshop file keeps all that you leave alone.`
      : `${name} was opened with changes. The file is untouched.`;
  toasts.listLosses(heading, losses, open.id);
}

async function openFile(workspace: Workspace, file: ChosenFile): Promise<void> {
  const { grant, name } = file;
  const inFolder = await host.request('folder.locate', grant);
  if (inFolder) return folders.open(workspace, inFolder.place, inFolder.picture);
  const findTab = (): OpenDocument | undefined =>
    workspace.documents.find((open) => documentFiles.get(open)?.grant === grant);
  const read = findTab()
    ? undefined
    : await activities.run(`Opening ${name}`, 'reading', (controls) => readFile(file, controls));
  // The same file may have been opened again meanwhile.
  const tab = findTab();
  if (tab) workspace.activate(tab);
  else if (read) openTab(workspace, file, read);
  else return;
  await host.request('files.addRecent', { grant });
}

/** Each file gets a tab, in order. One that cannot be opened is reported, and the rest go on. */
export async function openFiles(workspace: Workspace, files: readonly ChosenFile[]): Promise<void> {
  for (const file of files) {
    await openFile(workspace, file).catch((error: unknown) =>
      toasts.report(withUsualStep(error, 'Try another copy of the file.')),
    );
  }
}

export async function chooseAndOpen(workspace: Workspace): Promise<void> {
  const files = await host.request('files.chooseImages', { title: 'Open', multiple: true });
  await openFiles(workspace, files);
}

export async function openSample(workspace: Workspace): Promise<void> {
  const image = await activities.run('Drawing the sample', 'reading', ({ signal }) =>
    host.request('files.importSample', undefined, { signal }),
  );
  workspace.openImage(image);
}

/** Opens files that are dropped anywhere in the window, unless something there has taken them. */
export function openDroppedFiles(workspace: Workspace): void {
  window.addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  window.addEventListener('drop', (event) => {
    const dropped = [...(event.dataTransfer?.files ?? [])];
    if (event.defaultPrevented || dropped.length === 0) return;
    event.preventDefault();
    grantDropped(dropped)
      .then((files) => {
        if (files.length === 0)
          toasts.inform('Only files on this computer can be opened. Save it here first.');
        return openFiles(workspace, files);
      })
      .catch(toasts.report);
  });
}
