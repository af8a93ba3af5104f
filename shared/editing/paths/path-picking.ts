import { nearestOn } from '../../base/geometry/bezier';
import type { Point } from '../../base/geometry/rect';
import { distance } from '../../base/geometry/vector';
import { areaOfPath, isInside, UNITS_PER_PIXEL } from '../../imaging/shapes/areas';
import { curvesOf, type BezierPath } from '../../imaging/shapes/path';
import { knotOf, neighbour, placesOf, type KnotPlace, type Side } from './path-edits';

export interface HandlePlace extends KnotPlace {
  readonly side: Side;
}

export type PathHit =
  | ({ readonly kind: 'knot' } & KnotPlace)
  | ({ readonly kind: 'handle' } & HandlePlace)
  | ({ readonly kind: 'curve'; readonly t: number } & KnotPlace);

/** The handles of the curves that meet at these knots. */
export function handlesAround(path: BezierPath, places: readonly KnotPlace[]): HandlePlace[] {
  return places.flatMap((place) => {
    const around = [
      [place, 'before'],
      [place, 'after'],
      [neighbour(path, place, -1), 'after'],
      [neighbour(path, place, 1), 'before'],
    ] as const;
    return around.flatMap(([at, side]) =>
      at && knotOf(path, at)?.[side] ? [{ ...at, side }] : [],
    );
  });
}

/** The nearest knot or handle within `reach`, or else the nearest curve. */
export function pathHit(
  path: BezierPath,
  handles: readonly HandlePlace[],
  at: Point,
  reach: number,
): PathHit | undefined {
  let best: PathHit | undefined;
  let least = reach;
  const offer = (hit: PathHit, gap: number): void => {
    if (gap < least) [best, least] = [hit, gap];
  };
  const gapTo = (point: Point | undefined): number => (point ? distance(point, at) : Infinity);
  for (const place of placesOf(path)) offer({ ...place, kind: 'knot' }, gapTo(knotOf(path, place)));
  for (const place of handles)
    offer({ ...place, kind: 'handle' }, gapTo(knotOf(path, place)?.[place.side]));
  if (best) return best;
  path.forEach((one, subpath) =>
    curvesOf(one).forEach((curve, index) => {
      const near = nearestOn(curve, at, reach);
      if (near) offer({ kind: 'curve', subpath, index, t: near.t }, near.gap);
    }),
  );
  return best;
}

/** The last subpath that goes round the point, or −1. */
export function subpathAround(path: BezierPath, { x, y }: Point): number {
  const at = { x: x * UNITS_PER_PIXEL, y: y * UNITS_PER_PIXEL };
  return path.findLastIndex((one) =>
    isInside(areaOfPath([{ ...one, operation: 'add' }], UNITS_PER_PIXEL), at),
  );
}
