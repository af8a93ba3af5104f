import { area, enclose, fromEdges, grow, intersect } from '../../base/geometry/rect';
import type { Rect, Size } from '../../base/geometry/rect';
import { neighboursOf, piecesOf } from '../regions/pieces';
import { inSquare, rimOf } from './grid';

/** As shares of the largest part: one that stays wherever it is, and one that stays if it is near. */
const PART = 0.02;
const SMALL_PART = 0.002;
/** As shares of the longer side of the parts together. */
const NEAR = 0.06;
const FAR = 0.25;
/** Dust is this share of the picture at most, however small the product. */
const DUST = 4e-4;
/** A piece at the picture's edge that is less than this share of the largest is a stand or a wall. */
const INTRUDER = 0.25;
const SMALLEST_HOLE = 0.003;
/** Of a hole. The rest may be in shadow. */
const LEAST_CLEAR = 0.35;

export interface Parts {
  /** 1 for the product. */
  readonly cells: Uint8Array;
  /** How many cells it has. */
  readonly size: number;
  /** How many cells were dropped, beyond a little dust. */
  readonly dropped: number;
  /** A small part lies far from the others. */
  readonly hasStray: boolean;
  readonly touchesEdge: boolean;
}

interface Piece {
  readonly cells: readonly number[];
  readonly box: Rect;
  readonly atEdge: boolean;
}

function boxOf(cells: readonly number[], { width, height }: Size): Rect {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const at of cells) {
    left = Math.min(left, at % width);
    right = Math.max(right, (at % width) + 1);
    top = Math.min(top, Math.floor(at / width));
    bottom = Math.max(bottom, Math.floor(at / width) + 1);
  }
  return fromEdges(left, top, right, bottom);
}

function isNear({ box }: Piece, others: readonly Piece[], within: number): boolean {
  const all = enclose(others.map((other) => other.box));
  return intersect(box, grow(all, within * Math.max(all.width, all.height))) !== undefined;
}

function sizeOfAll(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { cells }) => sum + cells.length, 0);
}

/**
 * Drops specks, and decides which gaps within the product are holes. `found` is 1 for all that is
 * not backdrop, and `clear` for what has its very colour. Without that, no gap is a hole. Nor is one
 * with something printed in it, which is a label.
 */
export function partsOf(found: Uint8Array, size: Size, clear: Uint8Array | undefined): Parts {
  const onRim = new Uint8Array(found.length);
  for (const at of rimOf(size)) onRim[at] = 1;
  const reachesRim = (cells: readonly number[]): boolean => cells.some((at) => onRim[at]);
  const gaps = piecesOf(found, size, 0).filter((gap) => !reachesRim(gap));
  const filled = found.slice();
  for (const gap of gaps) for (const at of gap) filled[at] = 1;

  // A chain has gaps, so cells that are all but touching are one piece.
  const pieces = piecesOf(new Uint8Array(inSquare('highest', filled, size, 1)), size, 1)
    .map((piece) => piece.filter((at) => filled[at]))
    .map((cells): Piece => ({ cells, box: boxOf(cells, size), atEdge: reachesRim(cells) }))
    .sort((a, b) => b.cells.length - a.cells.length);
  const largest = pieces[0]?.cells.length ?? 0;
  const eligible = pieces.filter(
    ({ cells, atEdge }) => !atEdge || cells.length >= INTRUDER * largest,
  );
  const least = Math.max(PART * largest, Math.min(DUST * area(size), largest / 4));
  const main = eligible.filter(({ cells }) => cells.length >= least);
  const kept = eligible.filter(
    (piece) =>
      piece.cells.length >= least ||
      (piece.cells.length >= SMALL_PART * largest && isNear(piece, main, NEAR)),
  );
  const cells = new Uint8Array(found.length);
  for (const piece of kept) for (const at of piece.cells) cells[at] = 1;

  const isPrint = new Uint8Array(found.length);
  for (const piece of piecesOf(found, size, 1)) {
    const isIsland = piece.every(
      (at) => !onRim[at] && neighboursOf(at, size).every((near) => filled[near]),
    );
    if (isIsland && piece.length > 2) for (const at of piece) isPrint[at] = 1;
  }
  for (const gap of gaps) {
    if (gap.filter((at) => clear?.[at]).length < LEAST_CLEAR * gap.length) continue;
    const isLabel = gap.some((at) => neighboursOf(at, size).some((near) => isPrint[near]));
    const isPinhole = gap.length < SMALLEST_HOLE * largest;
    if (!isLabel && !isPinhole) for (const at of gap) cells[at] = 0;
  }

  const large = main.filter((piece) => piece.cells.length >= 5 * PART * largest);
  return {
    cells,
    size: sizeOfAll(kept),
    dropped: sizeOfAll(pieces) - sizeOfAll(kept) - DUST * area(size),
    hasStray: main.some((piece) => !isNear(piece, large, FAR)),
    touchesEdge: kept.some(({ atEdge }) => atEdge),
  };
}
