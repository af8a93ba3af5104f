import { area, clamp } from '../../base/geometry/rect';
import { neighboursOf } from '../regions/pieces';
import type { Backdrop } from './backdrop';
import { distance, inSquare, LEVEL, mapPlanes, median, type Tones } from './grid';
import type { Links } from './links';
import { cheapestCut } from './min-cut';

/** By plane, how far a cell may be from a backdrop that has no noise. */
const TOLERANCE = [2.5 * LEVEL, 4 * LEVEL, 4 * LEVEL];
/** A grey patch with no edge is a shadow, unless its area over its outline is this share of the picture's side. */
const WIDEST_SHADOW = 0.2;
/** Shadows have some of the product's colour, in proportion to their depth. */
const SHADOW_TINT = 0.12;
/** As a share of the backdrop's lightness. */
const DARKEST_SHADOW = 0.45;
/** The gain of a cell that no shadow could be. A link with no edge costs 1. */
const PLAINLY = 0.4;
const CERTAINLY = 100;
/** A cell of the outline with less than this share of the contrast beside it is a halo. */
const HALO = 0.3;
const HALO_CELLS = 2;

export interface Separation {
  /** 1 for what is not backdrop. */
  readonly cells: Uint8Array;
  /** The share of its outline that follows no edge and no change of colour. */
  readonly guessed: number;
  /** How many cells were clearly unlike the backdrop, and still went as its shadows. */
  readonly shadows: number;
}

/** How much each cell speaks for the product. Grey says little, and leaves it to the edges. */
function gainsOf(tones: Tones, backdrop: Backdrop, slight: number): Float32Array {
  const offs = mapPlanes(tones.planes, (plane, index) => {
    const expected = backdrop.planes[index] ?? plane;
    const off = plane.map((value, at) => value - (expected[at] ?? 0));
    return inSquare('mean', off, tones, 1);
  });
  const [lightly = 0, redly = 0, bluely = 0] = offs.map((off, plane) =>
    Math.max(TOLERANCE[plane] ?? 0, 3.5 * median(backdrop.rim.map((at) => Math.abs(off[at] ?? 0)))),
  );
  const [lights, reds, blues] = backdrop.planes;
  const gains = offs[0].map((off, at) => {
    const shade = off / Math.max(lights[at] ?? 0, 0.1);
    const tint = Math.max(
      Math.abs((offs[1][at] ?? 0) - shade * (reds[at] ?? 0)) - redly,
      Math.abs((offs[2][at] ?? 0) - shade * (blues[at] ?? 0)) - bluely,
    );
    const colored = (tint - SHADOW_TINT * Math.abs(off)) / (12 * LEVEL);
    const extreme = Math.abs(off) > 4 * lightly ? 5 * (Math.abs(shade) - 1 + DARKEST_SHADOW) : 0;
    const grey = clamp((2 * Math.abs(off)) / lightly - 2, -1, off > 0 ? 2 : 1);
    return slight * grey + PLAINLY * clamp(Math.max(colored, extreme), 0, 1);
  });
  for (const at of backdrop.rim) if ((gains[at] ?? 0) < PLAINLY / 2) gains[at] = -CERTAINLY;
  return gains;
}

/** Calls `visit` for each cell of the outline, with its neighbour outside. */
function alongOutline(
  cells: Uint8Array,
  tones: Tones,
  visit: (at: number, outside: number) => void,
): void {
  cells.forEach((cell, at) => {
    if (cell) for (const near of neighboursOf(at, tones)) if (cells[near] === 0) visit(at, near);
  });
}

/** Parts the product from the backdrop and its soft shadows, along edges wherever there are any. */
export function separate(tones: Tones, links: Links, backdrop: Backdrop): Separation {
  const slight = 1 / (WIDEST_SHADOW * Math.sqrt(area(tones)));
  const gains = gainsOf(tones, backdrop, slight);
  const cells = cheapestCut(tones, gains, links);
  const contrasts = gains.map((_, at) => distance(tones.planes, at, backdrop.planes, at));
  const nearby = inSquare('highest', contrasts, tones, HALO_CELLS);

  let [outline, guessed, shadows] = [0, 0, 0];
  const plain = inSquare('highest', gains, tones, HALO_CELLS);
  alongOutline(cells, tones, (at, outside) => {
    const link = (Math.abs(at - outside) === 1 ? links.right : links.down)[Math.min(at, outside)];
    outline++;
    if ((link ?? 0) > 0.6 && (plain[at] ?? 0) < PLAINLY / 2) guessed++;
  });
  cells.forEach((cell, at) => {
    if (!cell && (gains[at] ?? 0) > 0 && (contrasts[at] ?? 0) > 10 * LEVEL) shadows++;
  });

  for (let round = 0; round < HALO_CELLS; round++) {
    alongOutline(cells.slice(), tones, (at) => {
      if ((contrasts[at] ?? 0) < HALO * (nearby[at] ?? 0)) cells[at] = 0;
    });
  }
  return { cells, guessed: guessed / Math.max(outline, 1), shadows };
}
