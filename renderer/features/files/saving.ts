import pLimit, { type LimitFunction } from 'p-limit';
import type { Document } from '@shared/document/document';
import { committed } from '@shared/document/history';
import {
  WRITABLE_FORMATS,
  OUTPUT_FORMAT_NAMES,
  writableFormatOfPath,
  outputFormatOfPath,
  kindOfPath,
  type OutputFormat,
} from '@shared/files/formats/formats';
import { FORMATS, PROJECT_NOTE } from '@shared/files/formats/table';
import { showsItsSource } from '@shared/document/unedited';
import { withoutHiddenColors } from '@shared/editing/for-sharing';
import { leftOutOf } from '@shared/files/project/left-out';
import type { ChosenFile } from '@shared/protocol/files';
import type { OpenDocument } from '../../editor/open-document.svelte';
import { host } from '../../platform/bridge';
import { toasts } from '../../ui/toasts.svelte';
import { documentFiles, folderPictures, type DocumentFile } from '../../editor/document-files';
import { sourceInfo, usualFormat } from './source-info';
import { chooseFile, countAsWrite, write, writeCopy, type Destination } from './writing';

const SHARING_HINT = 'To share only what you see, use File > Save Flattened Copy.';

interface SaveOptions {
  readonly askWhere?: boolean;
  /** Asks where, and suggests a project whatever the document is. */
  readonly asProject?: boolean;
  /** Whether the user knows that this file keeps the result of the edits, and not the edits. */
  resultIsEnoughIn?(file: ChosenFile): boolean;
}

/** Two saves of one document could otherwise reach the disk in the wrong order. */
const queues = new WeakMap<OpenDocument, LimitFunction>();

/** The document's own file, if Save can go straight to it. */
export function directTarget(open: OpenDocument): DocumentFile | undefined {
  const own = documentFiles.get(open);
  if (!own) return undefined;
  const { name } = own;
  const writable = writableFormatOfPath(name);
  return writable && !leftOutOf(name, open.history, { resultIsEnough: true }) ? own : undefined;
}

async function destinationFor(open: OpenDocument, asProject: boolean): Promise<Destination> {
  const document = committed(open.history);
  const name = (documentFiles.get(open) ?? folderPictures.get(open))?.name ?? '';
  const own = writableFormatOfPath(name);
  const layered = own?.kind === 'layered' ? own.name : undefined;
  // A source that cannot be decoded any more must not stand in the way of saving.
  const flat =
    outputFormatOfPath(name) ?? usualFormat(await sourceInfo(document).catch(() => undefined));
  const plain = showsItsSource(document) && kindOfPath(name) !== 'project';
  const first = asProject ? 'lozenge' : (layered ?? (plain ? flat.name : 'lozenge'));
  const formats = [
    ...new Set([
      first,
      'lozenge',
      flat.name,
      ...WRITABLE_FORMATS.filter(({ kind }) => kind === 'layered').map(({ name }) => name),
      ...OUTPUT_FORMAT_NAMES,
    ] as const),
  ];
  const suffix = first === own?.name && own.kind !== 'project' ? '-edited' : '';
  return { title: 'Save As', formats, suffix };
}

/** Writing it again could only make it worse. A project holds the history and the selection too. */
async function isOnDisk(open: OpenDocument, { grant }: ChosenFile): Promise<boolean> {
  const own = documentFiles.get(open);
  if (own?.grant !== grant || open.modified) return false;
  const { entries, index } = open.history;
  const sameHistory = own.history?.entries === entries && own.history.index === index;
  return (
    (sameHistory || kindOfPath(own.name) !== 'project') &&
    host.request('saving.isUnchanged', { grant })
  );
}

function savedMessage(name: string, lacks: string | undefined, isNew: boolean): string {
  if (lacks) {
    return `Saved ${name}. It cannot hold ${lacks}, so the document is still marked as unsaved. A Lozenge project keeps everything.`;
  }
  return isNew && kindOfPath(name) === 'project'
    ? `Saved ${name}. ${PROJECT_NOTE} ${SHARING_HINT}`
    : `Saved ${name}.`;
}

async function saveNow(open: OpenDocument, options: SaveOptions): Promise<boolean> {
  const { askWhere = false, asProject = false } = options;
  const own = documentFiles.get(open);
  const destination = await destinationFor(open, asProject);
  const target =
    (askWhere || asProject ? undefined : directTarget(open)) ??
    (await chooseFile(open, destination));
  if (!target) return false;
  if (await isOnDisk(open, target)) {
    toasts.inform(`${target.name} has no changes to save.`);
    return true;
  }

  await open.completed();
  const { history } = open;
  const document = committed(history);
  // Changes to a project are not saved by a file of another kind.
  const leavesProject = open.modified && kindOfPath(own?.name ?? '') === 'project';
  const written = await write(
    open,
    () => ({ document, options: {}, history }),
    destination,
    target,
  );
  if (!written) return false;

  const { file, flattened } = written;
  if (folderPictures.has(open)) {
    // It stays the folder's picture. Only a project holds all that its sidecar would.
    if (kindOfPath(file.name) === 'project' && !open.showsSaved) open.markSaved(document);
    toasts.inform(savedMessage(file.name, undefined, true));
    return true;
  }
  const resultIsEnough = options.resultIsEnoughIn?.(file) ?? !leavesProject;
  const lacks = leftOutOf(file.name, history, { resultIsEnough, flattened });
  documentFiles.set(open, { ...file, origin: own?.origin, history, lacks });
  open.name = file.name;
  open.markSaved(lacks ? undefined : document);
  toasts.inform(savedMessage(file.name, lacks, file.grant !== own?.grant));
  await host.request('files.addRecent', { grant: file.grant });
  return true;
}

/** Asks where if told to, or if it has to. False if the user cancels. */
export function save(open: OpenDocument, options: SaveOptions = {}): Promise<boolean> {
  const queue = queues.get(open) ?? pLimit(1);
  queues.set(open, queue);
  return countAsWrite(
    open,
    queue(() => saveNow(open, options)),
  );
}

function losslessFormat({ animation, depth }: Document): OutputFormat {
  if ((animation?.frames ?? 1) > 1) return FORMATS.webp;
  return depth === 'f32' ? FORMATS.tiff : FORMATS.png;
}

/** Writes what is seen and nothing else: no layers, history, originals or metadata. */
export async function saveFlattenedCopy(open: OpenDocument): Promise<void> {
  open.cancel();
  const document = withoutHiddenColors(open.document, await open.currentPlan());
  const format = losslessFormat(document);
  const options = {
    metadata: 'strip',
    ...(format.options.includes('lossless') && { lossless: true }),
  } as const;
  const formats = [...new Set([format.name, ...OUTPUT_FORMAT_NAMES])];
  const destination = { title: 'Save Flattened Copy', formats, suffix: '-flat' };
  const written = await writeCopy(open, () => ({ document, options }), destination);
  if (!written) return;
  toasts.inform(`Saved ${written.file.name}. It has no layers, history, originals or metadata.`);
}
