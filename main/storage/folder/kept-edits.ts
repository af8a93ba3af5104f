import { constants, existsSync } from 'node:fs';
import { access, copyFile, rm, stat } from 'node:fs/promises';
import type { UserError } from '@shared/base/errors';
import { SIDECAR_SUFFIX } from '@shared/files/folder/kept-document';
import { writeAtomically, writeTextAtomically } from '../../system/disk/atomic-write';
import { fileError } from '../../system/disk/file-errors';
import type { AssetStore } from '../asset-store';
import { editsOf, findSidecar } from './find-sidecar';
import { digestOfFiles, type Shelf } from './shelf';
import { readSidecar, writeSidecar, type Sidecar } from './sidecar';

interface Kept {
  /** Why the edits are on the shelf, and not beside the picture. */
  readonly shelved: UserError | undefined;
  /** The new path of a sidecar that was in the way. */
  readonly setAside: string | undefined;
}

function copyAtomically(from: string, to: string, overwrite: boolean): Promise<void> {
  return writeAtomically(to, (temporary) => copyFile(from, temporary), { overwrite });
}

async function setAside(path: string): Promise<string> {
  for (let number = 1; ; number++) {
    const spare = `${path}.old${number > 1 ? number : ''}`;
    if (existsSync(spare)) continue;
    await copyAtomically(path, spare, false);
    return spare;
  }
}

async function remove(path: string): Promise<void> {
  try {
    if (!existsSync(path)) return;
    await access(path, constants.W_OK);
    await rm(path);
  } catch (error) {
    throw fileError(error, 'write', path);
  }
}

/** The editor's sidecars. One that it has not read or written as it now is, it never just replaces. */
export class KeptEdits {
  /** The digests of the sidecars whose edits the editor has, by path. */
  readonly #known = new Map<string, string>();

  constructor(
    private readonly store: AssetStore,
    private readonly shelf: Shelf,
  ) {}

  /** Nothing if the picture has no edits, or if `accept` turns them down. */
  async read(
    picture: string,
    accept: (sidecar: Sidecar) => Promise<boolean> = () => Promise.resolve(true),
  ): Promise<Sidecar | undefined> {
    await this.shelf.placeOf(editsOf(picture));
    const found = await findSidecar(picture, this.shelf);
    if (!found) return undefined;
    const digest = await digestOfFiles([found.path]);
    const sidecar = await readSidecar(found.path, this.store);
    if (!(await accept(sidecar))) return undefined;
    this.#known.set(found.path, digest);
    return sidecar;
  }

  /** With no sidecar, the picture has no edits any more. Wait for one call on a picture before the next. */
  async keep(picture: string, sidecar: Sidecar | undefined): Promise<Kept> {
    let spare: string | undefined;
    const write = async (path: string, clear: () => Promise<void>): Promise<void> => {
      const spareStranger = async (): Promise<void> => {
        const size = (await stat(path).catch(() => undefined))?.size;
        if (size && (await digestOfFiles([path])) !== this.#known.get(path))
          spare = await setAside(path);
      };
      if (sidecar) await writeSidecar(path, sidecar, this.store, spareStranger);
      else await spareStranger().then(clear);
      this.#known.set(path, await digestOfFiles([path]));
    };
    const beside = picture + SIDECAR_SUFFIX;
    const removeBeside = async (): Promise<void> => {
      // A card that is away may have a sidecar all the same.
      await stat(picture).catch((error: unknown) => {
        throw fileError(error, 'open', picture);
      });
      await remove(beside);
    };
    const shelved = await this.shelf.keep(
      editsOf(picture),
      () => write(beside, removeBeside),
      (path) => write(path, () => writeTextAtomically(path, '')),
    );
    return { shelved, setAside: spare };
  }

  /** Puts shelved edits beside their picture if it can, so that they travel with it. */
  async unshelve(picture: string): Promise<void> {
    const shelved = await this.shelf.find(editsOf(picture));
    if (shelved === undefined) return;
    const beside = picture + SIDECAR_SUFFIX;
    const move = async (): Promise<void> => {
      if (existsSync(beside)) await readSidecar(beside).catch(() => setAside(beside));
      const digest = await digestOfFiles([shelved]);
      await ((await stat(shelved)).size ? copyAtomically(shelved, beside, true) : remove(beside));
      if (this.#known.get(shelved) === digest) this.#known.set(beside, digest);
    };
    await this.shelf.keep(editsOf(picture), move, () => Promise.resolve());
  }
}
