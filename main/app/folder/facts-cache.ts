import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { pictureFactsSchema, type PictureFacts } from '@shared/protocol/folder';
import { digest } from '../../batch/contents';
import { makeFolderFor, writeTextAtomically } from '../../system/disk/atomic-write';
import { cacheFolder } from '../../system/runtime/locations';

const entriesSchema = z.array(z.tuple([z.string(), pictureFactsSchema]));

/** Saves reading the headers of a folder's pictures each time. A key changes when its file does. */
export class FactsCache {
  readonly #wanted = new Map<string, PictureFacts>();
  #learnt = false;

  private constructor(
    private readonly path: string,
    private readonly earlier: ReadonlyMap<string, PictureFacts>,
  ) {}

  static async open(folder: string): Promise<FactsCache> {
    const path = join(cacheFolder(), 'folders', `${digest(folder)}.json`);
    const entries = await readFile(path, 'utf8')
      .then((text) => entriesSchema.parse(JSON.parse(text)))
      .catch(() => []);
    return new FactsCache(path, new Map(entries));
  }

  get(key: string): PictureFacts | undefined {
    const facts = this.#wanted.get(key) ?? this.earlier.get(key);
    if (facts) this.#wanted.set(key, facts);
    return facts;
  }

  set(key: string, facts: PictureFacts): void {
    this.#wanted.set(key, facts);
    this.#learnt = true;
  }

  /** Keeps those that were asked for or set. */
  async save(): Promise<void> {
    if (!this.#learnt) return;
    await makeFolderFor(this.path)
      .then(() => writeTextAtomically(this.path, JSON.stringify([...this.#wanted])))
      .catch(() => undefined);
  }
}
