import { chain, isAffine } from '@shared/base/geometry/affine';
import { determinantOf, type Matrix3 } from '@shared/base/geometry/matrix';
import type { Rect } from '@shared/base/geometry/rect';
import type { LayerMask } from '@shared/document/layer-base';
import { invertMask, listedParts, maskOfShape, projectMask } from '@shared/document/marks/mask';
import type { Mask, MaskPart } from '@shared/document/marks/mask';
import { isShape } from '@shared/document/marks/parts';
import { projectPath, type BezierPath } from '@shared/imaging/shapes/path';
import { fitsFile } from './live-shape';

/** A path that limits a layer. With `rest`, the layer shows where both let it. */
export interface PathMask {
  /** In the document's coordinates. */
  readonly path: BezierPath;
  readonly inverted: boolean;
  readonly density: number;
  readonly feather: number;
  /** The path as a sharp mask, in the coordinates of the mask that it came from. */
  readonly alone: Mask;
  /** The other parts, in those coordinates too. */
  readonly rest?: Mask | undefined;
}

type PathPart = Extract<MaskPart, { kind: 'path' }>;
type Split = Pick<PathMask, 'inverted' | 'density' | 'feather' | 'rest'> & {
  readonly part: PathPart;
};

export function hasPath(mask: Mask | undefined): boolean {
  return mask !== undefined && listedParts(mask).some(({ part }) => part.kind === 'path');
}

/** A path that begins the mask and is only inverted, feathered and narrowed, or else one that ends it. */
function splitOff({ base, parts }: Mask): Split | undefined {
  const [first, ...later] = parts;
  const last = parts.at(-1);
  if (first?.kind === 'path' && (first.mode === 'add' ? base < 1 : base === 1)) {
    const flipped = later[0]?.kind === 'invert' && (first.mode !== 'add' || base === 0);
    const [next, ...after] = later.slice(Number(flipped));
    const others = next?.kind === 'feather' ? after : later.slice(Number(flipped));
    if (others.every((part) => isShape(part) && part.mode !== 'add')) {
      return {
        part: first,
        inverted: flipped !== (first.mode === 'subtract'),
        density: first.mode === 'add' ? 1 - base : 1,
        feather: next?.kind === 'feather' ? next.radius / 2 : 0,
        rest: others.length > 0 ? { base: 1, parts: others } : undefined,
      };
    }
  }
  if (last?.kind !== 'path' || last.mode === 'add') return undefined;
  const rest = { base, parts: parts.slice(0, -1) };
  return { part: last, inverted: last.mode === 'subtract', density: 1, feather: 0, rest };
}

/** The part of a mask that Photoshop can hold as a vector mask. `toDocument` places the mask. */
export function livePathMask(
  mask: LayerMask,
  toDocument: Matrix3,
  canvas: Rect,
): PathMask | undefined {
  const [first, second] = mask.shape.parts;
  if (first?.kind === 'placed' && !second) {
    const { feather = 0 } = mask;
    const inner = {
      ...mask,
      shape: first.mask,
      feather: feather / Math.sqrt(Math.abs(determinantOf(first.matrix))),
    };
    const live = livePathMask(inner, chain(first.matrix, toDocument), canvas);
    const placed = (own: Mask): Mask => projectMask(own, first.matrix);
    return live && { ...live, alone: placed(live.alone), rest: live.rest && placed(live.rest) };
  }
  const split = splitOff(mask.shape);
  if (!split || !isAffine(toDocument)) return undefined;
  const { part, inverted, rest } = split;
  // The layer's own density and feather act on the two together, which no file can say.
  if (rest && (mask.density < 1 || mask.feather)) return undefined;
  const path = projectPath(part.path, toDocument);
  if (!fitsFile(path, canvas)) return undefined;
  const feather =
    Math.hypot(split.feather, mask.feather ?? 0) * Math.sqrt(Math.abs(determinantOf(toDocument)));
  const drawn = maskOfShape(part);
  const alone = inverted ? invertMask(drawn) : drawn;
  return { path, inverted, density: split.density * mask.density, feather, alone, rest };
}
