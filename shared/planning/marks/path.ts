import { LRUCache } from 'lru-cache';
import code from '@shaders/paint/path.wgsl?raw';
import { determinantOf, invert, type Matrix3 } from '../../base/geometry/matrix';
import { Hasher } from '../../base/hash';
import type { Uniform } from '../../engine/kernel';
import { mosaic } from '../../engine/mosaic';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { chain, translation } from '../../base/geometry/affine';
import { pixelSideAt, projectedBounds } from '../../base/geometry/projecting';
import { cornersOf, scaling } from '../../base/geometry/projection';
import { enclose, grow, intersect, type Rect } from '../../base/geometry/rect';
import { flat, type Excerpt } from './excerpt';
import type { Path, PathPoint, Stroke } from '../../document/marks/paint';

/** As many as the shader takes. Earlier groups stay in the cache, so a longer stroke is no slower. */
const SEGMENTS_PER_PASS = 6;
const GROUP_PASSES_KEPT = 8192;

const UNUSED: PathPoint = [0, 0, 0, 0];

type Segment = readonly [PathPoint, PathPoint];

function segmentsOf({ points }: Path): Segment[] {
  const segments = points.map((to, index): Segment => [points[index - 1] ?? to, to]);
  return segments.length > 1 ? segments.slice(1) : segments;
}

/** It may say so of a rectangle that is just beyond one of the ends. */
function comesNear([[x0, y0, r0], [x1, y1, r1]]: Segment, rect: Rect, margin: number): boolean {
  const reach = Math.max(r0, r1) + margin;
  const [dx, dy] = [x1 - x0, y1 - y0];
  const [halfWidth, halfHeight] = [rect.width / 2, rect.height / 2];
  const x = rect.x + halfWidth - (x0 + x1) / 2;
  const y = rect.y + halfHeight - (y0 + y1) / 2;
  return (
    Math.abs(x) <= halfWidth + Math.abs(dx) / 2 + reach &&
    Math.abs(y) <= halfHeight + Math.abs(dy) / 2 + reach &&
    Math.abs(x * dy - y * dx) <=
      halfWidth * Math.abs(dy) + halfHeight * Math.abs(dx) + reach * Math.hypot(dx, dy)
  );
}

/** The side of the largest of a rectangle's pixels, once it is projected. */
function largestPixel(matrix: Matrix3, rect: Rect): number {
  return Math.max(...cornersOf(rect).map((corner) => pixelSideAt(matrix, corner)));
}

/** The radius with which the stroke begins, in pixels of its sheet. */
export function radiusOnSheet({ path, toDocument }: Stroke): number | undefined {
  const [first] = path?.points ?? [];
  return first && first[2] * pixelSideAt(invert(toDocument), { x: first[0], y: first[1] });
}

/** From the pixels of an excerpt of the stroke's sheet to the document. */
export function excerptToDocument({ toDocument }: Stroke, { window, level }: Excerpt): Matrix3 {
  return chain(scaling(2 ** level, 2 ** level), translation(window.x, window.y), toDocument);
}

export function matrixParams([across, down, depth]: Matrix3): Record<string, Uniform> {
  return { across, down, depth };
}

export function pathBounds({ points }: Path): Rect {
  return enclose(points.map(([x, y, radius]) => grow({ x, y, width: 0, height: 0 }, radius)));
}

/** The pixels of the sheet beyond which the stroke changes nothing. */
export function strokeBounds({ path, area, toDocument }: Stroke): Rect | undefined {
  if (!path) return area;
  const bounds = projectedBounds(invert(toDocument), pathBounds(path), grow(area, 1));
  return bounds && intersect(grow(bounds, 1), area);
}

/** Whether the stroke may change a rectangle of its sheet, when it is drawn at this level. */
export function strokeReaches(stroke: Stroke, rect: Rect, level = 0): boolean {
  const { path, area, toDocument } = stroke;
  const near = intersect(area, rect) && projectedBounds(toDocument, rect);
  if (!near) return false;
  const margin = largestPixel(toDocument, rect) * 2 ** level;
  return (
    path?.points.some((to, index) => comesNear([path.points[index - 1] ?? to, to], near, margin)) ??
    true
  );
}

/** Every frame of a stroke asks again for the passes of all its earlier groups, in every tile. */
const groupPasses = new LRUCache<string, Picture>({ max: GROUP_PASSES_KEPT });
const pointNumbers = new WeakMap<PathPoint, number>();
let pointsNumbered = 0;

/** A growing path keeps its points, and a number is far quicker to write than their values. */
function numberOf(point: PathPoint): number {
  const number = pointNumbers.get(point) ?? pointsNumbered++;
  pointNumbers.set(point, number);
  return number;
}

/** How much the path covers each pixel, in the red channel. */
export function pathPicture(path: Path, matrix: Matrix3, excerpt: Excerpt): Picture {
  const side = Math.sqrt(Math.abs(determinantOf(matrix)));
  const shared = { ...matrixParams(matrix), side, hardness: path.hardness };
  const withGroup = (earlier: Picture, group: readonly Segment[]): Picture => {
    const params: Record<string, Uniform> = { ...shared };
    for (let index = 0; index < SEGMENTS_PER_PASS; index++) {
      const [from, to] = group[index] ?? [UNUSED, UNUSED];
      params[`from_${index}`] = from;
      params[`to_${index}`] = to;
    }
    const inputs = { earlier: withStorage(earlier, 'cached') };
    return pass({ kernel: { code, params }, inputs, result: excerpt.depth, opaque: false });
  };

  const blank = flat(excerpt, [0, 0, 0, 0]);
  const segments = segmentsOf(path);
  const sharedKey = new Hasher().text(JSON.stringify(shared)).digest();
  const values = new Float32Array(4 * path.points.length);
  path.points.forEach((point, index) => values.set(point, 4 * index));
  return mosaic(blank, {
    key: new Hasher().text(sharedKey).words(values).digest(),
    over(rect) {
      const [near, margin] = [projectedBounds(matrix, rect), largestPixel(matrix, rect)];
      const passing = segments.filter((segment) => near && comesNear(segment, near, margin));
      let picture = blank;
      for (let start = 0; start < passing.length; start += SEGMENTS_PER_PASS) {
        const group = passing.slice(start, start + SEGMENTS_PER_PASS);
        const ends = group.map(([from, to]) => `${numberOf(from)} ${numberOf(to)}`);
        const key = `${sharedKey} ${picture.key} ${ends.join()}`;
        picture = groupPasses.get(key) ?? withGroup(picture, group);
        groupPasses.set(key, picture);
      }
      return picture;
    },
  });
}
