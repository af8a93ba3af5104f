import { createReadStream, createWriteStream, type ReadStream } from 'node:fs';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { ZipFile } from 'yazl';

/** Text is compressed. Bytes and files are stored as they are, since pictures do not shrink. */
export type ZipEntry = { readonly name: string } & (
  { readonly text: string } | { readonly bytes: Uint8Array } | { readonly file: string }
);

export interface ZipWriting {
  readonly signal?: AbortSignal | undefined;
  /** From 0 to 1. */
  readonly onProgress?: ((fraction: number) => void) | undefined;
}

/** So that the same contents always make the same archive. */
const STAMP = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true };

/** Keeps the order, and streams files one at a time. Call it inside `writeAtomically`. */
export async function writeZip(
  path: string,
  entries: readonly ZipEntry[],
  { signal, onProgress }: ZipWriting = {},
): Promise<void> {
  const zip = new ZipFile();
  const output = zip.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  const stored = { ...STAMP, compress: false };
  let reading: ReadStream | undefined;
  zip.on('error', fail);
  for (const [index, entry] of entries.entries()) {
    if ('text' in entry) zip.addBuffer(Buffer.from(entry.text), entry.name, STAMP);
    else if ('bytes' in entry) zip.addBuffer(Buffer.from(entry.bytes), entry.name, stored);
    else {
      zip.addReadStreamLazy(entry.name, stored, (give) => {
        onProgress?.(index / entries.length);
        reading = createReadStream(entry.file, { highWaterMark: 2 ** 20 }).on('error', fail);
        give(null, reading);
      });
    }
  }
  zip.end();
  await pipeline(output, createWriteStream(path), { signal }).finally(() => reading?.destroy());
}
