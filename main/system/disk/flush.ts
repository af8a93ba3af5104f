import { open } from 'node:fs/promises';

async function flush(path: string, mode: 'r' | 'r+'): Promise<void> {
  const file = await open(path, mode);
  await file.sync().finally(() => file.close());
}

/** Resolves when the file's bytes would survive a power cut. */
export function flushFile(path: string): Promise<void> {
  return flush(path, 'r+');
}

/** Does the same for the names in a folder, where that can be done: not on Windows, or every share. */
export function flushFolder(path: string): Promise<void> {
  return flush(path, 'r').catch(() => undefined);
}
