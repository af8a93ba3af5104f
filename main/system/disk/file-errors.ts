import { UserError, withNextStep } from '@shared/base/errors';

export class DiskFullError extends UserError {
  override readonly name: string = 'DiskFullError';
}

const CAUSES: Readonly<Record<string, string>> = {
  EACCES: 'permission was denied',
  EBUSY: 'another program is using it',
  EDQUOT: 'the disk is full (your quota is used up)',
  EFBIG: 'the file is too large for this disk',
  EIO: 'the disk reported an error',
  EISDIR: 'it is a folder',
  ELOOP: 'its links go round in a circle',
  EMFILE: 'too many files are open',
  ENAMETOOLONG: 'the name is too long',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'part of its path is not a folder',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
};

function nextStepFor(code: string, action: 'open' | 'write', full: boolean): string {
  if (full) return 'Free some space, or choose another disk.';
  if (code === 'EBUSY' || code === 'EMFILE') return 'Close other programs, and try again.';
  if (action === 'write') return 'Choose another name or folder.';
  return 'Check that it has not moved, and that you may read it.';
}

export function errorCode(error: unknown): string | undefined {
  const code = error instanceof Error && 'code' in error ? error.code : undefined;
  return typeof code === 'string' ? code : undefined;
}

/** Turns an error of the file system into a sentence. Any other error is returned as it is. */
export function fileError(error: unknown, action: 'open' | 'write', path: string): unknown {
  const code = errorCode(error);
  if (code === undefined || !/^E[A-Z]+$/.test(code)) return error;
  const missing = action === 'open' ? 'there is no such file' : 'its folder does not exist';
  const cause = code === 'ENOENT' ? missing : (CAUSES[code] ?? `the system reported ${code}`);
  const full = code === 'ENOSPC' || code === 'EDQUOT';
  const Kind = full ? DiskFullError : UserError;
  const sentence = new Kind(`Cannot ${action} ${path}: ${cause}.`, { cause: error });
  return withNextStep(sentence, nextStepFor(code, action, full));
}
