import { z } from 'zod';
import { wholePoint } from '../../base/geometry/rect';
import { touchesFigure } from '../../imaging/shapes/figure';
import { rimOf, shows, silhouetteOf, withScaledStroke } from '../../imaging/shapes/paintwork';
import { planFigure } from '../../imaging/shapes/plan-figure';
import { planShape } from '../../imaging/shapes/plan-shape';
import { isPlainShape, MAX_SIDES, MIN_INNER_RADIUS, MIN_SIDES } from '../../imaging/shapes/shape';
import { SHAPES, shapeBounds, touchesShape, type Shape } from '../../imaging/shapes/shape';
import { figureOf } from '../../imaging/shapes/shape-figure';
import { pointSchema } from '../value-schemas';
import type { LayerBase } from '../layer-base';
import type { ContentKind } from './kind';
import { PAINTWORK_FIELDS } from './paintwork-fields';

export interface ShapeLayer extends LayerBase, Shape {
  readonly kind: 'shape';
}

export const shape: ContentKind<ShapeLayer> = {
  fields: {
    kind: z.literal('shape'),
    shape: z.enum(SHAPES),
    extent: pointSchema,
    ...PAINTWORK_FIELDS,
    radius: z.number().min(0),
    sides: z.int().min(MIN_SIDES).max(MAX_SIDES).optional(),
    innerRadius: z.number().min(MIN_INNER_RADIUS).max(1).optional(),
  },
  drawnAs: 'shape',
  assets: () => [],
  plan: (layer, { encoding }) => planShape(layer, encoding),
  // Shapes that were saved before they had a `line` were resampled, and keep that look.
  redrawn: (layer, encoding) =>
    !layer.line && isPlainShape(layer)
      ? undefined
      : (placement) => planFigure(figureOf(layer), encoding, { placement }),
  silhouette: silhouetteOf,
  rim: rimOf,
  bounds: shapeBounds,
  outline: ({ extent }) => ({ x: 0, y: 0, width: extent.x, height: extent.y }),
  touches: (layer, at, reach) =>
    isPlainShape(layer)
      ? touchesShape(layer, at, reach, shows(layer.fill))
      : touchesFigure(figureOf(layer), at, reach),
  resized: (layer, { x, y }) => ({
    ...layer,
    extent: wholePoint({ x: layer.extent.x * x, y: layer.extent.y * y }),
  }),
  withScaledLines: (layer, factor) => ({
    ...withScaledStroke(layer, factor),
    radius: layer.radius * factor,
  }),
  handles: ({ shape }) => ({ stretchesFreely: true, ownOutline: shape === 'rectangle' }),
};
