import { area, clampToEdges, type Size } from '../../base/geometry/rect';
import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';
import { levelWithin, reduce } from '../passes/reduce';
import { findBackdrop } from './backdrop';
import { LEVEL, median, rimOf, tonesOf } from './grid';
import { linksOf } from './links';
import { partsOf, type Parts } from './parts';
import { guideOf, type Guide } from './product-matte';
import { separate, type Separation } from './separate';

/** The outline is found on a level with at most so many cells. */
const MOST_CELLS = 2 ** 18;
/** Of the picture. Anything less is dust on an empty backdrop. */
const SMALLEST_PRODUCT = 5e-4;
/** Beyond these shares of its outline or its area, a cut-out is in doubt. */
const MOST_GUESSED = 0.12;
const MOST_DROPPED = 0.015;
const MOST_SHADOW = 1;
const VISIBLE = 0.02;

export type Doubt = 'no-backdrop' | 'no-product' | 'faint' | 'cut-off' | 'dropped' | 'stray';

export interface FoundProduct {
  /** Absent if the picture is best left whole. */
  readonly guide?: Guide;
  readonly doubts: readonly Doubt[];
}

interface Search {
  readonly opensHoles: boolean;
  readonly signal: AbortSignal | undefined;
}

function doubtsOf(parts: Parts, { guessed, shadows }: Omit<Separation, 'cells'>): Doubt[] {
  const doubts: [Doubt, boolean][] = [
    ['faint', guessed > MOST_GUESSED || shadows > MOST_SHADOW * parts.size],
    ['cut-off', parts.touchesEdge],
    ['dropped', parts.dropped > MOST_DROPPED * parts.size],
    ['stray', parts.hasStray],
  ];
  return doubts.flatMap(([doubt, holds]) => (holds ? doubt : []));
}

/** How much neighbouring pixels differ at full size, along the top. */
async function grainOf(engine: Engine, picture: Picture, { signal }: Search): Promise<number> {
  const rect = clampToEdges({ x: 0, y: 0, width: 2048, height: 2 }, picture);
  const { data } = await engine.read(picture, { rect, format: 'f32', signal });
  const differences = Array.from({ length: Math.max(0, area(rect) - 2) }, (_, at) =>
    Math.hypot(
      ...[0, 1, 2].map(
        (channel) => (data[4 * at + channel] ?? 0) - (data[4 * at + 8 + channel] ?? 0),
      ),
    ),
  );
  return Math.max(LEVEL, median(differences));
}

/** 1 for each cell that shows, if the picture has been cut out already. */
function shownCells(size: Size, rgba: ArrayLike<number>): Uint8Array | undefined {
  const shows = (at: number): number => Number((rgba[4 * at + 3] ?? 0) > VISIBLE);
  if (median(rimOf(size).map(shows)) > 0) return undefined;
  return new Uint8Array(area(size)).map((_, at) => shows(at));
}

/** Finds what stands in front of a plain backdrop, which may be graded, noisy or in soft shadow. */
export async function findProduct(
  engine: Engine,
  picture: Picture,
  search: Search,
): Promise<FoundProduct> {
  const { opensHoles, signal } = search;
  const level = levelWithin(area(picture), MOST_CELLS);
  const small = await engine.read(reduce(picture, level), { format: 'f32', signal });
  const tones = tonesOf(small, small.data);
  const shown = shownCells(small, small.data);
  let separation: Separation | undefined = shown && { cells: shown, guessed: 0, shadows: 0 };
  if (!separation) {
    const links = linksOf(tones);
    const backdrop = findBackdrop(tones, links);
    if (!backdrop) return { doubts: ['no-backdrop'] };
    separation = separate(tones, links, backdrop);
  }
  const parts = partsOf(separation.cells, tones, opensHoles ? separation.clear : undefined);
  if (parts.size < Math.max(1, SMALLEST_PRODUCT * area(tones))) return { doubts: ['no-product'] };
  const id = `product ${picture.key} ${opensHoles}`;
  const grain = shown ? undefined : await grainOf(engine, picture, search);
  return {
    guide: guideOf(tones, parts.cells, { id, level, grain }),
    doubts: doubtsOf(parts, separation),
  };
}
