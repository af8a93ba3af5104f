import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import { cannot, messageOf } from '@shared/base/errors';
import { formatBytes } from '@shared/base/strings/quantities';
import { damaged, DecodeError } from './decode-error';
import { fileError } from '../../../system/disk/file-errors';

export const ZIP_LIMITS = {
  entries: 200_000,
  /** Of all the entries together, once unpacked. */
  bytes: 64e9,
  /** An archive may unpack to `ratio` times its own size, or to `bytesAtAnyRatio` if that is more. */
  ratio: 100,
  bytesAtAnyRatio: 512e6,
} as const;

/** The libraries report damage as plain errors. Those of the system have a `syscall`. */
function asDamage(error: unknown): unknown {
  const passes = error instanceof DecodeError || (error instanceof Error && 'syscall' in error);
  if (passes) return error;
  const message = messageOf(error);
  if (/^(absolute path|invalid relative path)/.test(message)) {
    return new DecodeError('it names a path outside itself', 'damaged');
  }
  return damaged(
    /^End of central directory/i.test(message)
      ? 'it is cut short, or is not a zip archive'
      : message,
  );
}

function checkUnpacked({ fileSize }: ZipFile, unpacked: number): void {
  const { bytes, ratio, bytesAtAnyRatio } = ZIP_LIMITS;
  const most = Math.min(bytes, Math.max(bytesAtAnyRatio, fileSize * ratio));
  if (unpacked > most)
    throw new DecodeError(`it would unpack to more than ${formatBytes(most)}`, 'too-large');
}

async function listEntries(zip: ZipFile): Promise<Map<string, Entry>> {
  if (zip.entryCount > ZIP_LIMITS.entries) {
    throw new DecodeError(`it holds more than ${ZIP_LIMITS.entries} files`, 'too-large');
  }
  const entries = new Map<string, Entry>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    checkUnpacked(zip, (unpacked += entry.uncompressedSize));
    entries.set(entry.fileName, entry);
  }
  return entries;
}

/** Entries are read by name. None gives more than its declared size, or passes with a wrong checksum. */
export class ZipReader {
  #unpacked = 0;

  constructor(
    private readonly zip: ZipFile,
    private readonly entries: ReadonlyMap<string, Entry>,
  ) {}

  /** The size of the archive itself. */
  get bytes(): number {
    return this.zip.fileSize;
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  async *stream(name: string): AsyncGenerator<Buffer> {
    const entry = this.#entry(name);
    // Any number of layers can name one entry.
    checkUnpacked(this.zip, (this.#unpacked += entry.uncompressedSize));
    let checksum = 0;
    try {
      for await (const chunk of await this.zip.openReadStreamPromise(entry)) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw asDamage(error);
    }
    if (checksum !== entry.crc32) throw damaged(`${name} fails its checksum`);
  }

  async read(name: string, mostBytes: number): Promise<Buffer> {
    if (this.#entry(name).uncompressedSize > mostBytes) {
      throw new DecodeError(`its ${name} is larger than ${formatBytes(mostBytes)}`, 'too-large');
    }
    return buffer(this.stream(name));
  }

  #entry(name: string): Entry {
    const entry = this.entries.get(name);
    if (!entry) throw damaged(`${name} is missing`);
    return entry;
  }
}

/** A `DecodeError`, from here or from `use`, comes out as a sentence that names the file. */
export async function withZip<Result>(
  path: string,
  use: (zip: ZipReader) => Promise<Result>,
): Promise<Result> {
  const refuse = (error: unknown): never => {
    throw asDamage(error);
  };
  let zip: ZipFile | undefined;
  try {
    // Opening a named pipe would wait for a writer.
    if (!(await stat(path)).isFile())
      throw new DecodeError('it is not an ordinary file', 'bad-path');
    zip = await openPromise(path, { autoClose: false, lazyEntries: true }).catch(refuse);
    return await use(new ZipReader(zip, await listEntries(zip).catch(refuse)));
  } catch (error) {
    if (!(error instanceof DecodeError)) throw fileError(error, 'open', path);
    throw cannot('open', path, error.code, error.message, { cause: error });
  } finally {
    zip?.close();
  }
}
