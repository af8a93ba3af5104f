// A pass that reads past a tile's edge needs all of the next tile, so a chain of eight would need
// eight rings of tiles, which is more than the cache holds. Here a picture is cut into blocks that
// overlap by the reach of the whole chain, and no pass needs anything from another block. What it
// reads there may be anything, but spoils only the rim, which is never used.

import code from '@shaders/raw/blocks.wgsl?raw';
import { cutAlongGrid, grow, intersect, translate } from '../../base/geometry/rect';
import type { Rect, Size } from '../../base/geometry/rect';
import type { Kernel } from '../../engine/kernel';
import type { Input, Picture } from '../../engine/picture';

/** A whole number of the usual tiles. */
const BLOCK = { width: 256, height: 128 };

export interface Blocks {
  /** Of all the blocks side by side. */
  readonly size: Size;
  /** Gives a kernel `into_blocks(at)` and `out_of_blocks(at)`. */
  readonly kernel: Kernel;
  into(rect: Rect): Rect[];
  /** The result overhangs the picture by the rim. */
  outOf(rect: Rect): Rect[];
}

export function blocksOf({ width, height }: Size, rim: number): Blocks {
  const kept = { width: BLOCK.width - 2 * rim, height: BLOCK.height - 2 * rim };
  const moved = (rect: Rect, cell: Size, by: number): Rect[] =>
    cutAlongGrid(rect, cell).map((piece) =>
      translate(
        piece,
        (2 * Math.floor(piece.x / cell.width) + 1) * by,
        (2 * Math.floor(piece.y / cell.height) + 1) * by,
      ),
    );
  return {
    size: {
      width: width + 2 * rim * Math.ceil(width / kept.width),
      height: height + 2 * rim * Math.ceil(height / kept.height),
    },
    kernel: { code, constants: { BLOCK_WIDTH: BLOCK.width, BLOCK_HEIGHT: BLOCK.height, RIM: rim } },
    into: (rect) => moved(rect, kept, rim),
    outOf: (rect) => moved(rect, BLOCK, -rim),
  };
}

/** An input in blocks, which is read up to so many pixels away. */
export function around(picture: Picture, across: number, down: number, taps: number): Input {
  const needs = (rect: Rect): Rect[] =>
    cutAlongGrid(rect, BLOCK).flatMap((piece) => {
      const [x, y] = [piece.x - (piece.x % BLOCK.width), piece.y - (piece.y % BLOCK.height)];
      return intersect(grow(piece, across, down), { x, y, ...BLOCK }) ?? [];
    });
  return { picture, taps, needs };
}
