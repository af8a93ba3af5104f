import { LRUCache } from 'lru-cache';
import { host } from '../../platform/bridge';

const THUMBNAILS_KEPT = 1000;

export function blobOf(bytes: Uint8Array, type: string = 'image/png'): Blob {
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type });
}

/** Runs work one piece at a time, and passes over any that is no longer wanted when its turn comes. */
export class Turns {
  #last: Promise<unknown> = Promise.resolve();

  take<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    const turn = this.#last.then(() => {
      signal.throwIfAborted();
      return work();
    });
    this.#last = turn.catch(() => undefined);
    return turn;
  }
}

const thumbnails = new LRUCache<string, Blob>({ max: THUMBNAILS_KEPT });
const thumbnailTurns = new Turns();

export function forgetThumbnails(): void {
  thumbnails.clear();
}

/** Rows that are scrolled past cost nothing. `version` changes when the file does. */
export async function thumbnailOf(
  input: string,
  version: number,
  signal: AbortSignal,
): Promise<Blob> {
  const key = `${version} ${input}`;
  const blob =
    thumbnails.get(key) ??
    blobOf(await thumbnailTurns.take(signal, () => host.request('batch.thumbnail', input)));
  thumbnails.set(key, blob);
  return blob;
}

/** An attachment that shows a blob in an image for as long as both last. */
export function showing(blob: Blob): (image: HTMLImageElement) => () => void {
  return (image) => {
    const address = URL.createObjectURL(blob);
    image.src = address;
    return () => URL.revokeObjectURL(address);
  };
}
