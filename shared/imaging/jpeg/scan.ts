import type { Point, Size } from '../../base/geometry/rect';

/** As a file has it: how many codes there are of each length from 1 to 16, and their symbols. */
export interface HuffmanTable {
  readonly counts: readonly number[];
  readonly symbols: readonly number[];
}

export interface JpegChannel {
  /** What each coefficient was divided by, in the order of the file. */
  readonly steps: readonly number[];
  /** For each block's mean, and for its other coefficients. */
  readonly tables: readonly [HuffmanTable, HuffmanTable];
}

/** How stored pixels become upright: reversed along their axes, then with those swapped. */
export interface Turning {
  readonly reverseX: boolean;
  readonly reverseY: boolean;
  readonly sideways: boolean;
}

/** All of a baseline JPEG but its compressed data. The size is as stored. */
export interface JpegLayout extends Size {
  /** Grey, or luma and two of chroma. */
  readonly channels: readonly JpegChannel[];
  /** The blocks of luma across and down a unit, 1 or 2. Chroma has one block to a unit. */
  readonly sampling: Point;
  /** The units between restarts, or 0. */
  readonly interval: number;
  readonly turning: Turning;
}

/** Plain data, so it can cross between processes. */
export interface JpegScan extends JpegLayout {
  /** The compressed data with no stuffing and no markers, filled up to whole words. */
  readonly data: Uint8Array;
  /** The byte at which each restart interval ends. */
  readonly intervalEnds: readonly number[];
}

export const BLOCK_SIDE = 8;
export const BLOCK_VALUES = 64;

/** For each coefficient in the order of the file, its place in the block's rows. */
export const ZIGZAG: readonly number[] = Array.from({ length: BLOCK_VALUES }, (_, at) => at).sort(
  (a, b) => {
    const diagonal = (at: number): number => (at >> 3) + (at & 7);
    return diagonal(a) - diagonal(b) || (diagonal(a) % 2 === 1 ? a - b : b - a);
  },
);

export interface Units {
  readonly across: number;
  readonly count: number;
  readonly blocksInEach: number;
}

export function unitsOf({ width, height }: Size, sampling: Point, channels: number): Units {
  const across = Math.ceil(width / BLOCK_SIDE / sampling.x);
  const count = across * Math.ceil(height / BLOCK_SIDE / sampling.y);
  return { across, count, blocksInEach: sampling.x * sampling.y + channels - 1 };
}
