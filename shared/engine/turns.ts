import { contains, cutAlongGrid, rectOf, type Rect, type Size } from '../base/geometry/rect';
import { BYTES_PER_PIXEL, type SampleFormat } from '../pixels/pixels';
import type { EngineSettings } from './settings';
import { tileShape } from './tile-grid';

/** A sink's own tiles take at most this share of the budget in one turn. */
const SHARE_OF_BUDGET = 1 / 6;
/** Its share when no tiles lie between it and the sources, which leaves as many for those. */
export const DIRECT_SHARE_OF_BUDGET = 1 / 3;

/** The most that a sink takes at once: whole rows of tiles where they fit. */
export function turnShape(
  { tileSize, turnPixels, budget }: EngineSettings,
  format: SampleFormat,
  width: number,
  share = SHARE_OF_BUDGET,
): Size {
  const tile = tileShape(tileSize, format);
  const pixels = Math.min(turnPixels, (budget * share) / BYTES_PER_PIXEL[format]);
  const tiles = Math.max(1, Math.floor(pixels / (tile.width * tile.height)));
  const rows = Math.max(1, Math.floor(tiles / Math.ceil(width / tile.width)));
  return { width: tiles * tile.width, height: rows * tile.height };
}

export function turnsOf(
  settings: EngineSettings,
  picture: Size & { readonly format: SampleFormat },
  rect: Rect = rectOf(picture),
  share?: number,
): Rect[] {
  if (!contains(rectOf(picture), rect)) throw new RangeError('The request is outside the picture.');
  return cutAlongGrid(rect, turnShape(settings, picture.format, rect.width, share));
}
