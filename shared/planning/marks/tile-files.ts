import { LRUCache } from 'lru-cache';
import { unzlibSync } from 'fflate';
import { UserError } from '../../base/errors';
import { allocatePixels, bytesOf, type Pixels, type SampleFormat } from '../../pixels/pixels';
import type { Resources } from '../resources';
import { TILE_SIDE } from '../../document/marks/tiles';

const TILES_KEPT = 256;

/** References are hashes, so every document and planner can share it. */
const decoded = new LRUCache<string, Pixels>({ max: TILES_KEPT });

/** A tile's file is a zlib stream of its RGBA samples, row by row, little-endian. */
function decodeTile(file: Uint8Array, format: SampleFormat): Pixels | undefined {
  const pixels = allocatePixels({ width: TILE_SIDE, height: TILE_SIDE }, format);
  const samples = bytesOf(pixels.data);
  try {
    // The spare byte shows a stream that is too long, without making room for all of it.
    const inflated = unzlibSync(file, { out: new Uint8Array(samples.length + 1) });
    if (inflated.length !== samples.length) return undefined;
    samples.set(inflated);
    return pixels;
  } catch {
    return undefined;
  }
}

export async function loadTile(
  resources: Resources,
  reference: string,
  format: SampleFormat,
): Promise<Pixels> {
  const pixels =
    decoded.get(`${reference} ${format}`) ??
    decodeTile((await resources.file(reference)).bytes, format);
  if (!pixels) throw new UserError('damaged', `The painted tile ${reference} is damaged.`);
  rememberTile(reference, pixels);
  return pixels;
}

/** Saves reading back a tile that has just been stored. */
export function rememberTile(reference: string, pixels: Pixels): void {
  decoded.set(`${reference} ${pixels.format}`, pixels);
}
