import ellipseCode from '@shaders/masks/ellipse.wgsl?raw';
import rectangleCode from '@shaders/masks/rectangle.wgsl?raw';
import { z } from 'zod';
import { applyAffine } from '../../../base/geometry/affine';
import { enclose, translate, type Point, type Rect } from '../../../base/geometry/rect';
import { plus } from '../../../base/geometry/vector';
import { areaKernel } from '../../../imaging/shapes/area-kernel';
import { boxSchema, MAX_POINTS, positionSchema } from '../coordinates';
import type { ShapeKind } from './declaration';
import { BOX_PARAMETERS, boxOf } from './places';

export interface BoxShape {
  readonly kind: 'rectangle' | 'ellipse';
  readonly rect: Rect;
}

/** Closed. Where it crosses itself, whatever it winds around is inside. */
export interface PolygonShape {
  readonly kind: 'polygon';
  readonly points: readonly Point[];
}

function boxKind(title: string, summary: string, code: string): ShapeKind<BoxShape> {
  return {
    title,
    summary,
    fields: { rect: boxSchema },
    parameters: BOX_PARAMETERS,
    fromValues: (values) => ({ rect: boxOf(values) }),
    bounds: ({ rect }) => rect,
    moved: (shape, { x, y }) => ({ ...shape, rect: translate(shape.rect, x, y) }),
    coverage({ rect }, { matrix, scale }) {
      const { x, y } = applyAffine(matrix, rect);
      const edges = [x, y, x + rect.width * scale, y + rect.height * scale] as const;
      return { kernel: { code, params: { edges } } };
    },
  };
}

export const rectangle = boxKind('Rectangle', 'A box with sharp edges.', rectangleCode);
export const ellipse = boxKind('Ellipse', 'The oval that fills a box.', ellipseCode);

export const polygon: ShapeKind<PolygonShape> = {
  title: 'Lasso',
  fields: { points: z.array(positionSchema).max(MAX_POINTS) },
  bounds: ({ points }) =>
    points.length > 0 ? enclose(points.map((at) => ({ ...at, width: 0, height: 0 }))) : undefined,
  moved: (shape, by) => ({ ...shape, points: shape.points.map((point) => plus(point, by)) }),
  coverage: ({ points }, drawing) => ({
    kernel: areaKernel({ rings: [points], inverted: false }, drawing.matrix, drawing),
  }),
};
