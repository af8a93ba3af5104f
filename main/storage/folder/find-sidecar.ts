import { SIDECAR_SUFFIX } from '@shared/files/folder/kept-document';
import { kindOfPath } from '@shared/files/formats/formats';
import type { ReadOptions } from '@shared/files/formats/read-options';
import { statIfPresent } from '../../system/disk/quick-calls';
import { isAbsence, Shelf, type Companion } from './shelf';

export interface FoundSidecar {
  readonly path: string;
  /** Changes when the file does. */
  readonly stamp: string;
}

export function editsOf(picture: string): Companion {
  return { picture, kind: 'edits', beside: [picture + SIDECAR_SUFFIX] };
}

/** Nothing if the picture has no edits. One that cannot be read is found, and says why when it is opened. */
export async function findSidecar(
  picture: string,
  shelf: Shelf = new Shelf(),
): Promise<FoundSidecar | undefined> {
  const shelved = await shelf.find(editsOf(picture));
  const path = shelved ?? picture + SIDECAR_SUFFIX;
  return statIfPresent(path).then(
    // An empty file on the shelf takes back the edits in a sidecar that could not be removed.
    (status) =>
      !status || (shelved && status.size === 0)
        ? undefined
        : { path, stamp: `${status.size} ${status.mtimeMs}` },
    (error: unknown) => (isAbsence(error) ? undefined : { path, stamp: 'unreadable' }),
  );
}

/** The one that a picture is opened with, for a job with these options. */
export async function sidecarToUse(
  path: string,
  { ownEdits = true }: ReadOptions,
): Promise<FoundSidecar | undefined> {
  return ownEdits && kindOfPath(path) === 'flat' ? findSidecar(path) : undefined;
}
