import { area, clamp } from '../../base/geometry/rect';
import { neighboursOf } from '../regions/pieces';
import type { Backdrop } from './backdrop';
import { distance, inSquare, LEVEL, median, type Tones } from './grid';
import { RINGING, type Links } from './links';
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
/** A share of that. */
const THINLY = 0.4;
const PLAIN_TINT = 12 * LEVEL;
const CLEARLY_ALIKE = 7 * LEVEL;
const CLEARLY_UNLIKE = 20 * LEVEL;
const NOISE_MARGIN = 3.5;
const CERTAINLY = 100;
/** A cell of the outline with less than this share of the contrast beside it is a halo. */
const HALO = 0.3;
const HALO_CELLS = 2;

export interface Separation {
  /** 1 for what is not backdrop. */
  readonly cells: Uint8Array;
  /** 1 for what has the backdrop's very colour. */
  readonly clear?: Uint8Array;
  /** The share of its outline that follows no edge and no change of colour. */
  readonly guessed: number;
  /** How many cells were clearly unlike the backdrop, and still went as its shadows. */
  readonly shadows: number;
}

interface Evidence {
  readonly tones: Tones;
  readonly backdrop: Backdrop;
  /** How far each cell is from the backdrop's colour, and the most that any cell near it is. */
  readonly contrasts: Float32Array;
  readonly nearby: Float32Array;
}

/** How far each cell of a plane is from the backdrop, with less noise, and how far noise still goes. */
function offsetsIn({ tones, backdrop }: Evidence, plane: 0 | 1 | 2): [Float32Array, number] {
  const own = tones.planes[plane].map((value, at) => value - (backdrop.planes[plane][at] ?? 0));
  const smooth = inSquare('mean', own, tones, 1);
  const noise = NOISE_MARGIN * median(backdrop.rim.map((at) => Math.abs(smooth[at] ?? 0)));
  const tolerance = Math.max(TOLERANCE[plane] ?? 0, noise);
  // Smoothing must not spread an edge, nor thin a wire.
  const offsets = own.map((value, at) =>
    Math.abs(value - (smooth[at] ?? 0)) > 3 * tolerance ? value : (smooth[at] ?? 0),
  );
  return [offsets, tolerance];
}

/** How much each cell speaks for the product. Grey says little, and leaves it to the edges. */
function gainsOf(evidence: Evidence): Float32Array {
  const { tones, backdrop, contrasts, nearby } = evidence;
  const slight = 1 / (WIDEST_SHADOW * Math.sqrt(area(tones)));
  const [lighter, lightly] = offsetsIn(evidence, 0);
  const [redder, redly] = offsetsIn(evidence, 1);
  const [bluer, bluely] = offsetsIn(evidence, 2);
  const ringing = inSquare('highest', nearby, tones, RINGING.reach);
  const negated = (values: Float32Array): Float32Array => values.map((value) => -value);
  const lowest = negated(inSquare('highest', negated(contrasts), tones, 2));
  const broad = inSquare('highest', lowest, tones, 2);
  const [lights, reds, blues] = backdrop.planes;
  const gains = lighter.map((off, at) => {
    if ((contrasts[at] ?? 0) < HALO * (nearby[at] ?? 0)) return -slight;
    const ripple = RINGING.share * (ringing[at] ?? 0);
    const unlike = Math.abs(off) / (lightly + ripple / 2);
    const shade = off / Math.max(lights[at] ?? 0, 0.1);
    const tint = Math.max(
      Math.abs((redder[at] ?? 0) - shade * (reds[at] ?? 0)) - redly,
      Math.abs((bluer[at] ?? 0) - shade * (blues[at] ?? 0)) - bluely,
    );
    const colored = (tint - ripple - SHADOW_TINT * Math.abs(off)) / PLAIN_TINT;
    const extreme = unlike > 4 ? 5 * (Math.abs(shade) - 1 + DARKEST_SHADOW) : 0;
    // A thin part has little area to speak for it, but no soft shadow is thin.
    const thin = unlike > 3 && (broad[at] ?? 0) < (contrasts[at] ?? 0) / 2 ? THINLY : 0;
    const grey = clamp(2 * unlike - 2, -1, off > 0 ? 2 : 1);
    return slight * grey + PLAINLY * clamp(Math.max(colored, extreme, thin), 0, 1);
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
  const contrasts = links.right.map((_, at) => distance(tones.planes, at, backdrop.planes, at));
  const nearby = inSquare('highest', contrasts, tones, HALO_CELLS);
  const gains = gainsOf({ tones, backdrop, contrasts, nearby });
  const cells = cheapestCut(tones, gains, links);

  let [outline, guessed, shadows] = [0, 0, 0];
  const plain = inSquare('highest', gains, tones, HALO_CELLS);
  alongOutline(cells, tones, (at, outside) => {
    const link = (Math.abs(at - outside) === 1 ? links.right : links.down)[Math.min(at, outside)];
    outline++;
    if ((link ?? 0) > 0.6 && (plain[at] ?? 0) < PLAINLY / 2) guessed++;
  });
  cells.forEach((cell, at) => {
    if (!cell && (gains[at] ?? 0) > 0 && (contrasts[at] ?? 0) > CLEARLY_UNLIKE) shadows++;
  });

  for (let round = 0; round < HALO_CELLS; round++) {
    alongOutline(cells.slice(), tones, (at) => {
      if ((contrasts[at] ?? 0) < HALO * (nearby[at] ?? 0)) cells[at] = 0;
    });
  }
  const noise = 2 * median(backdrop.rim.map((at) => contrasts[at] ?? 0)) + CLEARLY_ALIKE;
  const clear = cells.map((_, at) => Number((contrasts[at] ?? 0) < noise));
  return { cells, clear, guessed: guessed / Math.max(outline, 1), shadows };
}
