import type { z } from 'zod';
import type { Matrix3 } from '../../../base/geometry/matrix';
import type { Point, Rect, Size } from '../../../base/geometry/rect';
import type { Engine } from '../../../engine/engine';
import type { Kernel } from '../../../engine/kernel';
import type { Input, Picture } from '../../../engine/picture';
import type { Plan } from '../../../imaging/plans/plan';
import type { Parameters, Values } from '../../../operations/declaring/parameters';
import type { Tiles } from '../tiles';

/** The picture that a part is being drawn as. */
export interface Drawing extends Size {
  /** From the mask's coordinates to this picture's pixels. It turns only for an `exact` part. */
  readonly matrix: Matrix3;
  /** About how many of these pixels one of the mask's takes. */
  readonly scale: number;
  /** What the mask is on, pixel for pixel. Its edges go on for ever. */
  guide(): Picture;
  image(source: string): Picture;
  tiles(tiles: Tiles, offset: Point): Picture;
  /** What the part's `find` gave, pixel for pixel. */
  found(part: object): Picture;
}

/** Defines `fn coverage(at: vec2i) -> f32`. */
export interface Coverage {
  readonly kernel: Kernel | readonly Kernel[];
  readonly inputs?: Readonly<Record<string, Picture | Input>>;
}

export interface Finding {
  readonly engine: Engine;
  readonly signal: AbortSignal | undefined;
  readonly guide: Plan;
  /** From the mask's coordinates to the guide's. */
  readonly matrix: Matrix3;
  /** Looks only once for the same key and guide. */
  once<Result>(key: unknown, look: () => Promise<Result>): Promise<Result>;
}

export interface PartGrip<Part> {
  readonly name: string;
  readonly at: Point;
  movedTo(point: Point): Part;
}

/** In the mask's coordinates. */
export interface PartHandles<Part> {
  readonly lines: readonly { readonly points: readonly Point[]; readonly faint?: true }[];
  readonly grips: readonly PartGrip<Part>[];
}

export interface PartKind<Part> {
  readonly title: string;
  readonly summary?: string;
  /** Its fields, apart from `kind` and `mode`. */
  readonly fields: z.ZodRawShape;
  /** How a recipe writes it. Without them, it cannot be in one. They are its fields, unless it has `fromValues`. */
  readonly parameters?: Parameters;
  /** Lengths arrive in pixels. */
  fromValues?(values: Values): Omit<Part, 'kind'>;
  /** The parameters that its panel has a control for. */
  readonly settings?: readonly string[];
  /** Whether it depends on the colours under it. */
  readsPicture?(part: Part): boolean;
  /** It is worked out on the picture's own pixels, and is never resampled. So is any that reads the picture. */
  readonly exact?: true;
  /** The same part in other coordinates. One that has this suits other pictures too. */
  carried?(part: Part, matrix: Matrix3): Part;
  handles?(part: Part): PartHandles<Part>;
}

/** A part that is added to the mask, taken from it or intersected with it. */
export interface ShapeKind<Shape> extends PartKind<Shape> {
  /** Beyond this it is 0. Undefined if it is empty. */
  bounds(shape: Shape): Rect | undefined;
  /** By whole pixels. */
  moved(shape: Shape, by: Point): Shape;
  assets?(shape: Shape): readonly string[];
  /** Looks at the whole picture before anything is drawn. */
  find?(shape: Shape, finding: Finding): Promise<Plan | undefined>;
  coverage(shape: Shape, drawing: Drawing): Coverage;
}

/** A part that changes what the parts before it have made. */
export interface RefinementKind<Refinement> extends PartKind<Refinement> {
  /** How far away it reads the mask, and so how far it can spread it. */
  reach(refinement: Refinement): number;
  /** It makes something where there was nothing, however far away. */
  readonly fillsPlane?: true;
  /** The result's red is read. */
  apply(mask: Picture, refinement: Refinement, drawing: Drawing): Picture;
}
