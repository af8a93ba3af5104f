import { createHash } from 'node:crypto';
import { createReadStream, existsSync } from 'node:fs';
import { open, rm, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { UserError } from '@shared/base/errors';
import { makeFolderFor } from '../../system/disk/atomic-write';
import { errorCode, fileError } from '../../system/disk/file-errors';
import { userDataFolder } from '../../system/runtime/locations';

const SAMPLE_BYTES = 2 ** 16;
const DIGEST_LENGTH = 20;

/** What belongs with a picture: its edits, or its rating. */
export interface Companion {
  readonly picture: string;
  readonly kind: 'edits' | 'rating';
  /** The files that hold it beside the picture, or would. */
  readonly beside: readonly string[];
}

export function isAbsence(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'ENAMETOOLONG'].includes(errorCode(error) ?? '');
}

/** Of the bytes of those that exist. */
export async function digestOfFiles(paths: readonly string[]): Promise<string> {
  const hash = createHash('sha256');
  for (const path of paths) {
    try {
      if (!(await stat(path)).isFile()) continue;
      for await (const piece of createReadStream(path)) hash.update(piece as Buffer);
    } catch (error) {
      if (!isAbsence(error)) hash.update('unreadable');
    }
  }
  return hash.digest('hex').slice(0, DIGEST_LENGTH);
}

/** Three samples tell pictures of one name and size apart, and a card is slow to read whole. */
async function fingerprintOf(picture: string, size: number): Promise<string> {
  const hash = createHash('sha256');
  const file = await open(picture);
  try {
    for (const start of [0, size / 2, size - SAMPLE_BYTES]) {
      const position = Math.max(0, Math.floor(start));
      hash.update((await file.read({ buffer: Buffer.alloc(SAMPLE_BYTES), position })).buffer);
    }
  } finally {
    await file.close();
  }
  return hash.digest('hex').slice(0, DIGEST_LENGTH);
}

/**
 * Keeps what cannot be written beside a picture, as on a locked or a full card. It knows a picture
 * by its name and content, wherever the card is mounted or copied to. An entry counts for as long
 * as the files beside the picture are as they were when it was made.
 */
export class Shelf {
  /** For a card that is pulled out while one of its pictures is being edited. */
  readonly #lastPlaces = new Map<string, string>();

  constructor(private readonly folder: string = join(userDataFolder(), 'edits')) {}

  mayHold(picture: string, size: number): boolean {
    return existsSync(this.#folderOf(picture, size));
  }

  async find(companion: Companion): Promise<string | undefined> {
    if (!existsSync(this.folder)) return undefined;
    const status = await stat(companion.picture).catch(() => undefined);
    if (status && !this.mayHold(companion.picture, status.size)) return undefined;
    const path = await this.placeOf(companion).catch(() => undefined);
    return path !== undefined && existsSync(path) ? path : undefined;
  }

  async placeOf({ picture, kind, beside }: Companion): Promise<string> {
    const key = `${kind} ${picture}`;
    try {
      const { size } = await stat(picture);
      const path = this.#folderOf(picture, size);
      const name = `${await fingerprintOf(picture, size)}-${await digestOfFiles(beside)}.${kind}`;
      this.#lastPlaces.set(key, join(path, name));
      return join(path, name);
    } catch (error) {
      const last = this.#lastPlaces.get(key);
      if (last === undefined) throw fileError(error, 'open', picture);
      return last;
    }
  }

  /** Gives the reason if it had to go on the shelf. */
  async keep(
    companion: Companion,
    writeBeside: () => Promise<void>,
    writeOnShelf: (path: string) => Promise<void>,
  ): Promise<UserError | undefined> {
    try {
      await writeBeside();
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      const path = await this.placeOf(companion);
      await makeFolderFor(path);
      await writeOnShelf(path);
      return error;
    }
    // The files beside it may be as they once were, and what was shelved then is older.
    const outdated = await this.find(companion);
    if (outdated !== undefined) await rm(outdated, { force: true });
    return undefined;
  }

  #folderOf(picture: string, size: number): string {
    // A card's names have another case on another system.
    const name = basename(picture).normalize().toLowerCase();
    const hash = createHash('sha256').update(name).digest('hex').slice(0, DIGEST_LENGTH);
    return join(this.folder, `${hash}-${size}`);
  }
}
