import { z } from 'zod';
import { planShape } from '../../imaging/shapes/plan-shape';
import {
  MAX_STROKE_WIDTH,
  SHAPES,
  shapeBounds,
  touchesShape,
  type Shape,
} from '../../imaging/shapes/shape';
import { wholePoint } from '../../base/geometry/rect';
import { parseCssColor } from '../../pixels/color/css-color';
import { cssColorSchema, pointSchema } from '../value-schemas';
import type { LayerBase } from '../layer-base';
import type { ContentKind } from './kind';

export interface ShapeLayer extends LayerBase, Shape {
  readonly kind: 'shape';
}

export const shape: ContentKind<ShapeLayer> = {
  fields: {
    kind: z.literal('shape'),
    shape: z.enum(SHAPES),
    extent: pointSchema,
    fill: cssColorSchema,
    stroke: cssColorSchema,
    strokeWidth: z.number().min(0).max(MAX_STROKE_WIDTH),
    radius: z.number().min(0),
  },
  drawnAs: 'shape',
  assets: () => [],
  plan: (layer, { encoding }) => planShape(layer, encoding),
  bounds: shapeBounds,
  outline: ({ extent }) => ({ x: 0, y: 0, width: extent.x, height: extent.y }),
  touches: (layer, at, reach) =>
    touchesShape(layer, at, reach, parseCssColor(layer.fill)?.[3] !== 0),
  resized: (layer, { x, y }) => ({
    ...layer,
    extent: wholePoint({ x: layer.extent.x * x, y: layer.extent.y * y }),
  }),
  withScaledLines: (layer, factor) => ({
    ...layer,
    strokeWidth: Math.min(layer.strokeWidth * factor, MAX_STROKE_WIDTH),
    radius: layer.radius * factor,
  }),
  handles: ({ shape }) => ({ stretchesFreely: true, ownOutline: shape === 'rectangle' }),
};
