import { ERROR_KINDS, isErrorCode, type ErrorCode, type NextStep } from '@shared/base/error-codes';
import { cannot, FileError } from '@shared/base/errors';

export class DiskFullError extends FileError {
  override readonly name: string = 'DiskFullError';
}

const CAUSES: Readonly<Record<string, readonly [ErrorCode, string]>> = {
  EACCES: ['not-permitted', 'permission was denied'],
  EBUSY: ['busy', 'another program is using it'],
  EDQUOT: ['disk-full', 'the disk is full (your quota is used up)'],
  EFBIG: ['too-large', 'the file is too large for this disk'],
  EIO: ['disk-failed', 'the disk reported an error'],
  EISDIR: ['bad-path', 'it is a folder'],
  ELOOP: ['bad-path', 'its links go round in a circle'],
  EMFILE: ['busy', 'too many files are open'],
  ENAMETOOLONG: ['bad-path', 'the name is too long'],
  ENOSPC: ['disk-full', 'the disk is full'],
  ENOTDIR: ['bad-path', 'part of its path is not a folder'],
  EPERM: ['not-permitted', 'permission was denied'],
  EROFS: ['not-permitted', 'the disk is read-only'],
};

function nextStepFor(code: ErrorCode, action: 'open' | 'write'): NextStep | undefined {
  if (code === 'disk-full' || code === 'busy') return ERROR_KINDS[code].nextStep;
  if (action === 'write') return 'Choose another name or folder.';
  return 'Check that it has not moved, and that you may read it.';
}

/** The code that the system or Node gave an error, such as ENOENT. Ours have none of those. */
export function errorCode(error: unknown): string | undefined {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  return typeof code === 'string' && !isErrorCode(code) ? code : undefined;
}

/** Turns an error of the file system into a sentence. Any other error is returned as it is. */
export function fileError(error: unknown, action: 'open' | 'write', path: string): unknown {
  const given = errorCode(error);
  if (given === undefined || !/^E[A-Z]+$/.test(given)) return error;
  const missing = action === 'open' ? 'there is no such file' : 'its folder does not exist';
  const [code, reason] =
    given === 'ENOENT'
      ? (['not-found', missing] as const)
      : (CAUSES[given] ?? ['disk-failed', `the system reported ${given}`]);
  const details = { cause: error, nextStep: nextStepFor(code, action) };
  const known = cannot(action, path, code, reason, details);
  return code === 'disk-full' ? new DiskFullError(code, path, known.wording, details) : known;
}
