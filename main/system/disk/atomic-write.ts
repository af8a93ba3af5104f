import { copyFile, link, mkdir, readlink, realpath, writeFile } from 'node:fs/promises';
import { basename, dirname, resolve } from 'node:path';
import { cannot, UserError } from '@shared/base/errors';
import { isNamedAsRaw } from '@shared/files/formats/formats';
import { copyAttributes } from './file-attributes';
import { errorCode, fileError } from './file-errors';
import { flushFile, flushFolder } from './flush';
import { checkWritable, entryAt, statIfPresent } from './quick-calls';
import { renamePatiently } from './rename';
import {
  clearLeftoversOnce,
  isTemporaryName,
  removeTemporary,
  temporaryPath,
} from './temporary-files';

export class FileExistsError extends UserError {
  override readonly name: string = 'FileExistsError';
}

export function fileExists(path: string): FileExistsError {
  return new FileExistsError('file-exists', `Cannot write ${path}: it already exists.`, {
    subject: path,
  });
}

export function rawIsKept(path: string): UserError {
  return cannot('write', path, 'unsupported', 'a camera RAW file is never written over', {
    nextStep: 'Give the result another name.',
  });
}

const MAX_LINKS = 40;

/** Unlike `realpath`, this also follows a link to a file that does not exist yet. */
async function followLinks(path: string): Promise<string> {
  let target = resolve(path);
  for (let count = 0; count < MAX_LINKS; count++) {
    if (!(await entryAt(target))?.isSymbolicLink()) return target;
    const next = await readlink(target).catch(() => undefined);
    if (next === undefined) return target;
    target = resolve(await realpath(dirname(target)), next);
  }
  return realpath(target);
}

/** Returns false if the target exists. A hard link cannot replace it, whereas a rename would. */
async function claim(temporary: string, target: string): Promise<boolean> {
  try {
    await link(temporary, target);
  } catch {
    // Memory cards and some network shares have no hard links.
    if (await entryAt(target)) return false;
    await renamePatiently(temporary, target);
  }
  return true;
}

/** Where a file stands in a folder's place, Windows says only that something is missing. */
async function withTrueCode(error: unknown, path: string): Promise<unknown> {
  if (errorCode(error) !== 'ENOENT') return error;
  const parent = await statIfPresent(dirname(path)).catch(() => undefined);
  return parent?.isFile() ? Object.assign(error as Error, { code: 'ENOTDIR' }) : error;
}

interface WriteOptions {
  readonly overwrite: boolean;
  /** Called at the last moment with the file that is to go. If it throws, that file stays. */
  readonly beforeReplacing?: ((target: string) => Promise<void>) | undefined;
}

/** `prepare` is offered a hidden path beside the target, and gives that of a whole, flushed file. */
async function putInPlace(
  path: string,
  prepare: (temporaryPath: string) => Promise<string>,
  { overwrite, beforeReplacing }: WriteOptions,
): Promise<void> {
  let temporary: string | undefined;
  try {
    const target = await followLinks(path);
    const existing = await statIfPresent(target);
    if (existing && !existing.isFile()) {
      const kind = existing.isDirectory() ? 'a folder' : 'not an ordinary file';
      throw cannot('write', path, 'bad-path', `${basename(target)} is ${kind}`);
    }
    if (existing && [path, target].some(isNamedAsRaw)) throw rawIsKept(path);
    if (existing && !overwrite) throw fileExists(path);
    // A rename would replace a read-only file without complaint.
    if (existing) await checkWritable(target);
    const folder = dirname(target);
    await checkWritable(folder);
    // Nothing in a temporary folder outlives its run.
    const lasting = !isTemporaryName(basename(folder));
    if (lasting) await clearLeftoversOnce(folder);

    temporary = temporaryPath(folder);
    const whole = await prepare(temporary);
    if (existing) {
      await copyAttributes(target, existing, whole);
      await beforeReplacing?.(target);
    }
    if (overwrite) await renamePatiently(whole, target);
    else if (!(await claim(whole, target))) throw fileExists(path);
    // A batch moves thousands of new files, and makes again any whose name a power cut took.
    if (lasting && (existing || whole === temporary)) await flushFolder(folder);
  } catch (error) {
    throw fileError(await withTrueCode(error, path), 'write', path);
  } finally {
    if (temporary) await removeTemporary(temporary);
  }
}

/**
 * `write` fills a hidden file, which takes the name `path` only once it is whole and on the disk.
 * A link is followed, and a file that is replaced hands on its permissions and extended attributes.
 * The folder must exist. Throws a `FileExistsError`, a `DiskFullError` or another `UserError`.
 */
export function writeAtomically(
  path: string,
  write: (temporaryPath: string) => Promise<void>,
  options: WriteOptions,
): Promise<void> {
  const prepare = async (temporary: string): Promise<string> => {
    await write(temporary);
    await flushFile(temporary);
    return temporary;
  };
  return putInPlace(path, prepare, options);
}

/** Does the same with a file that is finished and flushed already, perhaps on another disk. */
export async function moveAtomically(
  finished: string,
  path: string,
  options: WriteOptions,
): Promise<void> {
  const copy = (): Promise<void> =>
    writeAtomically(path, (temporary) => copyFile(finished, temporary), options);
  // After `beforeReplacing` it would be too late to learn that the file cannot be moved there.
  if (options.beforeReplacing) await copy();
  else {
    await putInPlace(path, () => Promise.resolve(finished), options).catch((error: unknown) => {
      if (error instanceof Error && errorCode(error.cause) === 'EXDEV') return copy();
      throw error;
    });
  }
  await removeTemporary(finished);
}

/** The usual case of `moveAtomically`, in two calls. It does nothing unless the name is plainly free. */
export async function moveIfFree(finished: string, path: string): Promise<boolean> {
  try {
    await link(finished, path);
  } catch {
    return false;
  }
  await clearLeftoversOnce(dirname(resolve(path)));
  await removeTemporary(finished);
  return true;
}

/** Replaces whatever file is there. */
export function writeTextAtomically(path: string, text: string): Promise<void> {
  return writeAtomically(path, (temporary) => writeFile(temporary, text), { overwrite: true });
}

/** Makes the folders that lead to a file. */
export async function makeFolderFor(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
    // A file is in the way, which writing will explain.
    if (errorCode(error) !== 'EEXIST') throw fileError(error, 'write', path);
  });
}
