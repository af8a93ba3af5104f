import { isStraight, splitCurve } from '../../base/geometry/bezier';
import { clamp, type Point } from '../../base/geometry/rect';
import { between, distance, heading, plus } from '../../base/geometry/vector';
import { curveBetween, isSmooth, knotAt, mapKnot } from '../../imaging/shapes/path';
import type { BezierPath, Knot, PathOperation, Subpath } from '../../imaging/shapes/path';

/** A knot, or the curve that begins at it. */
export interface KnotPlace {
  readonly subpath: number;
  readonly index: number;
}

export type Side = 'before' | 'after';

export function samePlace(a: KnotPlace, b: KnotPlace): boolean {
  return a.subpath === b.subpath && a.index === b.index;
}

export function knotOf(path: BezierPath, { subpath, index }: KnotPlace): Knot | undefined {
  return path[subpath]?.knots[index];
}

export function placesOf(path: BezierPath): KnotPlace[] {
  return path.flatMap(({ knots }, subpath) => knots.map((_, index) => ({ subpath, index })));
}

/** Undefined beyond the end of an open subpath. */
export function neighbour(path: BezierPath, place: KnotPlace, step: 1 | -1): KnotPlace | undefined {
  const { knots = [], closed } = path[place.subpath] ?? {};
  const index = closed ? (place.index + step + knots.length) % knots.length : place.index + step;
  return knots[index] && { ...place, index };
}

export function isLooseEnd(path: BezierPath, place: KnotPlace): boolean {
  return !neighbour(path, place, 1) || !neighbour(path, place, -1);
}

function among(places: readonly KnotPlace[]): (subpath: number, index: number) => boolean {
  const names = new Set(places.map(({ subpath, index }) => `${subpath} ${index}`));
  return (subpath, index) => names.has(`${subpath} ${index}`);
}

export function changeSubpath(
  path: BezierPath,
  index: number,
  change: (subpath: Subpath) => Partial<Subpath>,
): BezierPath {
  return path.map((one, at) => (at === index ? { ...one, ...change(one) } : one));
}

function changeKnot(path: BezierPath, place: KnotPlace, change: (knot: Knot) => Knot): BezierPath {
  return changeSubpath(path, place.subpath, ({ knots }) => ({
    knots: knots.map((knot, index) => (index === place.index ? change(knot) : knot)),
  }));
}

/** The first subpath of a path has nothing to be combined with. */
export function beginSubpath(path: BezierPath, at: Point, operation: PathOperation): BezierPath {
  const subpath = { knots: [knotAt(at)], closed: false, evenOdd: true };
  return [...path, { ...subpath, operation: path.length > 0 ? operation : 'add' }];
}

export function appendKnot(path: BezierPath, subpath: number, at: Point): BezierPath {
  return changeSubpath(path, subpath, ({ knots }) => ({ knots: [...knots, knotAt(at)] }));
}

function reversed(knots: readonly Knot[]): Knot[] {
  return knots.map((knot) => knotAt(knot, knot.after, knot.before)).reverse();
}

/** Makes a loose end the last knot of its subpath, to be drawn on from. */
export function endingAt(path: BezierPath, end: KnotPlace): BezierPath {
  if (!neighbour(path, end, 1)) return path;
  return changeSubpath(path, end.subpath, ({ knots }) => ({ knots: reversed(knots) }));
}

/** Goes on from the last knot of a subpath through another, from that one's loose end. */
export function joinSubpaths(path: BezierPath, subpath: number, end: KnotPlace): BezierPath {
  const { knots: other = [] } = path[end.subpath] ?? {};
  const rest = end.index === 0 ? other : reversed(other);
  const knots = [...(path[subpath]?.knots ?? []), ...rest];
  const [kept, gone] = [Math.min(subpath, end.subpath), Math.max(subpath, end.subpath)];
  return withoutEmpty(
    path.map((one, at) => ({ ...one, knots: at === kept ? knots : at === gone ? [] : one.knots })),
  );
}

/** One that was filled together with a subpath that goes takes over its operation. */
function withoutEmpty(path: BezierPath): BezierPath {
  const kept: Subpath[] = [];
  let left: Partial<Subpath> = {};
  for (const one of path) {
    if (one.operation) left = { operation: one.operation, evenOdd: one.evenOdd };
    if (one.knots.length === 0) continue;
    kept.push({ ...one, ...left });
    left = {};
  }
  // A hole whose surroundings have gone must not turn the whole path inside out.
  const becameFirst = path[0]?.operation !== 'subtract' && kept[0]?.operation === 'subtract';
  return becameFirst ? changeSubpath(kept, 0, () => ({ operation: 'add' })) : kept;
}

