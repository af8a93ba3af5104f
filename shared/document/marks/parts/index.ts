import type { PartKind, RefinementKind, ShapeKind } from './declaration';
import { linear, radial, type LinearShape, type RadialShape } from './gradients';
import { object, type ObjectShape } from './object';
import { ellipse, polygon, rectangle, type BoxShape, type PolygonShape } from './outlines';
import { path, type PathShape } from './path';
import { color, luminance, type ColorShape, type LuminanceShape } from './ranges';
import {
  feather,
  grow,
  invert,
  refine,
  shrink,
  type EdgeChange,
  type Inversion,
} from './refinements';
import { image, tiles, type ImageShape, type TilesShape } from './stored';

/** Geometry is antialiased, and need not lie on whole pixels. */
export type MaskShape =
  | BoxShape
  | PolygonShape
  | PathShape
  | ImageShape
  | TilesShape
  | LinearShape
  | RadialShape
  | LuminanceShape
  | ColorShape
  | ObjectShape;

export type Refinement = Inversion | EdgeChange;

export const SHAPES = {
  linear,
  radial,
  luminance,
  color,
  object,
  rectangle,
  ellipse,
  polygon,
  path,
  image,
  tiles,
};
export const REFINEMENTS = { invert, feather, grow, shrink, refine };

export type PartName = (MaskShape | Refinement)['kind'];

export function isShape<Part extends { kind: string }>(part: Part): part is Part & MaskShape {
  return Object.hasOwn(SHAPES, part.kind);
}

export function isRefinement<Part extends { kind: string }>(part: Part): part is Part & Refinement {
  return Object.hasOwn(REFINEMENTS, part.kind);
}

export function shapeKindOf({ kind }: MaskShape): ShapeKind<MaskShape> {
  return SHAPES[kind];
}

export function refinementKindOf({ kind }: Refinement): RefinementKind<Refinement> {
  return REFINEMENTS[kind];
}

export type DeclaredPart = MaskShape | Refinement;
export const PART_KINDS: Readonly<Record<PartName, PartKind<DeclaredPart>>> = {
  ...SHAPES,
  ...REFINEMENTS,
};
