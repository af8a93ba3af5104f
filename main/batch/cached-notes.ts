import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { cacheFolder } from '../system/runtime/locations';
import { digest } from './contents';

interface CachedNote {
  /** The digest of the source's identity. */
  readonly source: string;
  readonly bytes: number;
}

/** Gives the note on a name that is relative to the destination. */
export type CachedNotes = (name: string) => CachedNote | undefined;

/**
 * Version 0.1 noted its outputs in the user's cache. The notes prove too little to replace a file
 * by, but they keep its outputs from being edited again, and retouched ones from being updated.
 */
export async function readCachedNotes(realDestination: string): Promise<CachedNotes> {
  const path = join(cacheFolder(), 'batch', `${digest(realDestination)}.log`);
  const notes = new Map<string, CachedNote>();
  for (const line of (await readFile(path, 'utf8').catch(() => '')).split('\n')) {
    const [key, source = '', , bytes] = line.split(' ');
    if (key) notes.set(key, { source, bytes: Number(bytes) });
  }
  return (name) => (notes.size > 0 ? notes.get(digest(name)) : undefined);
}