export function removeKnots(path: BezierPath, places: readonly KnotPlace[]): BezierPath {
  const goes = among(places);
  return withoutEmpty(
    path.map((one, subpath) => {
      const knots = one.knots.filter((_, index) => !goes(subpath, index));
      return { ...one, knots, closed: one.closed && knots.length > 1 };
    }),
  );
}

export function moveKnots(path: BezierPath, places: readonly KnotPlace[], by: Point): BezierPath {
  const moves = among(places);
  return path.map((one, subpath) => ({
    ...one,
    knots: one.knots.map((knot, index) =>
      moves(subpath, index) ? mapKnot(knot, (point) => plus(point, by)) : knot,
    ),
  }));
}

/** The other handle of a smooth knot keeps its length and stays in line, unless this one `breaks` away. */
export function moveHandle(
  path: BezierPath,
  place: KnotPlace,
  side: Side,
  to: Point | undefined,
  breaks: boolean,
): BezierPath {
  return changeKnot(path, place, (knot) => {
    let other = side === 'after' ? knot.before : knot.after;
    const reach = to ? distance(knot, to) : 0;
    if (to && other && reach > 0 && !breaks && isSmooth(knot))
      other = between(knot, to, -distance(knot, other) / reach);
    return side === 'after' ? knotAt(knot, other, to) : knotAt(knot, to, other);
  });
}

/** Gives a knot two equal handles, of which the one after it is at `to`. */
export function pullHandles(path: BezierPath, place: KnotPlace, to: Point): BezierPath {
  return changeKnot(path, place, (knot) => knotAt(knot, between(knot, to, -1), to));
}

/** A knot with a handle becomes a corner. A corner becomes smooth, along the line between its neighbours. */
export function convertKnot(path: BezierPath, place: KnotPlace): BezierPath {
  return changeKnot(path, place, (knot) => {
    if (knot.before || knot.after) return knotAt(knot);
    const beside = (step: 1 | -1): Point =>
      knotOf(path, neighbour(path, place, step) ?? place) ?? knot;
    const ahead = plus(knot, heading(beside(-1), beside(1)));
    const handle = (step: 1 | -1): Point =>
      between(knot, ahead, (step * distance(knot, beside(step))) / 3);
    return knotAt(knot, handle(-1), handle(1));
  });
}

/** The curve keeps its shape. The new knot comes right after `place`. */
export function insertKnot(path: BezierPath, place: KnotPlace, t: number): BezierPath {
  const next = neighbour(path, place, 1);
  const [from, to] = [knotOf(path, place), next && knotOf(path, next)];
  if (!next || !from || !to) return path;
  const curve = curveBetween(from, to);
  const [[, start, before, at], [, after, end]] = splitCurve(curve, t);
  const straight = isStraight(curve);
  const changed = straight
    ? path
    : moveHandle(moveHandle(path, place, 'after', start, true), next, 'before', end, true);
  return changeSubpath(changed, place.subpath, ({ knots }) => ({
    knots: knots.toSpliced(place.index + 1, 0, straight ? knotAt(at) : knotAt(at, before, after)),
  }));
}

/** Drags the point at `t` of a curve, by its handles. A straight piece moves whole, with its ends. */
export function dragCurve(path: BezierPath, place: KnotPlace, t: number, by: Point): BezierPath {
  const next = neighbour(path, place, 1);
  const [from, to] = [knotOf(path, place), next && knotOf(path, next)];
  if (!next || !from || !to) return path;
  const curve = curveBetween(from, to);
  if (isStraight(curve)) return moveKnots(path, [place, next], by);
  // Near a knot the handles would have to fly off to follow.
  const share = clamp(t, 0.15, 0.85);
  const [first, second] = [3 * share * (1 - share) ** 2, 3 * share ** 2 * (1 - share)];
  const moved = (handle: Point, weight: number): Point =>
    between(handle, plus(handle, by), weight / (first ** 2 + second ** 2));
  const half = moveHandle(path, place, 'after', moved(curve[1], first), false);
  return moveHandle(half, next, 'before', moved(curve[2], second), false);
}
