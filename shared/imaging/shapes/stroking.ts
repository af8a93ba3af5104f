import type { Point } from '../../base/geometry/rect';
import { distance, heading } from '../../base/geometry/vector';
import { enclosed, TOLERANCE, type Rings } from './areas';
import type { Line } from './paintwork';
import type { Polyline, Vertex } from './path';

const SAME_PLACE = 1e-6;
/** Untangling costs about the square of an outline's length, so a long line is stroked in stretches. */
const STRETCH = 48;

/** Without the points that are within `gap` of the one before. */
export function thinned({ points, closed }: Polyline, gap: number): Polyline {
  const kept: Vertex[] = [];
  for (const point of points) {
    const last = kept.at(-1);
    if (!last || distance(last, point) > gap) kept.push(point);
  }
  const [first, last] = [kept[0], kept.at(-1)];
  if (closed && first && last && first !== last && distance(first, last) <= gap) kept.pop();
  return { points: kept, closed };
}

/** Traces the left edge of a stroke, clockwise. Where that loops, it still winds round the stroke. */
class Edge {
  readonly points: Point[] = [];

  constructor(
    private readonly half: number,
    private readonly line: Line,
  ) {}

  /** Along the line and round its far end, or with no cap back to its start. */
  trace(points: readonly Vertex[], cap?: Line['cap']): this {
    points.forEach((at, index) => {
      const from = points[index - 1] ?? (cap ? undefined : points.at(-1));
      const to = points[index + 1] ?? (cap ? undefined : points[0]);
      if (from && to) this.#join(from, at, to);
      else if (from && cap) this.#cap(at, heading(from, at), cap);
    });
    return this;
  }

  /** The point so many half widths to the left of `at`, and so many ahead. */
  #add(at: Point, way: Point, left: number, ahead = 0): void {
    this.points.push({
      x: at.x + (way.y * left + way.x * ahead) * this.half,
      y: at.y + (way.y * ahead - way.x * left) * this.half,
    });
  }

  #arc(at: Point, way: Point, angle: number): void {
    const steps = Math.ceil(angle / Math.min(Math.sqrt((8 * TOLERANCE) / this.half), Math.PI / 4));
    for (let step = 0; step <= steps; step++) {
      this.#add(at, way, Math.cos((angle * step) / steps), Math.sin((angle * step) / steps));
    }
  }

  #cap(at: Point, way: Point, cap: Line['cap']): void {
    if (cap === 'round') return this.#arc(at, way, Math.PI);
    const ahead = cap === 'square' ? 1 : 0;
    this.#add(at, way, 1, ahead);
    this.#add(at, way, -1, ahead);
  }

  #join(from: Point, at: Vertex, to: Point): void {
    const [a, b] = [heading(from, at), heading(at, to)];
    const [sine, cosine] = [a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y];
    const turn = sine === 0 && cosine < 0 ? Math.PI : Math.atan2(sine, cosine);
    const ahead = Math.tan(turn / 2);
    const inner = turn < 0;
    if (inner) {
      const room = Math.min(distance(from, at), distance(at, to)) / 2;
      if (-ahead * this.half <= room) return this.#add(at, a, 1, ahead);
    } else {
      const miter = Math.sqrt(1 + ahead * ahead);
      const join = at.curved ? 'round' : this.line.join;
      const isSlight = (miter - 1) * this.half < TOLERANCE;
      if (isSlight || (join === 'miter' && miter <= this.line.miterLimit))
        return this.#add(at, a, 1, ahead);
      if (join === 'round') return this.#arc(at, a, turn);
    }
    this.#add(at, a, 1);
    if (inner) this.points.push(at);
    this.#add(at, b, 1);
  }
}

/** What a solid stroke covers, with the lines along its middle. */
export function strokeAround(lines: readonly Polyline[], width: number, line: Line): Rings {
  const edge = (): Edge => new Edge(width / 2, line);
  const outlines = lines.flatMap((given) => {
    const { points, closed } = thinned(given, SAME_PLACE);
    if (points.length < 2) return [];
    if (closed && points.length <= STRETCH)
      return [edge().trace(points).points, edge().trace(points.toReversed()).points];
    const all = closed ? [...points, ...points.slice(0, 2)] : points;
    const count = Math.ceil((all.length - 2) / STRETCH) || 1;
    const capAt = (isEnd: boolean): Line['cap'] => (isEnd && !closed ? line.cap : 'butt');
    return Array.from({ length: count }, (_, index) => {
      // Each shares a piece with the next, so that every join is within one of them.
      const stretch = all.slice(index * STRETCH, (index + 1) * STRETCH + 2);
      const there = edge().trace(stretch, capAt(index === count - 1));
      const outline = there.trace(stretch.toReversed(), capAt(index === 0)).points;
      return count > 1 ? enclosed([outline]) : [outline];
    }).flat();
  });
  return enclosed(outlines);
}
