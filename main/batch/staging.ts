import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { StagedFile } from '@shared/protocol/render';
import { fileError } from '../system/disk/file-errors';
import { clearLeftovers, removeTemporary, temporaryName } from '../system/disk/temporary-files';
import { readContent } from './contents';
import { RunError } from './run-error';

export async function withContents(paths: readonly string[]): Promise<StagedFile[]> {
  const files: StagedFile[] = [];
  for (const path of paths) files.push({ path, content: await readContent(path) });
  return files;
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
      throw RunError.from(fileError(error, 'write', this.#destination));
    }));
    return join(this.#folder, `${this.#count++}.tmp`);
  }

  /** Removes this run's folder, and those that killed runs left behind. */
  async clear(): Promise<void> {
    this.#created = undefined;
    await removeTemporary(this.#folder);
    await clearLeftovers(this.#destination);
  }
}
