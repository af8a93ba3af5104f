import code from '@shaders/passes/pick.wgsl?raw';
import { pass, type Picture } from '../../engine/picture';
import { fromEdges, type Point, type Rect, type Size } from '../../base/geometry/rect';

function positions(length: number, factor: number, side: number): Int32Array {
  return Int32Array.from({ length }, (_, index) =>
    Math.min(Math.floor((index + 0.5) * factor + 1e-9), side - 1),
  );
}

/** Copies the input pixel under the centre of each output pixel, `factor` input pixels apart. */
export function pick(source: Picture, size: Size, factor: Point): Picture {
  const columns = positions(size.width, factor.x, source.width);
  const rows = positions(size.height, factor.y, source.height);
  const needs = ({ x, y, width, height }: Rect): Rect[] => [
    fromEdges(
      columns[x] ?? 0,
      rows[y] ?? 0,
      (columns[x + width - 1] ?? 0) + 1,
      (rows[y + height - 1] ?? 0) + 1,
    ),
  ];
  return pass({
    kernel: { code, tables: { columns, rows } },
    inputs: { source: { picture: source, needs } },
    size,
    result: 'moved',
    onlyMoves: true,
  });
}
