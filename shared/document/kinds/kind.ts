import type { z } from 'zod';
import type { Matrix3 } from '../../base/geometry/matrix';
import type { Point, Rect } from '../../base/geometry/rect';
import type { Fonts } from '../../imaging/lettering/lettering';
import type { Encoding, Plan } from '../../imaging/plans/plan';
import type { Placement } from '../../imaging/shapes/plan-figure';
import type { LayerBase } from '../layer-base';

export interface ContentContext {
  /** The document's. A plan in another space is converted to it. */
  readonly encoding: Encoding;
  readonly fonts: Fonts;
  /** In the layer's own coordinates, for a kind that covers it. Absent if the layer sets its own size. */
  readonly canvas?: Rect | undefined;
  /** Plans one of the layer's assets. */
  picture(reference: string): Promise<Plan>;
}

/** How the box around a layer behaves. Each is false unless the kind says so. */
export interface Handles {
  /** It has no handles on its sides. */
  readonly cornersOnly?: boolean;
  /** Its corners keep its proportions only with Shift. */
  readonly stretchesFreely?: boolean;
  /** Its own edge shows the box, and an outline would hide that. */
  readonly ownOutline?: boolean;
}

/** Everything about one kind of layer that has pixels of its own. Positions are in its own coordinates. */
export interface ContentKind<Content extends LayerBase> {
  /** A schema for each field that the kind adds, `kind` among them. */
  readonly fields: {
    readonly [Name in Exclude<keyof Content, keyof LayerBase>]: z.ZodType<Content[Name]>;
  };
  /**
   * What users call it, if it is drawn from settings that stay editable. A click then picks it,
   * and a file that keeps only its pixels counts as a loss.
   */
  readonly drawnAs?: string;
  /** The references of the files that it needs. */
  assets(layer: Content): string[];
  /** Its pixels before its steps. */
  plan(layer: Content, context: ContentContext): Plan | Promise<Plan>;
  /** Its pixels in the document, if it has a truer way there than to resample those of `plan`. */
  placed?(layer: Content, context: ContentContext, toDocument: Matrix3): Promise<Plan | undefined>;
  /** Draws it through a transform, so that it stays sharp. Without an answer, its pixels are resampled. */
  redrawn?(layer: Content, encoding: Encoding): ((placement: Placement) => Plan) | undefined;
  /** Itself with the outline that its effects follow, if that is not the outline of its pixels. */
  silhouette?(layer: Content): Content | undefined;
  /** Only the part of it that lies over its overlays, and over the layers that are clipped to it. */
  rim?(layer: Content): Content | undefined;
  /** The box that it is handled by. By default, its pixels after its steps. */
  bounds?(layer: Content): Rect;
  /** What snaps to other layers. By default, its box. */
  outline?(layer: Content): Rect;
  /** Whether a click within `reach` of the point hits it. By default, anywhere in its box. */
  touches?(layer: Content, at: Point, reach: number): boolean;
  /** Itself drawn anew, scaled about its origin. Without an answer, its pixels are resampled. */
  resized?(layer: Content, factor: Point): Content | undefined;
  /** With the lengths that `resized` leaves alone scaled too, such as the width of a stroke. */
  withScaledLines?(layer: Content, factor: number): Content;
  handles?(layer: Content): Handles;
}
