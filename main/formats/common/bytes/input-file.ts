import { createHash, subtle } from 'node:crypto';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { cannot } from '@shared/base/errors';
import { fileError } from '../../../system/disk/file-errors';
import { readInto, withOpenFile } from '../../../system/disk/quick-calls';
import { fileBytes, memoryBytes, piecesOf, type ByteSource } from './byte-source';
import { DecodeError } from './decode-error';

const HEAD_BYTES = 4096;
/** Up to this, hashing is quicker than asking another thread to. */
const MAX_HASHED_AT_ONCE = 2 ** 16;

/** Every format looks at the first bytes, so they are read once. */
function keepingHead(source: ByteSource): ByteSource {
  const head = source.read(0, Math.min(source.size, HEAD_BYTES));
  return {
    ...source,
    read: (offset, length) =>
      offset >= 0 && length >= 0 && offset + length <= head.length
        ? head.subarray(offset, offset + length)
        : source.read(offset, length),
  };
}

/**
 * Gives `use` the bytes of a file, in memory if there are at most `memoryBytesLimit`.
 * Whatever goes wrong comes out as a sentence that names the file.
 */
export async function withInputFile<Result>(
  path: string,
  memoryBytesLimit: number,
  use: (source: ByteSource) => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await withOpenFile(path, async (descriptor, status) => {
      if (status.isDirectory()) throw new DecodeError('it is a folder', 'bad-path');
      if (!status.isFile()) throw new DecodeError('it is not an ordinary file', 'bad-path');
      // libvips takes square brackets at the end of a name for options.
      if (status.size <= memoryBytesLimit || path.endsWith(']')) {
        return use(memoryBytes(await readInto(descriptor, Buffer.allocUnsafeSlow(status.size))));
      }
      return use(keepingHead(fileBytes(resolve(path), descriptor, status.size)));
    });
  } catch (error) {
    throw openingError(error, path);
  }
}

export function openingError(error: unknown, path: string): unknown {
  if (!(error instanceof DecodeError)) return fileError(error, 'open', path);
  return cannot('open', path, error.code, error.message, { cause: error });
}

export async function sha256(source: ByteSource, signal: AbortSignal | undefined): Promise<string> {
  if (source.size <= MAX_HASHED_AT_ONCE) {
    return createHash('sha256').update(source.read(0, source.size)).digest('hex');
  }
  if (typeof source.location !== 'string') {
    return Buffer.from(await subtle.digest('SHA-256', source.location)).toString('hex');
  }
  const hash = createHash('sha256');
  for (const piece of piecesOf(source)) {
    hash.update(piece);
    await setImmediate(undefined, { signal });
  }
  return hash.digest('hex');
}
