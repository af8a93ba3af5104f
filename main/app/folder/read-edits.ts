import { basename } from 'node:path';
import type { BrowserWindow } from 'electron';
import { problemOf, UserError, type Problem } from '@shared/base/errors';
import type { Document } from '@shared/document/document';
import { ORIGINAL } from '@shared/files/folder/kept-document';
import { areAlike, type Likeness } from '@shared/files/folder/likeness';
import { kernelsOf } from '@shared/files/project/kernels';
import type { KeptEdits } from '../../storage/folder/kept-edits';
import type { Sidecar } from '../../storage/folder/sidecar';
import type { TrustedKernels } from '../../storage/trusted-kernels';
import { ask } from '../dialogs';
import { askAboutKernels } from '../kernel-consent';

interface Reading {
  readonly edits: KeptEdits;
  readonly trusted: TrustedKernels;
  /** Absent if the user is not waiting for this picture, and is not to be asked or told anything. */
  readonly window: BrowserWindow | undefined;
}

interface Edits {
  readonly edited?: Document;
  readonly refusedKernels: string[];
  readonly problem?: Problem;
}

async function mayUseForAnother(window: BrowserWindow, path: string): Promise<boolean> {
  const choice = await ask(window, {
    message: `The edits of “${basename(path)}” were made for a picture of another size or date.`,
    detail:
      'Another picture may have had this name. If you leave them out and edit this one, they are set aside and not deleted.',
    buttons: ['Use Them', 'Leave Them Out'],
  });
  return choice === 0;
}

/** Nothing if the user cancels, or would have had to be asked or told something. */
export async function readEdits(
  path: string,
  likeness: Likeness,
  { edits, trusted, window }: Reading,
): Promise<Edits | undefined> {
  let doubtful = false;
  const accept = async ({ original }: Sidecar): Promise<boolean> => {
    doubtful = !areAlike(original, likeness);
    return !doubtful || (window !== undefined && mayUseForAnother(window, path));
  };
  let sidecar: Sidecar | undefined;
  try {
    sidecar = await edits.read(path, accept);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return window && { refusedKernels: [], problem: problemOf(error) };
  }
  if (!sidecar) return doubtful && !window ? undefined : { refusedKernels: [] };
  const { document } = sidecar;
  const running = kernelsOf(document).filter(({ enabled }) => enabled);
  if (!window && trusted.strangers(running).length > 0) return undefined;
  const refusedKernels = window ? await askAboutKernels(window, path, running) : [];
  if (!refusedKernels) return undefined;
  if (doubtful) await edits.keep(path, { document, original: likeness });
  // The picture may have been renamed with its sidecar.
  const assets = { ...document.assets, [ORIGINAL]: { name: basename(path) } };
  return { edited: { ...document, assets }, refusedKernels };
}
