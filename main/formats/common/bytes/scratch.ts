import { open, type FileHandle } from 'node:fs/promises';
import { scratchFolder } from '../../../system/disk/scratch-folder';
import {
  clearLeftoversOnce,
  removeTemporary,
  temporaryPath,
} from '../../../system/disk/temporary-files';

/** A file of our own in the scratch folder. */
export interface ScratchFile {
  readonly path: string;
  readonly handle: FileHandle;
  /** Removes its name. The handle still reads it, and not even a kill can leave it behind. */
  unlink(): Promise<void>;
  close(): Promise<void>;
}

export async function createScratchFile(): Promise<ScratchFile> {
  const folder = await scratchFolder();
  await clearLeftoversOnce(folder);
  // libvips writes its own format only under this extension.
  const path = temporaryPath(folder, 'v');
  const handle = await open(path, 'wx+', 0o600);
  const unlink = (): Promise<void> => removeTemporary(path);
  return { path, handle, unlink, close: () => handle.close().then(unlink) };
}

/** A single write may stop short, as it does just before the disk is full. */
export async function writeFully(file: FileHandle, bytes: Uint8Array, at: number): Promise<void> {
  for (let done = 0; done < bytes.length;) {
    const length = Math.min(bytes.length - done, 2 ** 30);
    done += (await file.write(bytes, done, length, at + done)).bytesWritten;
  }
}
