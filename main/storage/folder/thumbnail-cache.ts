import { createHash } from 'node:crypto';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import { makeFolderFor, writeAtomically } from '../../system/disk/atomic-write';

/** About 600 MB. */
const MOST_KEPT = 30_000;

/** One file for each picture, which starts with the stamp that it was drawn for. It is only a shortcut. */
export class ThumbnailCache {
  constructor(private readonly folder: string) {}

  async read(picture: string, stamp: string): Promise<Uint8Array | undefined> {
    const bytes = await readFile(this.#pathOf(picture)).catch(() => undefined);
    const line = Buffer.from(`${stamp}\n`);
    return bytes?.subarray(0, line.length).equals(line) ? bytes.subarray(line.length) : undefined;
  }

  async keep(picture: string, stamp: string, thumbnail: Uint8Array): Promise<void> {
    const path = this.#pathOf(picture);
    const write = (temporary: string): Promise<void> =>
      writeFile(temporary, [`${stamp}\n`, thumbnail], { mode: 0o600 });
    await makeFolderFor(path)
      .then(() => writeAtomically(path, write, { overwrite: true }))
      .catch(() => undefined);
  }

  /** When there are too many, the oldest quarter go. */
  async trim(): Promise<void> {
    const names = await readdir(this.folder).catch(() => []);
    if (names.length <= MOST_KEPT) return;
    const files = names.map((name) => ({ path: join(this.folder, name), time: 0 }));
    await concurrently(files, FILE_LANES, async (file) => {
      file.time = (await stat(file.path).catch(() => undefined))?.mtimeMs ?? 0;
    });
    const oldest = files.sort((a, b) => b.time - a.time).slice(MOST_KEPT * 0.75);
    await concurrently(oldest, FILE_LANES, ({ path }) => rm(path, { force: true }));
  }

  #pathOf(picture: string): string {
    return join(this.folder, createHash('sha256').update(picture).digest('hex').slice(0, 32));
  }
}
