import { constants } from 'node:fs';
import { access, copyFile, link, lstat, mkdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '@shared/errors';
import { copyPermissions, writeAtomically } from '../storage/atomic-write';
import { errorCode, fileError } from '../storage/file-errors';
import { clearLeftovers, removeTemporary, temporaryName } from '../storage/temporary-files';
import { RunError } from './tasks';

/** Gives a whole file its name. False if the name is taken and may not be replaced. */
async function move(staged: string, path: string, overwrite: boolean): Promise<boolean> {
  const existing = await lstat(path).catch(() => undefined);
  if (existing && !overwrite) return false;
  if (existing?.isFile()) {
    // A rename would replace a read-only file without complaint.
    await access(path, constants.W_OK);
    await copyPermissions(existing, staged);
  }
  if (!overwrite) {
    // Unlike a rename, a link cannot replace a file that has just appeared. Not every disk has them.
    const refusal = await link(staged, path).then(() => undefined, errorCode);
    if (refusal === undefined || refusal === 'EEXIST') return refusal === undefined;
  }
  await rename(staged, path).catch((error: unknown) => {
    if (errorCode(error) !== 'EXDEV') throw error;
    return writeAtomically(path, (temporary) => copyFile(staged, temporary), { overwrite });
  });
  return true;
}

/** A hidden folder in the destination, where a run's outputs stay until they are whole. */
export class StagingFolder {
  readonly #destination: string;
  readonly #folder: string;
  #created: Promise<unknown> | undefined;
  #count = 0;

  constructor(destination: string) {
    this.#destination = destination;
    this.#folder = join(destination, temporaryName());
  }

  async newPath(): Promise<string> {
    await (this.#created ??= mkdir(this.#folder, { recursive: true }).catch((error: unknown) => {
      throw new RunError(messageOf(fileError(error, 'write', this.#destination)));
    }));
    return join(this.#folder, `${this.#count++}.tmp`);
  }

  async publish(staged: string, path: string, overwrite: boolean): Promise<boolean> {
    const published = await move(staged, path, overwrite);
    await rm(staged, { force: true });
    return published;
  }

  /** Removes this run's folder, and those that killed runs left behind. */
  async clear(): Promise<void> {
    this.#created = undefined;
    await removeTemporary(this.#folder);
    await clearLeftovers(this.#destination);
  }
}
