import { nearestOn } from '../../base/geometry/bezier';
import type { Point } from '../../base/geometry/rect';
import { distance } from '../../base/geometry/vector';
import { remembered } from '../../base/remembered';
import { areaOfPath, combine, componentsOf, isInside, TOLERANCE, UNITS_PER_PIXEL } from './areas';
import type { Area, Rings } from './areas';
import { dashed, lengthOf } from './dashing';
import { isStroked, PLAIN_LINE, shows, type Line, type Paintwork } from './paintwork';
import { curvesOf, flatten, knotAt, type BezierPath, type Polyline } from './path';
import { strokeAround, thinned } from './stroking';

/** A path with its paintwork. */
export interface Figure extends Paintwork {
  readonly path: BezierPath;
  /** An area that counts as part of the stroke, as an arrow's head does. */
  readonly head?: BezierPath | undefined;
}

/** With more subpaths than this, dashes begin wherever a combined outline does. */
const MOST_STARTS = 16;

export function filledArea(path: BezierPath, units: number): Area {
  return remembered(path, `area ${units}`, () => areaOfPath(path, units));
}

/** Positive if it runs clockwise. */
function twiceArea(points: readonly Point[]): number {
  return points.reduce((sum, to, index) => {
    const from = points.at(index - 1) ?? to;
    return sum + (from.x - to.x) * (from.y + to.y);
  }, 0);
}

function isClockwise({ points }: Polyline): boolean {
  return twiceArea(points) > 0;
}

/** Rounding leaves these where two edges nearly coincide. */
function isSliver(points: readonly Point[]): boolean {
  return Math.abs(twiceArea(points)) < (lengthOf({ points, closed: true }) * TOLERANCE) / 4;
}

/** Each ring starts near the start of a line that was drawn, and runs its way, as its dashes must. */
function linesAlong(rings: Rings, drawn: readonly Polyline[]): Polyline[] {
  const models = drawn
    .slice(0, MOST_STARTS)
    .map((line) => [line.points[0], isClockwise(line)] as const);
  return rings
    .filter((ring) => !isSliver(ring))
    .map((ring) => {
      // Rounding leaves specks of edges whose directions mean nothing.
      const { points } = thinned({ points: ring, closed: true }, 2 * TOLERANCE);
      let best = { gap: Infinity, index: 0, clockwise: true };
      for (const [start, clockwise] of models) {
        points.forEach((point, index) => {
          const gap = distance(point, start ?? point);
          if (gap < best.gap) best = { gap, index, clockwise };
        });
      }
      const [first, rest] = [points.slice(best.index), points.slice(0, best.index)];
      const line = { points: [...first, ...rest], closed: true };
      if (isClockwise(line) === best.clockwise) return line;
      return { points: [...first.slice(0, 1), ...line.points.slice(1).reverse()], closed: true };
    });
}

function strokeOf(path: BezierPath, width: number, line: Line, units: number): Rings {
  const linesOf = (part: BezierPath): Polyline[] =>
    part.map((one) => flatten(one, TOLERANCE, units));
  const dashes = line.dashes.map((length) => length * width);
  const along = (lines: readonly Polyline[]): Rings =>
    strokeAround(dashed(lines, dashes, line.dashOffset * width), width, line);
  const [open, shut] = [path.filter(({ closed }) => !closed), path.filter(({ closed }) => closed)];
  const isCombined = componentsOf(shut).length > 1;
  if (shut.length === 0 || (line.position === 'center' && !isCombined)) return along(linesOf(path));

  const { rings, inverted } = filledArea(open.length > 0 ? shut : path, units);
  const drawn = linesOf(shut);
  const edge = isCombined ? linesAlong(rings, drawn) : drawn;
  if (line.position === 'center') return along([...edge, ...linesOf(open)]);
  const inward = (line.position === 'inside') !== inverted;
  if (dashes.length > 0) {
    // Dashes keep their whole shape, so they run along an outline that is moved half a width.
    const moved = combine(rings, inward ? 'subtract' : 'add', strokeAround(edge, width, line));
    return along([...linesAlong(moved, drawn), ...linesOf(open)]);
  }
  const band = combine(
    strokeAround(edge, 2 * width, line),
    inward ? 'intersect' : 'subtract',
    rings,
  );
  return open.length > 0 ? combine(band, 'add', along(linesOf(open))) : band;
}

/** Where subpaths are combined, the stroke follows the outline of the result. */
export function strokedArea(figure: Figure, units: number): Area {
  const { path, head, strokeWidth, line = PLAIN_LINE } = figure;
  return remembered(path, JSON.stringify([units, strokeWidth, line, head]), () => {
    const rings = strokeOf(path, strokeWidth * units, line, units);
    return {
      rings: head ? combine(rings, 'add', areaOfPath(head, units).rings) : rings,
      inverted: false,
    };
  });
}

/** Whether a point is within `reach` of the outline, or on the paint. The gaps of dashes count. */
export function touchesFigure(figure: Figure, at: Point, reach: number): boolean {
  const { path, head = [], strokeWidth, line = PLAIN_LINE } = figure;
  const isWithin = (area: BezierPath): boolean =>
    isInside(filledArea(area, UNITS_PER_PIXEL), {
      x: at.x * UNITS_PER_PIXEL,
      y: at.y * UNITS_PER_PIXEL,
    });
  const [inside, filled, stroked] = [isWithin(path), shows(figure.fill), isStroked(figure)];
  if ((filled && inside) || (stroked && isWithin(head))) return true;
  if (!filled && !stroked) return false;
  return path.some((subpath) => {
    const position = subpath.closed ? line.position : 'center';
    const share = position === 'center' ? 0.5 : Number((position === 'inside') === inside);
    const most = reach + (stroked ? share * strokeWidth : 0);
    return curvesOf(subpath).some((curve) => nearestOn(curve, at, most));
  });
}

/** For whatever holds only a path: a figure with a head becomes the filled outline of its stroke. */
export function withoutHead(figure: Figure): Figure {
  if (!figure.head) return figure;
  const path = strokedArea(figure, UNITS_PER_PIXEL).rings.map((ring, index) => ({
    knots: ring.map(({ x, y }) => knotAt({ x: x / UNITS_PER_PIXEL, y: y / UNITS_PER_PIXEL })),
    closed: true,
    ...(index === 0 && { operation: 'add' as const }),
  }));
  return { path, fill: figure.stroke, stroke: 'transparent', strokeWidth: figure.strokeWidth };
}
