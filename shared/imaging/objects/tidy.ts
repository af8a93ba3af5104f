import type { Size } from '../../base/geometry/rect';
import { isOutside, isStroked } from './hints';

/** As shares of the object's largest piece. */
const SMALLEST_PIECE = 0.1;
const SMALLEST_GAP = 0.02;

/** The sets of cells that have this value and join side to side. */
function piecesOf(cells: Uint8Array, { width }: Size, value: number): number[][] {
  const seen = new Uint8Array(cells.length);
  const pieces: number[][] = [];
  cells.forEach((cell, first) => {
    if (cell !== value || seen[first]) return;
    seen[first] = 1;
    const piece = [first];
    // An array's iterator also visits what is added on the way.
    for (const at of piece) {
      const column = at % width;
      for (const next of [
        at - width,
        at + width,
        column > 0 ? at - 1 : -1,
        column < width - 1 ? at + 1 : -1,
      ]) {
        if (cells[next] !== value || seen[next]) continue;
        seen[next] = 1;
        piece.push(next);
      }
    }
    pieces.push(piece);
  });
  return pieces;
}

/** Drops specks and closes pinholes, unless a stroke is on them. Without a box, only stroked pieces stay. */
export function tidy(cells: Uint8Array, size: Size, prices: Float32Array, isBoxed: boolean): void {
  const unstroked = (value: number): number[][] =>
    piecesOf(cells, size, value).filter((piece) => !piece.some((at) => isStroked(prices[at] ?? 0)));
  const largest = piecesOf(cells, size, 1).reduce((most, { length }) => Math.max(most, length), 0);
  for (const piece of unstroked(1)) {
    if (!isBoxed || piece.length < SMALLEST_PIECE * largest) for (const at of piece) cells[at] = 0;
  }
  for (const gap of unstroked(0)) {
    const isPinhole =
      gap.length < SMALLEST_GAP * largest && gap.every((at) => !isOutside(prices[at] ?? 0));
    if (isPinhole) for (const at of gap) cells[at] = 1;
  }
}
