import { createHash, subtle } from 'node:crypto';
import { constants } from 'node:fs';
import { open } from 'node:fs/promises';
import { resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { cannot } from '@shared/base/errors';
import { fileError } from '../../../system/disk/file-errors';
import { fileBytes, memoryBytes, piecesOf, type ByteSource } from './byte-source';
import { DecodeError } from './decode-error';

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
    // Opening a named pipe would otherwise wait for a writer.
    const file = await open(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const before = await file.stat();
      if (before.isDirectory()) throw new DecodeError('it is a folder', 'bad-path');
      if (!before.isFile()) throw new DecodeError('it is not an ordinary file', 'bad-path');
      // libvips takes square brackets at the end of a name for options.
      if (before.size <= memoryBytesLimit || path.endsWith(']')) {
        return await use(memoryBytes(await file.readFile()));
      }
      return await use(fileBytes(resolve(path), file.fd, before.size));
    } finally {
      await file.close();
    }
  } catch (error) {
    throw openingError(error, path);
  }
}

export function openingError(error: unknown, path: string): unknown {
  if (!(error instanceof DecodeError)) return fileError(error, 'open', path);
  return cannot('open', path, error.code, error.message, { cause: error });
}

export async function sha256(source: ByteSource, signal: AbortSignal | undefined): Promise<string> {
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
