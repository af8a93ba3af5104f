import type { Size } from '../../base/geometry/rect';

/** The cells beside, above and below one, where the grid has them. */
export function neighboursOf(at: number, { width, height }: Size): number[] {
  const neighbours: number[] = [];
  if (at >= width) neighbours.push(at - width);
  if (at < width * (height - 1)) neighbours.push(at + width);
  if (at % width > 0) neighbours.push(at - 1);
  if (at % width < width - 1) neighbours.push(at + 1);
  return neighbours;
}

/** The sets of cells that have this value and join side to side. */
export function piecesOf(cells: Uint8Array, size: Size, value: number): number[][] {
  const seen = new Uint8Array(cells.length);
  const pieces: number[][] = [];
  cells.forEach((cell, first) => {
    if (cell !== value || seen[first]) return;
    seen[first] = 1;
    const piece = [first];
    // An array's iterator also visits what is added on the way.
    for (const at of piece) {
      for (const next of neighboursOf(at, size)) {
        if (cells[next] !== value || seen[next]) continue;
        seen[next] = 1;
        piece.push(next);
      }
    }
    pieces.push(piece);
  });
  return pieces;
}
