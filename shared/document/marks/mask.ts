import { UserError } from '../../base/errors';
import { translate, type Point, type Rect } from '../../base/geometry/rect';
import { chain, isWholeMove, translation } from '../../base/geometry/affine';
import type { Matrix3, Vector3 } from '../../base/geometry/matrix';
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
  | { readonly kind: 'invert' }
  /** Quarter turns, mirrors and whole moves, which take every pixel to another. */
  | { readonly kind: 'turn'; readonly matrix: Matrix3 }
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
  const lastTurn = mask.parts.findLastIndex(({ kind }) => kind === 'turn');
  const parts = mask.parts.map((part, index): MaskPart => {
    if (index < lastTurn) return part;
    if (part.kind === 'turn') return { ...part, matrix: chain(part.matrix, translation(dx, dy)) };
    if ('rect' in part) return { ...part, rect: translate(part.rect, dx, dy) };
    if ('points' in part) return { ...part, points: part.points.map(move) };
    return 'offset' in part ? { ...part, offset: move(part.offset) } : part;
  });
  return { ...mask, parts };
}

/** For a matrix that keeps the grid of pixels. */
export function turnMask(mask: Mask, turn: Matrix3): Mask {
  const last = mask.parts.at(-1);
  if (!last) return mask;
  if (last.kind === 'turn')
    return turnMask({ ...mask, parts: mask.parts.slice(0, -1) }, chain(last.matrix, turn));
  const whole = ([x, y, z]: Vector3): Vector3 => [
    Math.round(x) + 0,
    Math.round(y) + 0,
    Math.round(z) + 0,
  ];
  const matrix: Matrix3 = [whole(turn[0]), whole(turn[1]), whole(turn[2])];
  return isWholeMove(matrix)
    ? translateMask(mask, matrix[0][2], matrix[1][2])
    : withPart(mask, { kind: 'turn', matrix });
}

/** A mask that belongs to a layer, and so moves, scales and turns with it. */
export interface PlacedMask {
  readonly shape: Mask;
  /** From the shape's coordinates to the layer's own. */
  readonly placement: Matrix3;
}
