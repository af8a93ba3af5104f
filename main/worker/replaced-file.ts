import { existsSync } from 'node:fs';
import { UserError } from '@shared/base/errors';
import { readFileFacts, type FileFacts } from '../formats';

/** Undefined if there is no such file, or none that could be opened. */
export async function unlessUnreadable<Found>(
  path: string,
  read: () => Promise<Found>,
): Promise<Found | undefined> {
  if (!existsSync(path)) return undefined;
  return read().catch((error: unknown) => {
    if (error instanceof UserError) return undefined;
    throw error;
  });
}

export function pictureAt(
  path: string,
  signal: AbortSignal | undefined,
): Promise<FileFacts | undefined> {
  return unlessUnreadable(path, () => readFileFacts(path, signal));
}
