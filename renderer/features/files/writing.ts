import { SvelteMap } from 'svelte/reactivity';
import { explain, UserError } from '@shared/base/errors';
import type { History } from '@shared/document/history';
import { kindOfPath, type WritableFormat } from '@shared/files/formats/formats';
import { FORMATS } from '@shared/files/formats/table';
import { packHistory } from '@shared/files/project/packed-history';
import type { ChosenFile } from '@shared/protocol/files';
import type { Encoded, Rendering } from '@shared/protocol/saving';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { host } from '../../platform/bridge';
import { withUsualStep } from '../../ui/explain-error';
import { toasts } from '../../ui/toasts.svelte';
import { activities } from '../../editor/activities.svelte';
import { documentFiles, folderPictures } from '../../editor/document-files';

export interface Destination {
  readonly title: string;
  /** Those that the name may choose. The first is suggested. */
  readonly formats: readonly WritableFormat['name'][];
  /** Added to the document's name in the suggestion. */
  readonly suffix: string;
}

interface Contents extends Rendering {
  /** For when the file turns out to be a project. */
  readonly history?: History;
}

interface Written extends Encoded {
  readonly file: ChosenFile;
}

const writes = new SvelteMap<Promise<unknown>, OpenDocument>();

export function stemOf({ name }: OpenDocument): string {
  return name.replace(/(?<=.)\.[^.]*$/, '');
}

export function chooseFile(
  open: OpenDocument,
  destination: Destination,
): Promise<ChosenFile | undefined> {
  const { title, formats, suffix } = destination;
  const [extension] = FORMATS[formats[0] ?? 'png'].extensions;
  const stem = stemOf(open);
  return host.request('saving.chooseDestination', {
    title,
    name: `${stem}${stem.endsWith(suffix) ? '' : suffix}.${extension}`,
    formats: [...formats],
    beside: (documentFiles.get(open) ?? folderPictures.get(open))?.grant,
  });
}

export function writesOf(open: OpenDocument): readonly Promise<unknown>[] {
  return [...writes].flatMap(([work, owner]) => (owner === open ? [work] : []));
}

/** The document does not close until `work` has ended. */
export function countAsWrite<Result>(open: OpenDocument, work: Promise<Result>): Promise<Result> {
  const counted = work.finally(() => writes.delete(counted));
  writes.set(counted, open);
  return counted;
}

/** Whichever documents had this file have it no more, and so are not on disk. */
function forgetContentsOf({ grant }: ChosenFile, writer: OpenDocument): void {
  for (const [open, file] of documentFiles) {
    if (file.grant !== grant) continue;
    open.markSaved(undefined);
    // Two tabs never share a file.
    if (open !== writer) documentFiles.delete(open);
    else documentFiles.set(open, { ...file, history: undefined, lacks: undefined });
  }
}

/** Writes to `known`, or to a file that the user chooses. Undefined if the user cancels. */
export async function write(
  open: OpenDocument,
  contentsFor: (file: ChosenFile) => Contents,
  destination: Destination,
  known?: ChosenFile,
): Promise<Written | undefined> {
  const file = known ?? (await chooseFile(open, destination));
  if (!file) return undefined;
  if (file.grant === folderPictures.get(open)?.grant) {
    const message = `${file.name} is this picture’s original, which its edits start from.`;
    throw new UserError('not-replaced', message, { nextStep: 'Choose another name or folder.' });
  }
  const [{ grant, name }, { history, ...rendering }] = [file, contentsFor(file)];
  const ownFile = documentFiles.get(open);
  const own = grant === ownFile?.grant || grant === ownFile?.origin;
  const source = ownFile?.origin ?? (ownFile ?? folderPictures.get(open))?.grant;
  const outcome = await activities
    .run(`Writing ${name}`, 'writing', (controls) =>
      history && kindOfPath(name) === 'project'
        ? host.request('projects.save', { grant, own, history: packHistory(history) }, controls)
        : host.request('saving.write', { ...rendering, grant, own, source }, controls),
    )
    .catch((error: unknown) => {
      throw withUsualStep(error, 'Your work is still open, so try another name or format.');
    });
  if (outcome === 'cancelled') return undefined;
  if (outcome === 'elsewhere') return write(open, contentsFor, destination);
  forgetContentsOf(file, open);
  const { notices } = outcome;
  if (kindOfPath(name) === 'layered') {
    toasts.listLosses(`${name} cannot hold everything as it is here.`, notices, open.id);
  } else for (const notice of notices) toasts.inform(`${name}: ${explain(notice, 'window')}`);
  return { ...outcome, file };
}

/** The document keeps its own name and file. */
export function writeCopy(
  open: OpenDocument,
  renderingFor: (file: ChosenFile) => Rendering,
  destination: Destination,
): Promise<Written | undefined> {
  return countAsWrite(open, write(open, renderingFor, destination));
}
