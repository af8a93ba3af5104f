import { z } from 'zod';
import { planShape } from '../../imaging/shapes/plan-shape';
import { MAX_STROKE_WIDTH, SHAPES, type Shape } from '../../imaging/shapes/shape';
import type { LayerBase } from '../layer';
import { cssColorSchema, pointSchema } from '../value-schemas';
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
  assets: () => [],
  plan: (layer, { encoding }) => planShape(layer, encoding),
};
