import { isWholeMove } from '@shared/base/geometry/affine';
import { determinantOf, type Matrix3 } from '@shared/base/geometry/matrix';
import type { Point, Rect } from '@shared/base/geometry/rect';
import type { Layer } from '@shared/document/layer';
import { layerMatrix } from '@shared/document/layer-geometry';
import { carriedGradient } from '@shared/imaging/plans/filling';
import { withoutHead, type Figure } from '@shared/imaging/shapes/figure';
import { isStroked, PLAIN_LINE } from '@shared/imaging/shapes/paintwork';
import { projectPath, type BezierPath } from '@shared/imaging/shapes/path';
import { figureBox, strokeBox } from '@shared/imaging/shapes/plan-figure';
import { figureOf } from '@shared/imaging/shapes/shape-figure';
import type { Fill } from '@shared/pixels/color/fill';

/** In the document's coordinates. */
export interface LiveShape extends Figure {
  /** What it was drawn as, if it is still upright. */
  readonly origin?: {
    readonly shape: 'rectangle' | 'ellipse';
    readonly box: Rect;
    readonly radius: number;
  };
}

/** Photoshop counts a subpath's knots in 16 bits, and keeps each within 16 canvases. */
const MOST_KNOTS = 2 ** 15 - 1;
const MOST_CANVASES = 16;
/** Scaling to whole pixels leaves the two sides a little apart. */
const EVEN = 0.01;

export function fitsFile(path: BezierPath, canvas: Rect): boolean {
  const isNear = (point: Point | undefined): boolean =>
    !point ||
    Math.max(
      Math.abs(point.x - canvas.x) / canvas.width,
      Math.abs(point.y - canvas.y) / canvas.height,
    ) < MOST_CANVASES;
  return path.every(
    ({ knots }) =>
      knots.length <= MOST_KNOTS &&
      knots.every((knot) => [knot, knot.before, knot.after].every(isNear)),
  );
}

/** Whether circles stay circles. */
function keepsShapes([[xx, xy], [yx, yy]]: Matrix3): boolean {
  const [across, down] = [Math.hypot(xx, yx), Math.hypot(xy, yy)];
  return (
    Math.abs(across - down) <= EVEN * across && Math.abs(xx * xy + yx * yy) <= EVEN * across * down
  );
}

/** The layer, if it is a shape or a path that Photoshop can draw again as it looks. */
export function liveShape(layer: Layer, canvas: Rect): LiveShape | undefined {
  if (
    (layer.kind !== 'shape' && layer.kind !== 'path') ||
    layer.steps.some(({ enabled }) => enabled)
  )
    return undefined;
  const own = withoutHead(layer.kind === 'shape' ? figureOf(layer) : layer);
  const matrix = layerMatrix(layer);
  const path = projectPath(own.path, matrix);
  if (!fitsFile(path, canvas) || (isStroked(own) && !keepsShapes(matrix))) return undefined;
  const scale = Math.sqrt(Math.abs(determinantOf(matrix)));
  const { line = PLAIN_LINE } = own;
  const moved = {
    ...{ path, fill: own.fill, stroke: own.stroke, strokeWidth: own.strokeWidth * scale },
    line: path.some(({ closed }) => closed) ? line : { ...line, position: 'center' as const },
  };
  const carried = (paint: Fill, boxOf: (figure: Figure) => Rect): Fill | undefined => {
    if (typeof paint === 'string' || isWholeMove(matrix)) return paint;
    const suits =
      paint.style === 'linear' ||
      (keepsShapes(matrix) && (paint.style !== 'angle' || determinantOf(matrix) > 0));
    return suits ? carriedGradient(paint, boxOf(own), matrix, boxOf(moved)) : undefined;
  };
  const [fill, stroke] = [carried(own.fill, figureBox), carried(own.stroke, strokeBox)];
  if (!fill || !stroke) return undefined;
  const shape = layer.kind === 'shape' && !layer.transform && layer.shape;
  const origin = layer.kind === 'shape' &&
    (shape === 'rectangle' || shape === 'ellipse') && {
      shape,
      box: figureBox(moved),
      radius: layer.radius,
    };
  return { ...moved, fill, stroke, ...(origin && { origin }) };
}
