import type { BezierPath as PsdSubpath, LayerVectorMask } from 'ag-psd';
import { translation } from '@shared/base/geometry/affine';
import type { Point } from '@shared/base/geometry/rect';
import { MAX_COORDINATE, MAX_POINTS } from '@shared/document/marks/coordinates';
import { isSmooth, knotAt, projectPath, type BezierPath } from '@shared/imaging/shapes/path';

export function fitsDocument({ paths }: LayerVectorMask): boolean {
  const knots = paths.flatMap((one) => one.knots);
  return (
    knots.length <= MAX_POINTS &&
    knots.every(({ points }) => points.every((value) => Math.abs(value) < MAX_COORDINATE))
  );
}

/** Places are stored as fractions of the canvas, so one that was on a whole pixel comes back beside it. */
function tidy(value: number): number {
  return Math.round(value * 1024) / 1024;
}

export function fromPsdPath({ paths }: LayerVectorMask): BezierPath {
  return paths
    .filter(({ knots }) => knots.length > 0)
    .map(({ knots, open, operation, fillRule }) => ({
      knots: knots.map(({ points }) => {
        const at = (index: number): Point => ({
          x: tidy(points[index] ?? 0),
          y: tidy(points[index + 1] ?? 0),
        });
        return knotAt(at(2), at(0), at(4));
      }),
      closed: !open,
      ...(operation && { operation: operation === 'combine' ? 'add' : operation }),
      ...(fillRule === 'even-odd' && { evenOdd: true }),
    }));
}

/** `path` is in the document, whose canvas begins at `origin`. */
export function toPsdPath(path: BezierPath, origin: Point): LayerVectorMask {
  const paths = projectPath(path, translation(-origin.x, -origin.y)).map(
    ({ knots, closed, operation, evenOdd }, index): PsdSubpath => ({
      open: !closed,
      fillRule: evenOdd ? 'even-odd' : 'non-zero',
      ...(operation && { operation: operation === 'add' ? 'combine' : operation }),
      // Photoshop would leave the stroke off a path that begins by intersecting.
      ...(index === 0 && operation !== 'subtract' && { operation: 'combine' }),
      knots: knots.map((knot) => ({
        linked: isSmooth(knot),
        points: [knot.before ?? knot, knot, knot.after ?? knot].flatMap(({ x, y }) => [x, y]),
      })),
    }),
  );
  return { paths };
}
