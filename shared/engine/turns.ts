import { contains, cutAlongGrid, rectOf, type Rect, type Size } from '../base/geometry/rect';
import { BYTES_PER_PIXEL, type SampleFormat } from '../pixels/pixels';
import type { EngineSettings } from './settings';
import { tileShape } from './tile-grid';

/** A sink's own tiles take at most this share of the budget in one turn. */
const SHARE_OF_BUDGET = 1 / 6;
/** A turn goes to the host in pieces, so that the GPU sends one while the host copies out another. */
const MAX_TRANSFER_PIXELS = 2 ** 22;

/** The most that a sink takes at once: whole rows of tiles where they fit. */
export function turnShape(
  { tileSize, turnPixels, budget }: EngineSettings,
  format: SampleFormat,
  width: number,
): Size {
  const tile = tileShape(tileSize, format);
  const pixels = Math.min(turnPixels, (budget * SHARE_OF_BUDGET) / BYTES_PER_PIXEL[format]);
  const tiles = Math.max(1, Math.floor(pixels / (tile.width * tile.height)));
  const rows = Math.max(1, Math.floor(tiles / Math.ceil(width / tile.width)));
  return { width: tiles * tile.width, height: rows * tile.height };
}

/** The most of a turn that is copied to the host at once. */
export function transferShape(settings: EngineSettings, format: SampleFormat, width: number): Size {
  const turnPixels = Math.min(settings.turnPixels, MAX_TRANSFER_PIXELS);
  return turnShape({ ...settings, turnPixels }, format, width);
}

export function turnsOf(
  settings: EngineSettings,
  picture: Size & { readonly format: SampleFormat },
  rect: Rect = rectOf(picture),
): Rect[] {
  if (!contains(rectOf(picture), rect)) throw new RangeError('The request is outside the picture.');
  return cutAlongGrid(rect, turnShape(settings, picture.format, rect.width));
}

export interface Transfer {
  readonly rect: Rect;
  /** For the first of several in a turn: all that is to be computed with it. */
  readonly turn: Rect | undefined;
}

export function transfersOf(turns: readonly Rect[], shape: Size): Transfer[] {
  return turns.flatMap((turn) =>
    cutAlongGrid(turn, shape).map((rect, index, { length }) => ({
      rect,
      turn: index === 0 && length > 1 ? turn : undefined,
    })),
  );
}
