import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { basename, resolve } from 'node:path';
import type { ChosenFile } from '@shared/protocol/files';
import type { KnownFile } from '../../storage/recovery/recovery-file';

/** The paths that the user has chosen. A page knows each by a token, and can name no other. */
export class Grants {
  readonly #paths = new Map<string, string>();
  readonly #tokens = new Map<string, string>();
  readonly #known = new Map<string, KnownFile>();

  grant(given: string): ChosenFile {
    const path = resolve(given);
    const grant = this.#tokens.get(path) ?? randomUUID();
    this.#tokens.set(path, grant);
    this.#paths.set(grant, path);
    return { grant, name: basename(path), path };
  }

  pathOf(grant: string): string {
    const path = this.#paths.get(grant);
    if (path === undefined) throw new Error('This file was not chosen by the user.');
    return path;
  }

  /** For a file that became a document. `stamp` was taken before it was read. */
  noteOpened(grant: string, stamp: string | undefined, { mayReplace = false } = {}): void {
    this.#known.set(grant, { seen: stamp, stamp: mayReplace ? stamp : undefined });
  }

  /** Call it once the user has agreed, in a native dialog, to replace the file as it is now. */
  async allowWriting(grant: string): Promise<void> {
    this.#known.set(grant, { ...this.knownOf(grant), stamp: await stampOf(this.pathOf(grant)) });
  }

  async noteWritten(grant: string): Promise<void> {
    const stamp = await stampOf(this.pathOf(grant));
    this.#known.set(grant, { seen: stamp, stamp });
  }

  knownOf(grant: string): KnownFile {
    return this.#known.get(grant) ?? {};
  }

  /** For a recovered document. */
  setKnown(grant: string, known: KnownFile): void {
    this.#known.set(grant, known);
  }

  async isUnchanged(grant: string): Promise<boolean> {
    const stamp = await stampOf(this.pathOf(grant));
    return stamp !== undefined && stamp === this.knownOf(grant).seen;
  }

  /** `own` is for the file of the document that is to be written. */
  async writingConsent(grant: string, own: boolean): Promise<'given' | 'outdated' | 'none'> {
    const [now, { seen, stamp }] = [await stampOf(this.pathOf(grant)), this.knownOf(grant)];
    // Where there is no file, nothing can be lost.
    if (now === undefined) return 'given';
    // The Save dialog says that a file exists, but not that another program has changed it.
    const expected = own ? (seen ?? stamp) : (stamp ?? seen);
    if (expected !== undefined && now !== expected) return 'outdated';
    return now === stamp ? 'given' : 'none';
  }
}

/** Changes when the file does. */
export async function stampOf(path: string): Promise<string | undefined> {
  const status = await stat(path).catch(() => undefined);
  return status && `${status.size} ${status.mtimeMs}`;
}
