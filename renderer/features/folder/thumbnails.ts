import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { isAbort } from '@shared/base/errors';
import type { Engine } from '@shared/engine/engine';
import type { Plan } from '@shared/imaging/plans/plan';
import { THUMBNAIL_SIDE } from '@shared/protocol/folder';
import { thumbnail } from '@shared/view/display';
import { host } from '../../platform/bridge';
import { explainError } from '../../ui/explain-error';
import type { Picture, Thumbnail } from './picture.svelte';

const MOST_KEPT = 2000;
const inTurn = pLimit(4);

const kept = new LRUCache<Picture, Thumbnail>({
  max: MOST_KEPT,
  dispose({ address }, picture, reason) {
    if (address) URL.revokeObjectURL(address);
    if (reason !== 'set') picture.thumbnail = undefined;
  },
});

function show(picture: Picture, shown: Thumbnail): void {
  kept.set(picture, shown);
  picture.thumbnail = shown;
}

function addressOf(webp: Uint8Array): string {
  return URL.createObjectURL(new Blob([webp as Uint8Array<ArrayBuffer>], { type: 'image/webp' }));
}

/** A picture that is scrolled past before its turn costs nothing. */
export async function fetchThumbnail(picture: Picture, signal: AbortSignal): Promise<void> {
  const { version } = picture;
  if (kept.get(picture)?.version === version) return;
  try {
    const webp = await inTurn(() => {
      signal.throwIfAborted();
      return host.request('folder.thumbnail', picture.key, { signal });
    });
    if (picture.version === version) show(picture, { version, address: addressOf(webp) });
  } catch (error) {
    if (!isAbort(error) && picture.version === version)
      show(picture, { version, problem: explainError(error) });
  }
}

export function forgetThumbnails(): void {
  kept.clear();
}

export async function drawSmall(
  engine: Engine,
  plan: Plan,
  side: number,
  signal: AbortSignal | undefined,
): Promise<ImageData> {
  const { width, height, data } = await engine.read(thumbnail(plan, side), {
    format: 'u8',
    signal,
  });
  return new ImageData(new Uint8ClampedArray(data), width, height);
}

/** For a picture that is loaded, which a worker would have to decode all over again. */
export async function drawThumbnail(
  picture: Picture,
  engine: Engine,
  plan: Plan,
  signal: AbortSignal | undefined,
): Promise<void> {
  const { stamp = '' } = picture;
  const pixels = await drawSmall(engine, plan, THUMBNAIL_SIDE, signal);
  const canvas = new OffscreenCanvas(pixels.width, pixels.height);
  canvas.getContext('2d', { willReadFrequently: true })?.putImageData(pixels, 0, 0);
  const blob = await canvas.convertToBlob({ type: 'image/webp', quality: 0.82 });
  const webp = new Uint8Array(await blob.arrayBuffer());
  if (picture.stamp !== stamp) return;
  show(picture, { version: ++picture.version, address: addressOf(webp) });
  await host.request('folder.keepThumbnail', { ...picture.key, stamp, webp });
}
