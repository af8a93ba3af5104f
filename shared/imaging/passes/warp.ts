import code from '@shaders/geometry/warp.wgsl?raw';
import { transform, type Matrix3 } from '../../base/geometry/matrix';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import { cornersOf, project } from '../../base/geometry/projection';
import { clamp, cutAlongGrid, enclose, grow, intersect, rectOf } from '../../base/geometry/rect';
import type { Rect, Size } from '../../base/geometry/rect';
import { MAX_SIDE } from '../../pixels/pixels';
import { fromLight, toLight } from './light';

export const WARP_FILTERS = ['cubic', 'linear', 'nearest'] as const;
/** In the order that the shader numbers them. */
export const EDGE_MODES = ['transparent', 'clamp', 'wrap', 'mirror'] as const;

interface Warp {
  /** From a position in the output to one in the source. */
  readonly matrix: Matrix3;
  readonly size: Size;
  readonly filter: (typeof WARP_FILTERS)[number];
  readonly edge: (typeof EDGE_MODES)[number];
}

const TAPS = { cubic: 4, linear: 2, nearest: 1 };
const SMALLEST_CELL_SHIFT = 4;
const MAX_CELLS = 4096;
const ANCHOR_VALUES = 5;
/** A long band, turned, would otherwise ask for all of a square. */
const PIECE = { width: 256, height: 256 };

function pixelNear(position: number, depth: number): number {
  return depth > 0 ? clamp(Math.floor(position / depth), -MAX_SIDE, 2 * MAX_SIDE) : 0;
}

/** For each cell: a pixel of the source near its first sample, what is left over, and its depth. */
function anchorKernel({ matrix, size }: Warp): Kernel {
  const cells = (side: number, shift: number): number => Math.ceil(side / 2 ** shift);
  let shift = SMALLEST_CELL_SHIFT;
  while (cells(size.width, shift) * cells(size.height, shift) > MAX_CELLS) shift++;
  const corners = cutAlongGrid(rectOf(size), { width: 2 ** shift, height: 2 ** shift });
  const anchors = new Float32Array(corners.length * ANCHOR_VALUES);
  corners.forEach((cell, index) => {
    const [across, down, depth] = transform(matrix, [cell.x + 0.5, cell.y + 0.5, 1]);
    const [x, y] = [pixelNear(across, depth), pixelNear(down, depth)];
    const anchor = [x, y, across - (x + 0.5) * depth, down - (y + 0.5) * depth, depth];
    anchors.set(anchor, index * ANCHOR_VALUES);
  });
  const [[xx, xy], [yx, yy], [dx, dy]] = matrix;
  return {
    code,
    params: {
      // The shader counts from the centre of a pixel.
      across: [xx - dx / 2, xy - dy / 2],
      down: [yx - dx / 2, yy - dy / 2],
      depth: [dx, dy],
      cell_shift: ints(shift),
      cells_across: ints(cells(size.width, shift)),
    },
    tables: { anchors },
  };
}

/** The stretches of a side that a stretch of the repeated picture shows, as start and length. */
function repeatedSpans(
  start: number,
  length: number,
  side: number,
  mirror: boolean,
): [number, number][] {
  if (length >= side) return [[0, side]];
  return cutAlongGrid({ x: start, y: 0, width: length, height: 1 }, { width: side, height: 1 }).map(
    ({ x, width }) => {
      const repeat = Math.floor(x / side);
      const within = x - repeat * side;
      return [mirror && repeat % 2 !== 0 ? side - within - width : within, width];
    },
  );
}

function regionsRead(piece: Rect, source: Size, { matrix, edge, filter }: Warp): Rect[] {
  const corners = cornersOf(piece).flatMap((corner) => project(matrix, corner) ?? []);
  if (corners.length < 4) return corners.length === 0 ? [] : [rectOf(source)];
  const points = corners.map(({ x, y }) => ({
    x: Math.floor(x),
    y: Math.floor(y),
    width: 1,
    height: 1,
  }));
  const read = grow(enclose(points), Math.ceil(TAPS[filter] / 2));
  if (edge === 'clamp') return [read];
  if (edge === 'transparent') return [intersect(read, rectOf(source)) ?? []].flat();
  const rows = repeatedSpans(read.y, read.height, source.height, edge === 'mirror');
  return repeatedSpans(read.x, read.width, source.width, edge === 'mirror').flatMap(([x, width]) =>
    rows.map(([y, height]) => ({ x, y, width, height })),
  );
}

/** Resamples through a projection, in linear light. The nearest filter only moves values. */
export function warp(source: Picture, definition: Warp): Picture {
  const { size, filter, edge } = definition;
  const moves = filter === 'nearest';
  const needs = (rect: Rect): Rect[] =>
    cutAlongGrid(rect, PIECE).flatMap((piece) => regionsRead(piece, source, definition));
  const warped = pass({
    kernel: {
      ...anchorKernel(definition),
      constants: { TAPS: TAPS[filter], EDGE: EDGE_MODES.indexOf(edge) },
    },
    inputs: {
      source: { picture: moves ? source : toLight(source), needs, taps: TAPS[filter] ** 2 },
    },
    size,
    result: moves ? 'moved' : 'intermediate',
    onlyMoves: moves,
    opaque: source.opaque && edge !== 'transparent',
  });
  return moves ? warped : fromLight(warped);
}
