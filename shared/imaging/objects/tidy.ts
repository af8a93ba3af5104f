import type { Size } from '../../base/geometry/rect';
import { piecesOf } from '../regions/pieces';
import { isOutside, isStroked } from './hints';

/** As shares of the object's largest piece. */
const SMALLEST_PIECE = 0.1;
const SMALLEST_GAP = 0.02;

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
