import { constants } from 'node:fs';
import { mkdir, open, readdir, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import pLimit from 'p-limit';
import { cannot, messageOf } from '@shared/base/errors';
import type { CheckedHistory } from '@shared/files/project/check-history';
import type { Recoverable } from '@shared/protocol/recovery';
import { DecodeError } from '../../formats/common/bytes/decode-error';
import type { AssetStore } from '../asset-store';
import { writeTextAtomically } from '../../system/disk/atomic-write';
import { errorCode, fileError } from '../../system/disk/file-errors';
import { clearLeftovers } from '../../system/disk/temporary-files';
import { NewerVersionError } from '../migrations';
import { renamePatiently } from '../../system/disk/rename';
import { checkFirstRecord, FIRST_LINE, recordLine, replay } from './recovery-file';
import type { RecoveryState, Replayed } from './recovery-file';

const EXTENSION = '.jsonl';
const RECOVERY_NAME = /^[a-z0-9]{1,40}\.jsonl$/;
const SET_ASIDE = '.damaged';

async function* linesOf(path: string): AsyncGenerator<string> {
  const file = await open(path);
  try {
    yield* file.readLines();
  } finally {
    await file.close();
  }
}

/** It goes by the text alone, so it serves for a file that cannot be read too. */
function assetsNamedIn(line: string): string[] {
  return line.match(/asset:[0-9a-f]{64}/g) ?? [];
}

async function append(path: string, line: string): Promise<void> {
  // A file that has gone is not made again, since a change means nothing without those before it.
  const file = await open(path, constants.O_WRONLY | constants.O_APPEND);
  try {
    await file.appendFile(line);
    await file.datasync();
  } finally {
    await file.close();
  }
}

function asSentence(error: unknown, path: string): unknown {
  if (!(error instanceof DecodeError)) return fileError(error, 'open', path);
  return cannot('recover', path, error.code, error.message, { cause: error });
}

/** A file for each open document, to which every change is added. Its work is done in order. */
export class RecoveryStore {
  /** The ids of the documents in the window. */
  readonly #open = new Set<string>();
  readonly #resuming = new Set<string>();
  readonly #queue = pLimit(1);

  constructor(
    private readonly folder: string,
    private readonly assets: AssetStore,
  ) {}

  keep(id: string, state: RecoveryState, change: string, afresh: boolean): Promise<void> {
    const [path, line] = [this.#pathOf(id), recordLine(state, change)];
    this.#open.add(id);
    return this.#queue(async () => {
      // No line may reach the disk ahead of the pictures that it needs.
      await this.assets.flush(assetsNamedIn(line));
      if (!afresh) return append(path, line);
      checkFirstRecord(line);
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      await writeTextAtomically(path, FIRST_LINE + line);
    }).catch((error: unknown) => {
      if (!(error instanceof DecodeError)) throw fileError(error, 'write', path);
      throw cannot('write', path, 'too-large', `it would not open again, since ${error.message}`);
    });
  }

  drop(id: string): Promise<void> {
    this.#open.delete(id);
    return this.#queue(() => rm(this.#pathOf(id), { force: true }));
  }

  /** The window has gone. Its documents are dropped, offered to the next, or opened in it unasked. */
  async release(fate: 'drop' | 'offer' | 'resume'): Promise<void> {
    const ids = [...this.#open];
    this.#open.clear();
    if (fate === 'resume') for (const id of ids) this.#resuming.add(id);
    else this.#resuming.clear();
    if (fate === 'drop') await Promise.all(ids.map((id) => this.drop(id)));
  }

  list(): Promise<{ documents: Recoverable[]; problems: string[] }> {
    return this.#queue(async () => {
      const [documents, problems]: [Recoverable[], string[]] = [[], []];
      const ids = await this.#ids().catch((error: unknown) => void problems.push(messageOf(error)));
      for (const id of ids ?? []) {
        if (this.#open.has(id)) continue;
        try {
          const { tab, file, steps } = await this.#replay(id);
          const [time, resumes] = [(await stat(this.#pathOf(id))).mtimeMs, this.#resuming.has(id)];
          documents.push({ ...tab, id, path: file?.path, steps, time, resumes });
        } catch (error) {
          problems.push(messageOf(error));
        }
      }
      this.#resuming.clear();
      return { documents: documents.sort((a, b) => a.position - b.position), problems };
    });
  }

  /** The file stays, for the window to go on with under the same id. */
  restore(id: string): Promise<RecoveryState & CheckedHistory> {
    return this.#queue(async () => {
      const { tab, file, check } = await this.#replay(id);
      try {
        return { tab, file, ...check() };
      } catch (error) {
        throw asSentence(error, tab.name);
      }
    });
  }

  /** Throws unless it has seen every file, since what it leaves out is deleted. */
  assetsInUse(): Promise<string[]> {
    return this.#queue(async () => {
      await clearLeftovers(this.folder);
      const references = new Set<string>();
      // A file that was set aside may yet be mended, and would be nothing without its pictures.
      const names = await this.#names();
      for (const name of names.filter(
        (one) => RECOVERY_NAME.test(one) || one.endsWith(SET_ASIDE),
      )) {
        for await (const line of linesOf(join(this.folder, name))) {
          for (const reference of assetsNamedIn(line)) references.add(reference);
        }
      }
      return [...references];
    });
  }

  async #replay(id: string): Promise<Replayed> {
    const path = this.#pathOf(id);
    try {
      return await replay(linesOf(path));
    } catch (error) {
      // Set aside, a damaged file is reported once. A newer Lozenge may come back for its own.
      if (error instanceof DecodeError && !(error instanceof NewerVersionError)) {
        await renamePatiently(path, path + SET_ASIDE).catch(() => undefined);
      }
      throw asSentence(error, path);
    }
  }

  async #names(): Promise<string[]> {
    return readdir(this.folder).catch((error: unknown) => {
      if (errorCode(error) === 'ENOENT') return [];
      throw fileError(error, 'open', this.folder);
    });
  }

  async #ids(): Promise<string[]> {
    const files = (await this.#names()).filter((name) => RECOVERY_NAME.test(name));
    return files.map((name) => basename(name, EXTENSION));
  }

  #pathOf(id: string): string {
    return join(this.folder, id + EXTENSION);
  }
}
