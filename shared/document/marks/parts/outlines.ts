import ellipseCode from '@shaders/masks/ellipse.wgsl?raw';
import polygonCode from '@shaders/masks/polygon.wgsl?raw';
import rectangleCode from '@shaders/masks/rectangle.wgsl?raw';
import { z } from 'zod';
import { applyAffine } from '../../../base/geometry/affine';
import { clamp, enclose, translate, type Point, type Rect } from '../../../base/geometry/rect';
import type { Kernel } from '../../../engine/kernel';
import { boxSchema, MAX_POINTS, positionSchema } from '../coordinates';
import type { ShapeKind } from './declaration';
import { BOX_PARAMETERS, boxOf, plus } from './places';

const BAND_HEIGHT = 4;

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

/** Sorts the edges into bands of rows, so that a pixel visits only the few that are level with it. */
function polygonKernel(points: readonly Point[], height: number): Kernel {
  const bands = Array.from({ length: Math.ceil(height / BAND_HEIGHT) }, (): number[] => []);
  const bandAt = (y: number): number => clamp(Math.floor(y / BAND_HEIGHT), -1, bands.length);
  points.forEach((from, index) => {
    const to = points[(index + 1) % points.length] ?? from;
    if (from.y === to.y) return;
    const last = bandAt(Math.max(from.y, to.y));
    for (let band = bandAt(Math.min(from.y, to.y)); band <= last; band++) {
      bands[band]?.push(from.x, from.y, to.y, (to.x - from.x) / (to.y - from.y));
    }
  });
  // The shader's loop runs at least once, so a band with no edge gets one of no height.
  const filled = bands.map((band) => (band.length > 0 ? band : [0, 0, 0, 0]));
  const starts = new Int32Array(filled.length + 1);
  filled.forEach((band, index) => (starts[index + 1] = (starts[index] ?? 0) + band.length));
  return {
    code: polygonCode,
    constants: { BAND_HEIGHT },
    tables: { starts, edges: Float32Array.from(filled.flat()) },
  };
}

export const polygon: ShapeKind<PolygonShape> = {
  title: 'Lasso',
  fields: { points: z.array(positionSchema).max(MAX_POINTS) },
  bounds: ({ points }) =>
    points.length > 0 ? enclose(points.map((at) => ({ ...at, width: 0, height: 0 }))) : undefined,
  moved: (shape, by) => ({ ...shape, points: shape.points.map((point) => plus(point, by)) }),
  coverage: ({ points }, { matrix, height }) => ({
    kernel: polygonKernel(
      points.map((point) => applyAffine(matrix, point)),
      height,
    ),
  }),
};
