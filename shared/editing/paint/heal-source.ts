import code from '@shaders/paint/heal-costs.wgsl?raw';
import { invert } from '../../base/geometry/matrix';
import type { Engine } from '../../engine/engine';
import { ints } from '../../engine/kernel';
import { pass, type Picture } from '../../engine/picture';
import { applyAffine } from '../../base/geometry/affine';
import {
  contains,
  enclose,
  grow,
  rectOf,
  translate,
  type Point,
  type Rect,
} from '../../base/geometry/rect';
import type { Stroke } from '../../document/marks/paint';
import { radiusOnSheet } from '../../planning/marks/path';

const DIRECTIONS = 24;
/** In radii of the brush. */
const DISTANCES = [2.4, 3, 4, 5.5, 8, 12];
const MOST_STOPS = 24;
/** Among equally good sources, the nearer is more likely to have the same texture. */
const PREFERENCE_FOR_NEAR = 0.03;

function circle({ x, y }: Point, radius: number, count: number): Point[] {
  return Array.from({ length: count }, (_, index) => ({
    x: Math.round(x + radius * Math.cos((2 * Math.PI * index) / count)),
    y: Math.round(y + radius * Math.sin((2 * Math.PI * index) / count)),
  }));
}

/** Points along a line through `points`, no more than `spacing` apart. */
function trace(points: readonly Point[], spacing: number): Point[] {
  return points.flatMap((to, index) => {
    const from = points[index - 1] ?? to;
    const count = Math.max(1, Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / spacing));
    return Array.from({ length: count }, (_, step) => ({
      x: from.x + ((to.x - from.x) * (step + 1)) / count,
      y: from.y + ((to.y - from.y) * (step + 1)) / count,
    }));
  });
}

function tableOf(points: readonly Point[]): Int32Array {
  return Int32Array.from(points.flatMap(({ x, y }) => [x, y]));
}

function boundsOf(points: readonly Point[]): Rect {
  return enclose(points.map((point) => ({ ...point, width: 1, height: 1 })));
}

/**
 * Where nearby to heal a stroke from, or undefined if the picture has no room for a copy of it.
 * `origin` is where `source` stands on the stroke's sheet.
 */
export async function findHealSource(
  engine: Engine,
  source: Picture,
  origin: Point,
  stroke: Stroke,
): Promise<Point | undefined> {
  const { path, toDocument } = stroke;
  const points = path?.points ?? [];
  const radius = Math.max(1.5, radiusOnSheet(stroke) ?? 0);
  const toSheet = invert(toDocument);
  const onSheet = points.map(([x, y]) => applyAffine(toSheet, { x, y }));
  const track = trace(onSheet, radius / 2).map(({ x, y }) => ({
    x: x - origin.x,
    y: y - origin.y,
  }));
  const stops = track.filter((_, index) => index % Math.ceil(track.length / MOST_STOPS) === 0);
  const isClear = ({ x, y }: Point): boolean =>
    track.every((stop) => Math.hypot(stop.x - x, stop.y - y) > radius);
  const inPicture = (point: Point): boolean => contains(rectOf(source), boundsOf([point]));

  const rings = (radii: readonly number[], count: number): Point[] =>
    stops.flatMap((stop) => radii.flatMap((ring) => circle(stop, ring, count))).filter(inPicture);
  const around = rings([radius + 2, radius * 1.4 + 2], 16).filter(isClear);
  const within = rings([0, radius * 0.3, radius * 0.6, radius * 0.9], 8);
  if (around.length === 0 || within.length === 0) return undefined;
  const spot = boundsOf(within);
  const candidates = DISTANCES.flatMap((distance) =>
    circle({ x: 0, y: 0 }, distance * radius, DIRECTIONS),
  ).filter(
    ({ x, y }) =>
      contains(rectOf(source), translate(spot, x, y)) &&
      within.every((point) => isClear({ x: point.x + x, y: point.y + y })),
  );
  if (candidates.length === 0) return undefined;

  const samples = [...around, ...within];
  const searched = grow(boundsOf(samples), Math.max(...DISTANCES) * radius + 1);
  const costs = pass({
    kernel: {
      code,
      params: { around: ints(around.length), count: ints(samples.length) },
      tables: { samples: tableOf(samples), candidates: tableOf(candidates) },
    },
    inputs: { source: { picture: source, needs: () => [searched], taps: 2 * samples.length } },
    size: { width: candidates.length, height: 1 },
    result: 'intermediate',
  });
  const { data } = await engine.read(costs, { format: 'f32' });
  const weighed = candidates.map(
    ({ x, y }, index) =>
      ((data[4 * index] ?? 0) + 1e-6) * (1 + (PREFERENCE_FOR_NEAR * Math.hypot(x, y)) / radius),
  );
  const best = candidates[weighed.indexOf(Math.min(...weighed))];
  // Adding zero turns a negative zero, which JSON cannot keep, into a plain one.
  return best && { x: best.x + 0, y: best.y + 0 };
}
