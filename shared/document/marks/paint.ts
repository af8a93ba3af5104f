import type { Rgba } from '../../pixels/color/css-color';
import type { Matrix3 } from '../../base/geometry/matrix';
import type { Point, Rect } from '../../base/geometry/rect';
import type { Mask } from './mask';
import type { Tiles } from './tiles';

/** In the document's pixels. */
export type PathPoint = readonly [x: number, y: number, radius: number, strength: number];

/** The track of a round brush. It covers a pixel as much as its strongest pass over it does. */
export interface Path {
  readonly points: readonly PathPoint[];
  /** The part of the radius that is fully covered. */
  readonly hardness: number;
}

export const GRADIENT_SHAPES = ['linear', 'radial'] as const;

export interface GradientInk {
  readonly kind: 'gradient';
  readonly shape: (typeof GRADIENT_SHAPES)[number];
  /** In the document's coordinates. */
  readonly from: Point;
  readonly to: Point;
  readonly colors: readonly [Rgba, Rgba];
}

/** Copies the pixels that are `offset` away on the sheet. Healing matches them to their surroundings. */
export interface CopyInk {
  readonly kind: 'clone' | 'heal';
  readonly offset: Point;
}

/** Colours are in the document's profile. */
export type Ink =
  | { readonly kind: 'color'; readonly color: Rgba }
  | { readonly kind: 'erase' }
  | GradientInk
  | CopyInk;

export interface Stroke {
  readonly id: string;
  readonly ink: Ink;
  readonly opacity: number;
  /** Without one, the stroke covers all of its area. */
  readonly path?: Path | undefined;
  /** The selection, in the document's coordinates. */
  readonly limit?: Mask | undefined;
  /** The pixels of the sheet that it may change. */
  readonly area: Rect;
  /** From the sheet's coordinates to the document's, as they were when it was made. */
  readonly toDocument: Matrix3;
}

/**
 * A transparent sheet over a picture, which stays as it is. A stroke joins it as plain data, and
 * is later baked into the tiles that it touched, which gives the same pixels.
 */
export interface Paint {
  readonly color: Tiles;
  /** Its red channel says how much of the picture under the colour is rubbed out. */
  readonly erased: Tiles;
  /** Not baked yet, from the oldest. */
  readonly strokes: readonly Stroke[];
  /** Where paint has gone beyond the picture, the layer grows to hold this. */
  readonly extent?: Rect | undefined;
}

/** A stroke that copies. It stays data, and copies whatever the steps before it give. */
export interface Spot extends Stroke {
  readonly ink: CopyInk;
  readonly path: Path;
  /** From its sheet to the layer's own coordinates, before any step. */
  readonly placement: Matrix3;
  /** The picture that it was made on, on its sheet. */
  readonly ground: Rect;
  /** Where it has gone beyond that, the layer grows to hold this. */
  readonly extent?: Rect | undefined;
}

export const NO_PAINT: Paint = { color: {}, erased: {}, strokes: [] };

export function copiesPixels(ink: Ink): ink is CopyInk {
  return ink.kind === 'clone' || ink.kind === 'heal';
}
