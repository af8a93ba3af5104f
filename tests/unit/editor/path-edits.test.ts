import { pointOn } from '@shared/base/geometry/bezier';
import { distance } from '@shared/base/geometry/vector';
import { pathSchema } from '@shared/document/marks/path-schema';
import * as edits from '@shared/editing/paths/path-edits';
import { handlesAround, pathHit, subpathAround } from '@shared/editing/paths/path-picking';
import { touchesFigure } from '@shared/imaging/shapes/figure';
import { PLAIN_LINE } from '@shared/imaging/shapes/paintwork';
import { curvesOf, isSmooth, pathBounds } from '@shared/imaging/shapes/path';
import { expect, test } from 'vitest';
import { subpath } from '../../support/outlines';

const at = (index, inSubpath = 0) => ({ subpath: inSubpath, index });
const WAVE = [subpath('M0 0C0 40 30 40 40 40C60 40 80 20 80 0')];
const SQUARE = subpath('M0 0L90 0L90 90L0 90Z');
const HOLE = subpath('M30 30L60 30L60 60L30 60Z', { operation: 'subtract' });
const xs = ({ knots }) => knots.map(({ x }) => x);

test('the bounds are those of the curves, not of their handles', () => {
  expect(pathBounds([subpath('M0 0C0 40 60 40 60 0')])).toEqual({
    x: 0,
    y: 0,
    width: 60,
    height: 30,
  });
});

test('a point that is added leaves the curve as it was, and a straight side straight', () => {
  const [before] = curvesOf(WAVE[0]);
  const [first, second] = curvesOf(edits.insertKnot(WAVE, at(0), 0.25)[0]);
  expect(distance(pointOn(first, 0.4), pointOn(before, 0.1))).toBeLessThan(1e-9);
  expect(distance(pointOn(second, 1 / 3), pointOn(before, 0.5))).toBeLessThan(1e-9);
  expect(edits.insertKnot([SQUARE], at(3), 0.5)[0].knots[4]).toEqual({ x: 0, y: 45 });
});

test('a smooth point’s other handle turns and keeps its length, until they are broken apart', () => {
  const moved = (path, breaks) => edits.moveHandle(path, at(1), 'after', { x: 40, y: 70 }, breaks);
  expect(moved(WAVE, false)[0].knots[1].before).toEqual({ x: 40, y: 30 });
  const broken = moved(WAVE, true);
  expect(broken[0].knots[1].before).toEqual({ x: 30, y: 40 });
  const again = edits.moveHandle(broken, at(1), 'after', { x: 9, y: 9 }, false);
  expect(again[0].knots[1].before).toEqual({ x: 30, y: 40 });
});

test('converting goes from a corner to a smooth point, and back', () => {
  const smooth = edits.convertKnot([SQUARE], at(0));
  expect(isSmooth(smooth[0].knots[0])).toBe(true);
  expect(edits.convertKnot(smooth, at(0))).toEqual([SQUARE]);
});

test('a curve that is dragged goes where the pointer does', () => {
  const dragged = edits.dragCurve(WAVE, at(1), 0.4, { x: 5, y: -7 });
  const [from, to] = [WAVE, dragged].map(([one]) => pointOn(curvesOf(one)[1], 0.4));
  expect([to.x - from.x, to.y - from.y]).toEqual([expect.closeTo(5), expect.closeTo(-7)]);
});

test('an open path goes on from either end, and joins another', () => {
  const reversed = edits.endingAt(WAVE, at(0));
  expect(curvesOf(reversed[0])[0].map(({ x }) => x)).toEqual([80, 80, 60, 40]);
  expect(edits.endingAt(WAVE, at(2))).toBe(WAVE);
  const joined = edits.joinSubpaths([subpath('M1 0L2 0'), ...WAVE], 1, at(1));
  expect(joined.map(xs)).toEqual([[0, 40, 80, 2, 1]]);
});

test('deleting an outline does not turn its hole into all the rest', () => {
  const rest = edits.removeKnots(
    [SQUARE, HOLE],
    [0, 1, 2, 3].map((index) => at(index)),
  );
  expect(rest).toEqual([{ ...HOLE, operation: 'add' }]);
  expect(pathSchema.safeParse(rest).success).toBe(true);
});

test('a point is picked before a handle that is further, and both before a curve', () => {
  const handles = handlesAround(WAVE, [at(1)]);
  const hit = (x, y) => pathHit(WAVE, handles, { x, y }, 7);
  expect(hit(37, 41)).toEqual({ kind: 'knot', ...at(1) });
  expect(hit(33, 41)).toEqual({ kind: 'handle', side: 'before', ...at(1) });
  expect(hit(67.5, 27.5)).toEqual({ kind: 'curve', t: expect.closeTo(0.5, 2), ...at(1) });
  expect(hit(40, 10)).toBeUndefined();
  expect([10, 45, 99].map((x) => subpathAround([SQUARE, HOLE], { x, y: 45 }))).toEqual([0, 1, -1]);
});

test('a click touches what is painted', () => {
  const line = { ...PLAIN_LINE, position: 'outside' };
  const figure = { path: [SQUARE, HOLE], fill: 'red', stroke: 'blue', strokeWidth: 6, line };
  const touched = (more) =>
    [-9, -7, 15, 35, 45].filter((x) => touchesFigure({ ...figure, ...more }, { x, y: 45 }, 2));
  expect(touched({})).toEqual([-7, 15, 35]);
  expect(touched({ fill: 'transparent' })).toEqual([-7, 35]);
  expect(touched({ strokeWidth: 0 })).toEqual([15]);
  expect(touched({ fill: 'transparent', stroke: 'transparent' })).toEqual([]);
});
