import { LRUCache } from 'lru-cache';
import type { FileParameter, LoadedFile } from '../operations/declaring/parameters';

const FILES_KEPT = 8;

/** Parses each content once, though every drag of a slider makes a new plan. */
export class ParsedFiles {
  readonly #byParameter = new Map<FileParameter, LRUCache<string, { content: unknown }>>();

  parse(parameter: FileParameter, file: LoadedFile): unknown {
    const parsed = this.#byParameter.get(parameter) ?? new LRUCache({ max: FILES_KEPT });
    this.#byParameter.set(parameter, parsed);
    const entry = parsed.get(file.id) ?? { content: parameter.parse(file) };
    parsed.set(file.id, entry);
    return entry.content;
  }
}
