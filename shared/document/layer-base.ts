import type { LayerBlendMode } from '../pixels/color/blend-modes';
import type { Point } from '../base/geometry/rect';
import type { Styling } from './effects/styling';
import type { PlacedMask } from './marks/mask';
import type { Step } from './step';

export const MAX_MASK_FEATHER = 500;

export interface LayerMask extends PlacedMask {
  readonly enabled: boolean;
  /** How much it hides where it is black, from 0 to 1. */
  readonly density: number;
  /** The sigma of a blur that comes after all its parts, whatever is painted later. */
  readonly feather?: number | undefined;
  /**
   * How many of the layer's steps it comes after. Later ones work on the cut-out, so a shadow
   * follows its outline and a flip takes it along. An adjustment's mask limits all its steps.
   */
  readonly stepsBefore: number;
}

/** Scales, skews and then turns a layer about `centre`, and moves it by `shift`. */
export interface Transform {
  /** In the layer's own coordinates. */
  readonly centre: Point;
  /** A negative factor mirrors. */
  readonly scale: Point;
  /** How far a point moves right for each pixel that it is below the centre. */
  readonly skew: number;
  /** Degrees clockwise. */
  readonly angle: number;
  /** What a move has beyond the whole pixels of the layer's offset. */
  readonly shift: Point;
}

export interface LayerBase {
  readonly id: string;
  readonly name: string;
  readonly visible: boolean;
  /** A locked layer can be shown, hidden, renamed and reordered, but not changed. */
  readonly locked: boolean;
  /** Shows only where the nearest unclipped layer below it does. */
  readonly clipped: boolean;
  readonly blend: LayerBlendMode;
  readonly opacity: number;
  /**
   * Where the origin of the layer's own coordinates stands in the document, in whole pixels.
   * For a group or an adjustment, this and the transform place only its masks.
   */
  readonly offset: Point;
  /** Applied in order. */
  readonly steps: readonly Step[];
  readonly mask?: LayerMask | undefined;
  /** Applied after the steps and the mask. */
  readonly transform?: Transform | undefined;
  /** Its effects and fill opacity. An adjustment has only the fill opacity. */
  readonly styling?: Styling | undefined;
  /** An asset with the layer as a Photoshop file held it, so that what is not changed can go back. */
  readonly remnant?: string | undefined;
}
