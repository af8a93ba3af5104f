import { UserError } from '../../base/errors';
import { chain, isWholeMove, translation } from '../../base/geometry/affine';
import { chainExactly } from '../../base/geometry/projecting';
import { translate, type Point, type Rect } from '../../base/geometry/rect';
import type { Matrix3 } from '../../base/geometry/matrix';
import type { Placed } from './placed';
import type { Paint } from './paint';
import type { Tiles } from './tiles';

/** Geometry is antialiased, and need not lie on whole pixels. Beyond a shape its value is 0. */
export type MaskShape =
  | { readonly kind: 'rectangle' | 'ellipse'; readonly rect: Rect }
  /** Closed. Where it crosses itself, whatever it winds around is inside. */
  | { readonly kind: 'polygon'; readonly points: readonly Point[] }
  /** The red channel of an image asset, as stored. Beyond the image the value is `outside`. */
  | {
      readonly kind: 'image';
      readonly source: string;
      readonly offset: Point;
      readonly outside?: number | undefined;
    }
  /** The red channel of stored tiles. */
  | { readonly kind: 'tiles'; readonly tiles: Tiles; readonly offset: Point };

export const COMBINE_MODES = ['add', 'subtract', 'intersect'] as const;
export type CombineMode = (typeof COMBINE_MODES)[number];

/** Each part acts on what the parts before it have made. */
export type MaskPart =
  | (MaskShape & { readonly mode: CombineMode })
  /** Greys, painted over the mask. */
  | { readonly kind: 'paint'; readonly paint: Paint; readonly offset: Point }
  /** Another mask, projected by `matrix`, in place of all that came before. */
  | { readonly kind: 'placed'; readonly mask: Mask; readonly matrix: Matrix3 }
  | { readonly kind: 'invert' }
  /** A Gaussian blur, whose sigma is half the radius. */
  | { readonly kind: 'feather'; readonly radius: number };

/** A value from 0 (hidden, not selected) to 1 for every pixel of an endless plane. Plain data. */
export interface Mask {
  readonly base: number;
  readonly parts: readonly MaskPart[];
}

export const EVERYTHING: Mask = { base: 1, parts: [] };
const NOTHING: Mask = { base: 0, parts: [] };
export const MAX_FEATHER = 1000;
export const MAX_MASK_PARTS = 1000;

export function withPart(mask: Mask, part: MaskPart): Mask {
  if (mask.parts.length >= MAX_MASK_PARTS) {
    throw new UserError(
      'too-large',
      `A selection or a mask cannot have more than ${MAX_MASK_PARTS} parts.`,
    );
  }
  return { ...mask, parts: [...mask.parts, part] };
}

export function maskOfShape(shape: MaskShape): Mask {
  return withPart(NOTHING, { ...shape, mode: 'add' });
}

export function invertMask(mask: Mask): Mask {
  const last = mask.parts.at(-1);
  if (!last) return { ...mask, base: 1 - mask.base };
  return last.kind === 'invert'
    ? { ...mask, parts: mask.parts.slice(0, -1) }
    : withPart(mask, { kind: 'invert' });
}

export function featherMask(mask: Mask, radius: number): Mask {
  return radius > 0 && mask.parts.length > 0 ? withPart(mask, { kind: 'feather', radius }) : mask;
}

/** By whole pixels. */
export function translateMask(mask: Mask, dx: number, dy: number): Mask {
  if (dx === 0 && dy === 0) return mask;
  const move = ({ x, y }: Point): Point => ({ x: x + dx, y: y + dy });
  const parts = mask.parts.map((part): MaskPart => {
    if ('matrix' in part) return { ...part, matrix: chain(part.matrix, translation(dx, dy)) };
    if ('rect' in part) return { ...part, rect: translate(part.rect, dx, dy) };
    if ('points' in part) return { ...part, points: part.points.map(move) };
    return 'offset' in part ? { ...part, offset: move(part.offset) } : part;
  });
  return { ...mask, parts };
}

/** The same area in other coordinates. It is resampled only when it is drawn, and then only once. */
export function projectMask(mask: Mask, matrix: Matrix3): Mask {
  const [first, second] = mask.parts;
  if (!first) return mask;
  if (isWholeMove(matrix)) {
    return translateMask(mask, Math.round(matrix[0][2]), Math.round(matrix[1][2]));
  }
  if (first.kind === 'placed' && !second) {
    return projectMask(first.mask, chainExactly(first.matrix, matrix));
  }
  return withPart(NOTHING, { kind: 'placed', mask, matrix: chainExactly(matrix) });
}

/** A mask that belongs to a layer, and so moves, scales and turns with it. */
export interface PlacedMask extends Placed {
  readonly shape: Mask;
}
