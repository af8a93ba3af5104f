import type { Point } from '../../base/geometry/rect';

export const [MIN_PATTERN_SCALE, MAX_PATTERN_SCALE] = [0.01, 10];

/** How a picture is repeated. */
export interface Tiling {
  readonly scale: number;
  /** Degrees anticlockwise. */
  readonly angle: number;
  /** Where the top left of one copy stands. */
  readonly offset: Point;
}

/** Its offset counts from that of its layer. */
export interface Pattern extends Tiling {
  /** An asset. */
  readonly source: string;
  readonly name: string;
}
