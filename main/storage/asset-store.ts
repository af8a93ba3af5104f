import { createHash, randomUUID } from 'node:crypto';
import { constants, createReadStream } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { concurrently, FILE_LANES } from '@shared/base/async/concurrently';
import { assetReference, referencedAsset } from '@shared/document/document';
import { assetReferenceSchema } from '@shared/document/value-schemas';
import { cannot, UserError } from '@shared/base/errors';
import { errorCode, fileError } from '../system/disk/file-errors';
import { flushFile, flushFolder } from '../system/disk/flush';
import { renamePatiently } from '../system/disk/rename';

const MAX_READ_BYTES = 200e6;

async function sizeOf(path: string): Promise<number | undefined> {
  return (await stat(path).catch(() => undefined))?.size;
}

/** Private copies of the files that documents use, each named by the SHA-256 of its bytes. */
export class AssetStore {
  readonly #names = new Map<string, string>();
  readonly #flushed = new Set<string>();

  constructor(readonly folder: string) {}

  /** Refuses anything but an asset reference, so that a document can never name another file. */
  pathOf(reference: string): string {
    const hash = assetReferenceSchema.safeParse(reference).success && referencedAsset(reference);
    if (!hash)
      throw new UserError('not-found', `"${reference}" is not one of the document's files.`);
    return join(this.folder, hash);
  }

  /** Returns the reference. */
  addFile(path: string): Promise<string> {
    return this.add(basename(path), (copy) =>
      copyFile(path, copy, constants.COPYFILE_FICLONE).catch((error: unknown) => {
        throw fileError(error, 'open', path);
      }),
    );
  }

  addBytes(name: string, bytes: Uint8Array): Promise<string> {
    return this.add(name, (copy) => writeFile(copy, bytes));
  }

  /** Reads a whole asset that is not a picture. */
  async read(reference: string): Promise<{ name: string; bytes: Uint8Array }> {
    const path = this.pathOf(reference);
    const name = this.#names.get(reference) ?? reference;
    if (((await sizeOf(path)) ?? 0) > MAX_READ_BYTES) {
      throw cannot('open', name, 'too-large', `it is larger than ${MAX_READ_BYTES / 1e6} MB`);
    }
    return { name, bytes: await this.readWhole(reference) };
  }

  /** However large it is. */
  readWhole(reference: string): Promise<Buffer> {
    return readFile(this.pathOf(reference)).catch((error: unknown) => {
      throw fileError(error, 'open', this.#names.get(reference) ?? reference);
    });
  }

  /** Makes assets safe from a power cut. Adding one does not wait for that, so strokes stay quick. */
  async flush(references: readonly string[]): Promise<void> {
    const waiting = [...new Set(references)].filter((reference) => !this.#flushed.has(reference));
    await concurrently(waiting, FILE_LANES, async (reference) => {
      try {
        await flushFile(this.pathOf(reference));
        this.#flushed.add(reference);
      } catch (error) {
        if (errorCode(error) !== 'ENOENT') throw error;
      }
    });
    if (waiting.length > 0) await flushFolder(this.folder);
  }

  /** Deletes every asset but these. */
  async keepOnly(references: readonly string[]): Promise<void> {
    const kept = new Set(references.map(referencedAsset));
    this.#flushed.clear();
    for (const name of await readdir(this.folder).catch(() => [])) {
      if (!kept.has(name)) await rm(join(this.folder, name), { recursive: true, force: true });
    }
  }

  /** `write` fills a new file, which then takes its hash for a name. */
  add(name: string, write: (copy: string) => Promise<void>): Promise<string> {
    return this.withScratchPath(async (copy) => {
      await write(copy);
      await chmod(copy, 0o600);
      // The copy is hashed, not the original, which may be changing.
      const hash = createHash('sha256');
      await pipeline(createReadStream(copy, { highWaterMark: 2 ** 20 }), hash);
      const reference = assetReference(hash.digest('hex'));
      const path = this.pathOf(reference);
      // One that is there already may have been flushed, and this copy has not.
      if ((await sizeOf(path)) !== (await stat(copy)).size) {
        await renamePatiently(copy, path);
        this.#flushed.delete(reference);
      }
      this.#names.set(reference, name);
      return reference;
    });
  }

  /** Lends a private path, and removes whatever `use` leaves there. */
  async withScratchPath<Result>(use: (path: string) => Promise<Result>): Promise<Result> {
    const path = join(this.folder, `${randomUUID()}.part`);
    try {
      await mkdir(this.folder, { recursive: true, mode: 0o700 });
      return await use(path).finally(() => rm(path, { force: true }));
    } catch (error) {
      throw fileError(error, 'write', this.folder);
    }
  }
}
