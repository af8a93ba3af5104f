import { UserError } from '../../base/errors';
import { chain, IDENTITY, isWholeMove, translation } from '../../base/geometry/affine';
import { chainExactly } from '../../base/geometry/projecting';
import type { Point } from '../../base/geometry/rect';
import type { Matrix3 } from '../../base/geometry/matrix';
import type { Placed } from './placed';
import type { Paint } from './paint';
import { isRefinement, isShape, PART_KINDS, shapeKindOf } from './parts';
import type { MaskShape, Refinement } from './parts';

export const COMBINE_MODES = ['add', 'subtract', 'intersect'] as const;
export type CombineMode = (typeof COMBINE_MODES)[number];

/** Each part acts on what the parts before it have made. */
export type MaskPart =
  | (MaskShape & { readonly mode: CombineMode })
  /** Greys, painted over the mask. */
  | { readonly kind: 'paint'; readonly paint: Paint; readonly offset: Point }
  /** Another mask, projected by `matrix`, in place of all that came before. */
  | { readonly kind: 'placed'; readonly mask: Mask; readonly matrix: Matrix3 }
  | Refinement;

/** A value from 0 (hidden, not selected) to 1 for every pixel of an endless plane. Plain data. */
export interface Mask {
  readonly base: number;
  readonly parts: readonly MaskPart[];
}

export const EVERYTHING: Mask = { base: 1, parts: [] };
const NOTHING: Mask = { base: 0, parts: [] };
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
  const parts = mask.parts.map((part): MaskPart => {
    if (isShape(part)) return { ...part, ...shapeKindOf(part).moved(part, { x: dx, y: dy }) };
    if (isRefinement(part)) return part;
    return part.kind === 'placed'
      ? { ...part, matrix: chain(part.matrix, translation(dx, dy)) }
      : { ...part, offset: { x: part.offset.x + dx, y: part.offset.y + dy } };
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

/** A part, with those in the masks that are placed in a mask. */
export interface ListedPart {
  readonly part: Exclude<MaskPart, { kind: 'placed' }>;
  /** From its coordinates to those of the whole mask. */
  readonly matrix: Matrix3;
}

/** The parts that show, in the order in which they act. */
export function listedParts({ parts }: Mask, matrix: Matrix3 = IDENTITY): ListedPart[] {
  let listed: ListedPart[] = [];
  for (const part of parts) {
    if (part.kind === 'placed') listed = listedParts(part.mask, chain(part.matrix, matrix));
    else listed.push({ part, matrix });
  }
  return listed;
}

/** Replaces the part at a place of `listedParts`, or with undefined removes it. */
export function withListedPart(mask: Mask, index: number, part: MaskPart | undefined): Mask {
  const start = mask.parts.findLastIndex(({ kind }) => kind === 'placed');
  const placed = mask.parts[start];
  const inner = placed?.kind === 'placed' ? listedParts(placed.mask).length : 0;
  if (placed?.kind === 'placed' && index < inner) {
    const changed = { ...placed, mask: withListedPart(placed.mask, index, part) };
    return { ...mask, parts: mask.parts.with(start, changed) };
  }
  return {
    ...mask,
    parts: mask.parts.toSpliced(start + 1 + index - inner, 1, ...(part ? [part] : [])),
  };
}

/** Whether it depends on the colours under it. A selection never does. */
export function readsPicture(mask: Mask): boolean {
  return listedParts(mask).some(
    ({ part }) => part.kind !== 'paint' && PART_KINDS[part.kind].readsPicture?.(part),
  );
}

/** Whether it is made of gradients and ranges, with nothing that was drawn around something. */
export function isPortable(mask: Mask): boolean {
  return listedParts(mask).every(
    ({ part }) => part.kind !== 'paint' && PART_KINDS[part.kind].carried,
  );
}

/** A mask that belongs to a layer, and so moves, scales and turns with it. */
export interface PlacedMask extends Placed {
  readonly shape: Mask;
}
