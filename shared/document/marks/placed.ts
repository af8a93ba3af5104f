import { z } from 'zod';
import type { Matrix3 } from '../../base/geometry/matrix';
import type { Rect } from '../../base/geometry/rect';
import type { Edit } from '../../operations/declaring/operation';
import { editSchema, matrixSchema, rectSchema } from '../value-schemas';

/** What a step did to the picture's shape: an operation, perhaps in an area only, or paint beyond its edge. */
export type Shaping = (Edit & { readonly limited?: true | undefined }) | { readonly extent: Rect };

/** Something that was drawn on a layer's picture, and goes wherever the layer's steps take that. */
export interface Placed {
  /** From its coordinates to the layer's own, before any step. */
  readonly placement: Matrix3;
  /**
   * For a mark that was placed without knowing the picture's size: `placement` leads to the result of
   * these steps instead. The planner works out where that is.
   */
  readonly drawnUnder?: readonly Shaping[] | undefined;
}

const shaping = z.union([
  z.strictObject({ ...editSchema.shape, limited: z.literal(true).optional() }),
  z.strictObject({ extent: rectSchema }),
]);

export const placedSchema = z.strictObject({
  placement: matrixSchema,
  drawnUnder: z.array(shaping).max(1000).optional(),
});
