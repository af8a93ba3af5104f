import code from '@shaders/draw/area.wgsl?raw';
import type { Matrix3 } from '../../base/geometry/matrix';
import { landing } from '../../base/geometry/projecting';
import { area, clamp, type Point, type Size } from '../../base/geometry/rect';
import { remembered } from '../../base/remembered';
import { ints, type Kernel } from '../../engine/kernel';
import type { Area } from './areas';

/** The tables go with every dispatch, so the cells of a large picture are larger. */
const MOST_CELLS = 2 ** 16;
const LEAST_SHIFT = 3;

/** For a row of cells, by column: x and y of the start and of the end of each piece of an edge. */
type Band = (number[] | undefined)[];

/** Calls `visit` with the cell, and the two ends, of each piece of a line from `u0, v0` to `u1, v1`. */
function cutAtCells(
  [u0, v0, u1, v1]: readonly [number, number, number, number],
  side: number,
  count: number,
  visit: (cell: number, ends: [number, number, number, number]) => void,
): void {
  const last = clamp(Math.floor(u1 / side), -1, count);
  let [cell, u, v] = [clamp(Math.floor(u0 / side), -1, count), u0, v0];
  const step = Math.sign(last - cell);
  for (let left = Math.abs(last - cell); left > 0; left--) {
    const nextU = (cell + Math.max(step, 0)) * side;
    const nextV = v0 + ((v1 - v0) * (nextU - u0)) / (u1 - u0);
    visit(cell, [u, v, nextU, nextV]);
    [cell, u, v] = [cell + step, nextU, nextV];
  }
  visit(last, [u, v, u1, v1]);
}

/** Column 0 of each band has all that lies left of the picture. */
function sortEdges(rings: readonly Point[][], side: number, columns: number, rows: number): Band[] {
  const bands = Array.from({ length: rows }, (): Band => []);
  for (const ring of rings) {
    ring.forEach((to, index) => {
      const from = ring.at(index - 1) ?? to;
      cutAtCells([from.y, from.x, to.y, to.x], side, rows, (row, [y0, x0, y1, x1]) => {
        const [band, top] = [bands[row], row * side];
        if (!band || y0 === y1) return;
        cutAtCells([x0, y0 - top, x1, y1 - top], side, columns, (column, ends) => {
          if (column < columns) (band[column + 1] ??= []).push(...ends);
        });
      });
    });
  }
  return bands;
}

function tablesOf(
  bands: readonly Band[],
  side: number,
  columns: number,
): Kernel['tables'] & object {
  const cells = new Int32Array(bands.length * columns);
  const edges: number[] = [];
  bands.forEach((band, row) => {
    // The edges to the left matter only by how the winding changes at each height. Where one
    // ends the next begins, so all cancel but those that come into the cell.
    const steps = new Map<number, number>();
    const step = (y: number, by: number): void => {
      const sum = (steps.get(y) ?? 0) + by;
      if (sum === 0 || y >= side) steps.delete(y);
      else steps.set(y, sum);
    };
    let record = 0;
    for (let column = 0; column < columns; column++) {
      const [passed = [], own = [], left] = [band[column], band[column + 1], column * side];
      for (let at = 0; at < passed.length; at += 4) {
        step(passed[at + 1] ?? 0, 1);
        step(passed[at + 3] ?? 0, -1);
      }
      if (column === 0 || passed.length + own.length > 0) {
        record = edges.length;
        edges.push(0, steps.get(0) ?? 0);
        for (const [y, by] of steps) {
          for (let count = y === 0 ? 0 : Math.abs(by); count > 0; count--)
            edges.push(0, by > 0 ? y : side, by > 0 ? side : y, 0);
        }
        for (let at = 0; at < own.length; at += 4) {
          const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = own.slice(at, at + 4);
          if (Math.abs(y1 - y0) > 1e-9) edges.push(x0 - left, y0, y1, (x1 - x0) / (y1 - y0));
        }
        edges[record] = edges.length - record;
      }
      cells[row * columns + column] = record;
    }
  });
  return { cells, edges: Float32Array.from(edges) };
}

/**
 * Defines `fn coverage(at: vec2i) -> f32`: the exact share of a pixel that the area covers. `matrix`
 * leads to the pixels. The edges are sorted into square cells, and a pixel visits only those of its own.
 */
export function areaKernel({ rings, inverted }: Area, matrix: Matrix3, size: Size): Kernel {
  return remembered(rings, JSON.stringify([matrix, size.width, size.height, inverted]), () => {
    const shift = Math.max(LEAST_SHIFT, Math.ceil(Math.log2(area(size) / MOST_CELLS) / 2));
    const side = 2 ** shift;
    const [columns, rows] = [Math.ceil(size.width / side), Math.ceil(size.height / side)];
    const placed = rings.map((ring) => ring.map((point) => landing(matrix, point)));
    return {
      code,
      params: { cell_shift: ints(shift), cell_columns: ints(columns), inverted: Number(inverted) },
      tables: tablesOf(sortEdges(placed, side, columns, rows), side, columns),
    };
  });
}
