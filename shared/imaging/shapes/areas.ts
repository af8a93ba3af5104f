import { booleanOp, ClipType, FillRule } from 'clipper2-ts';
import type { Point } from '../../base/geometry/rect';
import { flatten, type BezierPath, type PathOperation, type Subpath } from './path';

/** Polygons are combined in whole numbers, of which about this many go to a pixel. */
export const UNITS_PER_PIXEL = 1024;
/** How far a straight piece may stray from its curve, in those units. */
export const TOLERANCE = UNITS_PER_PIXEL / 64;

/** Closed polygons that neither cross nor overlap. A hole winds the other way. */
export type Rings = readonly (readonly Point[])[];

export interface Area {
  readonly rings: Rings;
  /** It is all that lies outside the rings. */
  readonly inverted: boolean;
}

const CLIP_TYPES: Readonly<Record<PathOperation, ClipType>> = {
  add: ClipType.Union,
  subtract: ClipType.Difference,
  intersect: ClipType.Intersection,
  exclude: ClipType.Xor,
};

/** How many units to give each of a path's own, for it to be drawn at this scale. */
export function unitsAt(scale: number): number {
  return UNITS_PER_PIXEL * 2 ** Math.min(Math.max(Math.ceil(Math.log2(scale) - 1e-6), -6), 12);
}

/** What any polygons enclose. */
export function enclosed(polygons: Rings, evenOdd = false): Rings {
  const whole = polygons.map((one) =>
    one.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) })),
  );
  return booleanOp(ClipType.Union, whole, null, evenOdd ? FillRule.EvenOdd : FillRule.NonZero);
}

export function combine(first: Rings, operation: PathOperation, second: Rings): Rings {
  return booleanOp(
    CLIP_TYPES[operation],
    first as Point[][],
    second as Point[][],
    FillRule.NonZero,
  );
}

function applied({ rings, inverted }: Area, operation: PathOperation, other: Rings): Area {
  if (!inverted) return { rings: combine(rings, operation, other), inverted };
  if (operation === 'intersect')
    return { rings: combine(other, 'subtract', rings), inverted: false };
  const opposite = ({ add: 'subtract', subtract: 'add', exclude: 'exclude' } as const)[operation];
  return { rings: combine(rings, opposite, other), inverted };
}

/** The subpaths, in the groups that are filled together. */
export function componentsOf(path: BezierPath): Subpath[][] {
  const components: Subpath[][] = [];
  for (const subpath of path) {
    const last = components.at(-1);
    if (last && !subpath.operation) last.push(subpath);
    else components.push([subpath]);
  }
  return components;
}

export function areaOfPath(path: BezierPath, units: number): Area {
  const runs: { operation: PathOperation; parts: Rings[] }[] = [];
  for (const component of componentsOf(path)) {
    const { operation: given = 'add', evenOdd } = component[0] ?? {};
    const operation = runs.length === 0 && given !== 'subtract' ? 'add' : given;
    const polygons = component.map((one) => flatten(one, TOLERANCE, units).points);
    const [last, rings] = [runs.at(-1), enclosed(polygons, evenOdd)];
    // Like operations are done at once, or hundreds of subpaths would each cost as much as all.
    if (last?.operation === operation && operation !== 'intersect') last.parts.push(rings);
    else runs.push({ operation, parts: [rings] });
  }
  let area: Area | undefined;
  for (const { operation, parts } of runs) {
    const rings = parts.length > 1 ? enclosed(parts.flat(), operation === 'exclude') : parts.flat();
    area = area ? applied(area, operation, rings) : { rings, inverted: operation === 'subtract' };
  }
  return area ?? { rings: [], inverted: false };
}

/** Whether the path covers all that is far from it. */
export function isBoundless(path: BezierPath): boolean {
  return path[0]?.operation === 'subtract' && path.every((one) => one.operation !== 'intersect');
}

export function isInside({ rings, inverted }: Area, { x, y }: Point): boolean {
  let inside = inverted;
  for (const ring of rings) {
    ring.forEach((to, index) => {
      const from = ring.at(index - 1) ?? to;
      const crossing = from.x + ((y - from.y) * (to.x - from.x)) / (to.y - from.y);
      if (from.y > y !== to.y > y && crossing < x) inside = !inside;
    });
  }
  return inside;
}
