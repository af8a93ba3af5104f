import { rmSync } from 'node:fs';
import { open, rm, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { clearLeftoversOnce, temporaryName } from '../../../system/disk/temporary-files';

/** A file of our own in the system's temporary folder. */
export interface ScratchFile {
  readonly path: string;
  readonly handle: FileHandle;
  /** Removes its name. The handle still reads it, and not even a kill can leave it behind. */
  unlink(): Promise<void>;
  close(): Promise<void>;
}

const named = new Set<string>();

process.once('exit', () => {
  for (const path of named) rmSync(path, { force: true });
});

export async function createScratchFile(): Promise<ScratchFile> {
  await clearLeftoversOnce(tmpdir());
  // libvips writes its own format only under this extension.
  const path = join(tmpdir(), temporaryName('v'));
  const handle = await open(path, 'wx+', 0o600);
  named.add(path);
  const unlink = async (): Promise<void> => {
    await rm(path, { force: true });
    named.delete(path);
  };
  return { path, handle, unlink, close: () => handle.close().then(unlink) };
}

/** A single write may stop short, as it does just before the disk is full. */
export async function writeFully(file: FileHandle, bytes: Uint8Array, at: number): Promise<void> {
  for (let done = 0; done < bytes.length;) {
    const length = Math.min(bytes.length - done, 2 ** 30);
    done += (await file.write(bytes, done, length, at + done)).bytesWritten;
  }
}
