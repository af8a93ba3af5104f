import { clampToEdges, fromEdges, grow, type Rect, type Size } from '../base/geometry/rect';
import { sizeAtLevel } from '../imaging/passes/reduce';

/** The presenter's filter reads this far beyond what is visible. */
const FILTER_MARGIN = 2;

/** The pixels of a pyramid level that show `visible`, out to a multiple of `alignment`. */
export function rectAtLevel(visible: Rect, picture: Size, level: number, alignment = 1): Rect {
  const { x, y, width, height } = grow(visible, FILTER_MARGIN * 2 ** level);
  const cell = alignment * 2 ** level;
  const down = (edge: number): number => Math.floor(edge / cell) * alignment;
  const up = (edge: number): number => Math.ceil(edge / cell) * alignment;
  return clampToEdges(
    fromEdges(down(x), down(y), up(x + width), up(y + height)),
    sizeAtLevel(picture, level),
  );
}

/** A rectangle of one pyramid level, in a texture that can be drawn at any moment. */
export interface Patch {
  /** The whole picture, at full size. */
  readonly picture: Size;
  readonly level: number;
  readonly rect: Rect;
  readonly opaque: boolean;
  readonly texture: GPUTexture;
}
