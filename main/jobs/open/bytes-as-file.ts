import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { underName } from '@shared/base/errors';
import { WRITABLE_FORMATS } from '@shared/files/formats/formats';
import { identifyFile } from '../../formats';
import { bufferOf } from '../../formats/common/bytes/byte-source';
import { fileError } from '../../system/disk/file-errors';
import { removeTemporary, temporaryPath } from '../../system/disk/temporary-files';
import { renamePatiently } from '../../system/disk/rename';
import { scratchFolder } from '../../system/disk/scratch-folder';

/** An archive's first entry, which names its type, lies within this. */
const START_BYTES = 256;

/** Lends a folder that only this user can read, and removes it with all that it holds. */
export async function withPrivateFolder<Result>(
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = temporaryPath(await scratchFolder());
  try {
    await mkdir(folder, { mode: 0o700 }).catch((error: unknown) => {
      throw fileError(error, 'write', dirname(folder));
    });
    return await use(folder);
  } finally {
    await removeTemporary(folder);
  }
}

/** Layers and projects are opened by their extension, which bytes do not have. */
async function extensionOf(path: string, bytes: Uint8Array): Promise<string | undefined> {
  const identity = await identifyFile(path);
  if (identity.kind === 'image') return identity.format;
  const start = bufferOf(bytes).toString('latin1', 0, START_BYTES);
  return WRITABLE_FORMATS.find(({ mediaTypes }) => mediaTypes.some((type) => start.includes(type)))
    ?.extensions[0];
}

/** Gives `use` the path `name`, or if there are `bytes` a copy of them, which errors call `name`. */
export function withBytesAsFile<Result>(
  name: string,
  bytes: Uint8Array | undefined,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  if (!bytes) return use(name);
  return withPrivateFolder(async (folder) => {
    const plain = join(folder, 'Picture');
    try {
      await writeFile(plain, bytes).catch((error: unknown) => {
        throw fileError(error, 'write', dirname(folder));
      });
      const extension = await extensionOf(plain, bytes);
      const path = extension ? `${plain}.${extension}` : plain;
      await renamePatiently(plain, path);
      return await use(path);
    } catch (error) {
      throw underName(error, plain, name);
    }
  });
}
