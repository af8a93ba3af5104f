import { chain, translation } from '../../../base/geometry/affine';
import { EVERYWHERE } from '../../../base/geometry/projecting';
import { scaling } from '../../../base/geometry/projection';
import { areaKernel } from '../../../imaging/shapes/area-kernel';
import { isBoundless, unitsAt } from '../../../imaging/shapes/areas';
import { filledArea } from '../../../imaging/shapes/figure';
import { pathBounds, projectPath, type BezierPath } from '../../../imaging/shapes/path';
import { pathSchema } from '../path-schema';
import type { ShapeKind } from './declaration';

export interface PathShape {
  readonly kind: 'path';
  readonly path: BezierPath;
}

export const path: ShapeKind<PathShape> = {
  title: 'Path',
  fields: { path: pathSchema },
  exact: true,
  bounds: (shape) => (isBoundless(shape.path) ? EVERYWHERE : pathBounds(shape.path)),
  moved: (shape, { x, y }) => ({ ...shape, path: projectPath(shape.path, translation(x, y)) }),
  coverage(shape, drawing) {
    const units = unitsAt(drawing.scale);
    const matrix = chain(scaling(1 / units), drawing.matrix);
    return { kernel: areaKernel(filledArea(shape.path, units), matrix, drawing) };
  },
};
