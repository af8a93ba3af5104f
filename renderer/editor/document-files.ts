import { SvelteMap } from 'svelte/reactivity';
import type { History } from '@shared/document/history';
import type { ChosenFile } from '@shared/protocol/files';
import type { OpenDocument } from './open-document.svelte';

export interface DocumentFile extends ChosenFile {
  /** The grant of the file that the document was opened from, which may be another. */
  readonly origin?: string | undefined;
  /** As it was when the file was read or written. Absent if that is not known. */
  readonly history?: History | undefined;
  /** What the file could not hold of that, such as "the layers". */
  readonly lacks?: string | undefined;
}

/** The file that each document was opened from, or last saved to. */
export const documentFiles = new SvelteMap<OpenDocument, DocumentFile>();

/** The documents that are pictures of the open folder, with their originals. They have sidecars, and no tabs. */
export const folderPictures = new SvelteMap<OpenDocument, ChosenFile>();
