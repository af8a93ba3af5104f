import { z } from 'zod';
import { IDENTITY, transformedBounds } from '../../base/geometry/affine';
import { isConvex, squareToQuad, type Quad } from '../../base/geometry/projection';
import { enclose, wholePoint, type Point, type Rect } from '../../base/geometry/rect';
import { concealed, type Cover } from '../../imaging/annotations/conceal';
import { solidPlan } from '../../imaging/plans/placing';
import { checkSize } from '../../imaging/plans/plan';
import { parseCssColor } from '../../pixels/color/css-color';
import type { LayerBase } from '../layer-base';
import { positionSchema } from '../marks/coordinates';
import { cssColorSchema } from '../value-schemas';
import type { ContentKind } from './kind';

/** A box that the layers under it are planned without. See `planning/layers/redacting.ts`. */
export interface RedactionLayer extends LayerBase {
  readonly kind: 'redaction';
  /** Those of a rectangle, until it follows a perspective. */
  readonly corners: Quad;
  /** In CSS syntax. Its alpha does not count. */
  readonly color: string;
}

/** In the layer's own coordinates. */
export function coverOf({ corners, color }: RedactionLayer): Cover {
  const [red = 0, green = 0, blue = 0] = parseCssColor(color) ?? [];
  return { matrix: squareToQuad(corners), color: [red, green, blue, 1] };
}

/** Undefined if the corners enclose nothing. */
export function withCorners(
  layer: RedactionLayer,
  move: (corner: Point) => Point,
): RedactionLayer | undefined {
  const [a, b, c, d] = layer.corners;
  const corners = [move(a), move(b), move(c), move(d)] as const;
  return isConvex(corners) ? { ...layer, corners } : undefined;
}

function boundsOf({ corners }: RedactionLayer): Rect {
  const points = corners.map((corner) => ({ ...corner, width: 0, height: 0 }));
  return transformedBounds(IDENTITY, enclose(points));
}

export const redaction: ContentKind<RedactionLayer> = {
  fields: {
    kind: z.literal('redaction'),
    corners: z
      .tuple([positionSchema, positionSchema, positionSchema, positionSchema])
      .refine(isConvex, 'The corners of a redaction must go round it'),
    color: cssColorSchema,
  },
  drawnAs: 'redaction',
  assets: () => [],
  plan(layer, { encoding }) {
    const bounds = boundsOf(layer);
    checkSize(bounds, 'The redaction');
    return concealed(solidPlan(bounds, encoding), [coverOf(layer)]);
  },
  bounds: boundsOf,
  resized: (layer, factor) =>
    withCorners(layer, ({ x, y }) => wholePoint({ x: x * factor.x, y: y * factor.y })) ?? layer,
  handles: () => ({ stretchesFreely: true }),
};
