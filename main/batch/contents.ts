import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import pLimit from 'p-limit';
import { z } from 'zod';
import { FILE_LANES } from '@shared/base/async/concurrently';
import { cannot, isAbort } from '@shared/base/errors';
import { cacheFolder } from '../system/runtime/locations';
import { makeFolderFor, writeTextAtomically } from '../system/disk/atomic-write';
import { fileError } from '../system/disk/file-errors';
import { readInto, stat, withOpenFile } from '../system/disk/quick-calls';

/** What a file is known by: its size, a dash and a hash of its bytes. */
export type Content = string;

const CHUNK_BYTES = 2 ** 19;
const MAX_REMEMBERED = 200_000;
/** A file that changed so lately could change again within one tick of the disk's clock. */
const RECENT_MILLISECONDS = 2000;
/** Memory cards keep times no finer than this, and have no true time of change. */
const COARSE_MILLISECONDS = 10;

const Remembered = z.array(z.tuple([z.string(), z.string()]));

export function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 16);
}

export function sizeOf(content: Content): number {
  return Number.parseInt(content, 10);
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

/** No program can set the time of change, so a fine one tells this file from any other. */
function stampIsProof({ ctimeMs }: Stats): boolean {
  return ctimeMs % COARSE_MILLISECONDS !== 0 && Date.now() - ctimeMs > RECENT_MILLISECONDS;
}

function cacheKey(path: string, status: Stats): string {
  return digest([resolve(path), stampOf(status)]);
}

export function contentOf(size: number, sha256: Buffer): Content {
  return `${size}-${sha256.toString('base64url').slice(0, 22)}`;
}

async function statFile(path: string): Promise<Stats> {
  const status = await stat(path).catch((error: unknown) => {
    throw fileError(error, 'open', path);
  });
  if (!status.isFile()) throw cannot('open', path, 'bad-path', 'it is not an ordinary file');
  return status;
}

async function hashFile(path: string, size: number, signal?: AbortSignal): Promise<Content> {
  const hash = createHash('sha256');
  const chunk = Buffer.allocUnsafe(Math.min(size, CHUNK_BYTES));
  await withOpenFile(path, async (descriptor) => {
    for (let left = size; left > 0; left -= chunk.length) {
      signal?.throwIfAborted();
      hash.update(await readInto(descriptor, chunk.subarray(0, left)));
    }
  });
  return contentOf(size, hash.digest());
}

export async function readContent(path: string): Promise<Content> {
  return hashFile(path, (await stat(path)).size);
}

/** Reads each file once for as long as it stays the same. The cache is only a shortcut. */
export class Contents {
  readonly #inRun = new Map<string, { stamp: string; content: Promise<Content> }>();
  readonly #readers = pLimit(FILE_LANES);
  #learnt = false;

  private constructor(
    private readonly cachePath: string,
    private readonly remembered: Map<string, Content>,
    private readonly signal: AbortSignal,
  ) {}

  static async open(realDestination: string, signal: AbortSignal): Promise<Contents> {
    const path = join(cacheFolder(), 'batch', `${digest(realDestination)}.json`);
    const entries = await readFile(path, 'utf8')
      .then((text) => Remembered.parse(JSON.parse(text)))
      .catch(() => []);
    return new Contents(path, new Map(entries), signal);
  }

  /** What is in the file now. */
  async of(path: string): Promise<Content> {
    try {
      const status = await statFile(path);
      const stamp = stampOf(status);
      const last = this.#inRun.get(path);
      const content = last?.stamp === stamp ? last.content : this.#read(path, status);
      this.#inRun.set(path, { stamp, content });
      return await content;
    } catch (error) {
      throw fileError(error, 'open', path);
    }
  }

  /**
   * For a file that another process is about to read, and so can hash too. The function that this
   * gives takes what was found there. Without that, it gives nothing if the file has been touched.
   */
  async awaiting(path: string): Promise<(found?: Content) => Promise<Content | undefined>> {
    const status = await statFile(path);
    const [stamp, lasting] = [stampOf(status), stampIsProof(status)];
    return async (found) => {
      if (found === undefined) {
        const content = await this.of(path);
        return this.#inRun.get(path)?.stamp === stamp ? content : undefined;
      }
      this.#inRun.set(path, { stamp, content: Promise.resolve(found) });
      if (lasting) this.#remember(path, status, found);
      return found;
    };
  }

  ifReadable(path: string): Promise<Content | undefined> {
    return this.of(path).catch((error: unknown) => {
      if (isAbort(error)) throw error;
      return undefined;
    });
  }

  /** For a file that has just arrived, perhaps on another card with the same sizes and times. */
  forget(path: string): void {
    this.#inRun.delete(path);
  }

  async save(): Promise<void> {
    if (!this.#learnt) return;
    const text = JSON.stringify([...this.remembered].slice(-MAX_REMEMBERED));
    await makeFolderFor(this.cachePath)
      .then(() => writeTextAtomically(this.cachePath, text))
      .catch(() => undefined);
  }

  async #read(path: string, status: Stats): Promise<Content> {
    const lasting = stampIsProof(status);
    const known = lasting && this.remembered.get(cacheKey(path, status));
    if (known) return known;
    const content = await this.#readers(() => hashFile(path, status.size, this.signal));
    if (lasting) this.#remember(path, status, content);
    return content;
  }

  #remember(path: string, status: Stats, content: Content): void {
    this.remembered.set(cacheKey(path, status), content);
    this.#learnt = true;
  }
}
