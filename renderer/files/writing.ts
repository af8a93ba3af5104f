import type { History } from '@shared/document/history';
import { layeredFormatOfPath } from '@shared/export/layered-formats';
import { isProjectPath } from '@shared/project/format';
import { packHistory } from '@shared/project/packed-history';
import type { ChosenFile } from '@shared/protocol/files';
import { SAVE_FORMATS } from '@shared/protocol/saving';
import type { Encoded, Rendering, SaveFormatName } from '@shared/protocol/saving';
import type { OpenDocument } from '../editor/open-document.svelte';
import { host } from '../platform/bridge';
import { withUsualStep } from '../ui/explain-error';
import { toasts } from '../ui/toasts.svelte';
import { activities } from './activities.svelte';
import { documentFiles } from './document-files';

interface Destination {
  readonly title: string;
  /** Those that the name may choose. The first is suggested. */
  readonly formats: readonly SaveFormatName[];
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

function chooseFile(open: OpenDocument, destination: Destination): Promise<ChosenFile | undefined> {
  const { title, formats, suffix } = destination;
  const [extension] = SAVE_FORMATS[formats[0] ?? 'png'].extensions;
  const stem = open.name.replace(/(?<=.)\.[^.]*$/, '');
  return host.request('saving.chooseDestination', {
    title,
    name: `${stem}${stem.endsWith(suffix) ? '' : suffix}.${extension}`,
    formats: [...formats],
    beside: documentFiles.get(open)?.grant,
  });
}

/** Writes to `known`, or to a file that the user chooses. Undefined if the user cancels. */
export async function write(
  open: OpenDocument,
  contents: Contents,
  destination: Destination,
  known?: ChosenFile,
): Promise<Written | undefined> {
  const file = known ?? (await chooseFile(open, destination));
  if (!file) return undefined;
  const [{ grant, name }, { history, ...rendering }] = [file, contents];
  const outcome = await activities
    .run(`Writing ${name}`, 'writing', (controls) =>
      history && isProjectPath(name)
        ? host.request('projects.save', { grant, history: packHistory(history) }, controls)
        : host.request('saving.write', { ...rendering, grant }, controls),
    )
    .catch((error: unknown) => {
      throw withUsualStep(error, 'Your work is still open, so try another name or format.');
    });
  if (outcome === 'cancelled') return undefined;
  if (outcome === 'elsewhere') return write(open, contents, destination);
  const { notices } = outcome;
  if (layeredFormatOfPath(name)) {
    toasts.listLosses(`${name} cannot hold everything as it is here.`, notices, grant);
  } else for (const notice of notices) toasts.inform(`${name}: ${notice}`);
  return { ...outcome, file };
}

/** The document keeps its own name and file. */
export async function writeCopy(
  open: OpenDocument,
  rendering: Rendering,
  destination: Destination,
): Promise<Written | undefined> {
  const written = await write(open, rendering, destination);
  // The document's own file now holds something else.
  if (written && written.file.grant === documentFiles.get(open)?.grant) open.markSaved(undefined);
  return written;
}
