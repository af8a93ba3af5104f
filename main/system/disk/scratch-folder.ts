import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { errorCode } from './file-errors';
import { removeTemporary, temporaryPath } from './temporary-files';

/** Found by trying, because on Windows and on shares a folder's permissions do not tell. */
export async function scratchFault(folder: string): Promise<'missing' | 'unwritable' | undefined> {
  const probe = temporaryPath(folder);
  try {
    await writeFile(probe, 'x');
    return undefined;
  } catch (error) {
    return errorCode(error) === 'ENOENT' ? 'missing' : 'unwritable';
  } finally {
    await removeTemporary(probe);
  }
}

/** For files that no run outlives. A chosen folder may be on a disk that comes and goes. */
export async function scratchFolder(): Promise<string> {
  const chosen = process.env.LOZENGE_SCRATCH;
  return chosen && !(await scratchFault(chosen)) ? resolve(chosen) : tmpdir();
}
