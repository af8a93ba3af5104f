import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import { makeFolderFor, writeTextAtomically } from '../system/disk/atomic-write';
import { errorCode } from '../system/disk/file-errors';

/** Values that are kept between runs. The schema must accept `{}`, which stands in for a bad file. */
export class JsonFile<Values extends object> {
  #values: Values;
  #lastWrite: Promise<void> = Promise.resolve();
  readonly #listeners: (() => void)[] = [];

  constructor(
    private readonly path: string,
    schema: z.ZodType<Values>,
    private readonly onError: (error: unknown) => void,
  ) {
    try {
      this.#values = schema.parse(JSON.parse(readFileSync(path, 'utf8')));
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') onError(error);
      this.#values = schema.parse({});
    }
  }

  get values(): Readonly<Values> {
    return this.#values;
  }

  change(changes: Partial<Values>): void {
    this.#values = { ...this.#values, ...changes };
    this.#lastWrite = this.#lastWrite.then(() => this.#write()).catch(this.onError);
    for (const listener of this.#listeners) listener();
  }

  onChange(listener: () => void): void {
    this.#listeners.push(listener);
  }

  /** Resolves when every change so far is on disk. */
  flushed(): Promise<void> {
    return this.#lastWrite;
  }

  async #write(): Promise<void> {
    await makeFolderFor(this.path);
    await writeTextAtomically(this.path, JSON.stringify(this.#values, undefined, 2));
  }
}
