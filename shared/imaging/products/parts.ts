import { area, enclose, fromEdges, grow, intersect } from '../../base/geometry/rect';
import type { Rect, Size } from '../../base/geometry/rect';
import { neighboursOf, piecesOf } from '../regions/pieces';
import { rimOf } from './grid';

/** As shares of the largest part: one that stays wherever it is, and one that stays if it is near. */
const PART = 0.02;
const SMALL_PART = 0.002;
/** As a share of the longer side of the parts together. */
const NEAR = 0.06;
/** Dust is this share of the picture at most, however small the product. */
const DUST = 4e-4;
/** A piece at the picture's edge that is less than this share of the largest is a stand or a wall. */
const INTRUDER = 0.25;
const SMALLEST_HOLE = 0.003;

export interface Parts {
  /** 1 for the product. */
  readonly cells: Uint8Array;
  /** How many cells it has. */
  readonly size: number;
  /** How many cells were dropped as specks or intruders. */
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

function isNear({ box }: Piece, others: readonly Piece[]): boolean {
  const all = enclose(others.map((other) => other.box));
  return intersect(box, grow(all, NEAR * Math.max(all.width, all.height))) !== undefined;
}

function sizeOfAll(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { cells }) => sum + cells.length, 0);
}

/**
 * Drops specks, and decides which gaps within the product are holes. `found` is 1 for all that is
 * not backdrop. A gap with something printed in it is a label, whatever its colour.
 */
export function partsOf(found: Uint8Array, size: Size, opensHoles: boolean): Parts {
  const onRim = new Uint8Array(found.length);
  for (const at of rimOf(size)) onRim[at] = 1;
  const reachesRim = (cells: readonly number[]): boolean => cells.some((at) => onRim[at]);
  const gaps = piecesOf(found, size, 0).filter((gap) => !reachesRim(gap));
  const filled = found.slice();
  for (const gap of gaps) for (const at of gap) filled[at] = 1;

  const pieces = piecesOf(filled, size, 1)
    .map((cells): Piece => ({ cells, box: boxOf(cells, size), atEdge: reachesRim(cells) }))
    .sort((a, b) => b.cells.length - a.cells.length);
  const largest = pieces[0]?.cells.length ?? 0;
  const eligible = pieces.filter(({ cells, atEdge }) => !atEdge || cells.length >= INTRUDER * largest);
  const least = Math.max(PART * largest, Math.min(DUST * area(size), largest / 4));
  const main = eligible.filter(({ cells }) => cells.length >= least);
  const kept = eligible.filter(
    (piece) =>
      piece.cells.length >= least ||
      (piece.cells.length >= SMALL_PART * largest && isNear(piece, main)),
  );
  const cells = new Uint8Array(found.length);
  for (const piece of kept) for (const at of piece.cells) cells[at] = 1;

  const isPrint = new Uint8Array(found.length);
  for (const piece of piecesOf(found, size, 1)) {
    const isIsland = piece.every((at) => !onRim[at] && neighboursOf(at, size).every((near) => filled[near]));
    if (isIsland && piece.length > 2) for (const at of piece) isPrint[at] = 1;
  }
  for (const gap of opensHoles ? gaps : []) {
    const isLabel = gap.some((at) => neighboursOf(at, size).some((near) => isPrint[near]));
    const isPinhole = gap.length < SMALLEST_HOLE * largest;
    if (!isLabel && !isPinhole) for (const at of gap) cells[at] = 0;
  }

  const large = main.filter((piece) => piece.cells.length >= 5 * PART * largest);
  return {
    cells,
    size: sizeOfAll(kept),
    dropped: sizeOfAll(pieces) - sizeOfAll(kept),
    hasStray: main.some((piece) => !isNear(piece, large)),
    touchesEdge: kept.some(({ atEdge }) => atEdge),
  };
}
