import { RecentlyUsed } from '../base/recently-used';
import type { FileParameter, LoadedFile } from '../operations/declaring/parameters';

const FILES_KEPT = 8;

/** Parses each content once, though every drag of a slider makes a new plan. */
export class ParsedFiles {
  readonly #byParameter = new Map<FileParameter, RecentlyUsed<unknown>>();

  parse(parameter: FileParameter, file: LoadedFile): unknown {
    const parsed = this.#byParameter.get(parameter) ?? new RecentlyUsed(FILES_KEPT);
    this.#byParameter.set(parameter, parsed);
    return parsed.obtain(file.id, () => parameter.parse(file));
  }
}
