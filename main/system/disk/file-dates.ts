import { stat, utimes } from 'node:fs/promises';
import { fileError } from './file-errors';

/** In seconds, with their fraction. Undefined if there is no such file. */
export async function modifiedAt(path: string | undefined): Promise<number | undefined> {
  const status = path === undefined ? undefined : await stat(path).catch(() => undefined);
  // Half a microsecond more, since the system is given whole ones and the rest is cut off.
  return status && (status.mtimeMs + 0.0005) / 1000;
}

/** Does nothing without a time. */
export async function setModified(path: string, seconds: number | undefined): Promise<void> {
  if (seconds === undefined) return;
  // As a number, a time before 1970 would be taken for the present.
  await utimes(path, new Date(), String(seconds)).catch((error: unknown) => {
    throw fileError(error, 'write', path);
  });
}
