import { pass, type Picture } from '../../engine/picture';
import solidCode from '@shaders/passes/solid.wgsl?raw';
import type { Rgba } from '../../pixels/color/css-color';
import { translate, type Point, type Rect, type Size } from '../../base/geometry/rect';
import { wholePixels } from '../../document/marks/bounds';
import { sizeAtLevel } from '../../imaging/passes/reduce';
import type { Encoding } from '../../imaging/plans/plan';
import type { Resources } from '../resources';

/** What marks are drawn with, wherever they are wanted. */
export interface Surroundings extends Encoding {
  readonly resources: Resources;
}

/** Which part of an endless plane a picture shows, and how. */
export interface Excerpt extends Surroundings {
  /** At full size. */
  readonly window: Rect;
  readonly level: number;
}

export function excerptSize({ window, level }: Excerpt): Size {
  return sizeAtLevel(window, level);
}

/** The part of the plane that these pixels of the picture show. */
export function onPlane({ window, level }: Excerpt, rect: Rect): Rect {
  const step = 2 ** level;
  return {
    x: window.x + rect.x * step,
    y: window.y + rect.y * step,
    width: rect.width * step,
    height: rect.height * step,
  };
}

export function inPicture({ window, level }: Excerpt, point: Point): Point {
  return { x: (point.x - window.x) / 2 ** level, y: (point.y - window.y) / 2 ** level };
}

/** The pixels of the picture that show any of this part of the plane. */
export function pixelsOf(excerpt: Excerpt, rect: Rect): Rect {
  const step = 2 ** excerpt.level;
  const size = { width: rect.width / step, height: rect.height / step };
  return wholePixels({ ...inPicture(excerpt, rect), ...size });
}

/** The same view, of a plane whose origin stands at `origin`. */
export function relativeTo(excerpt: Excerpt, origin: Point): Excerpt {
  return { ...excerpt, window: translate(excerpt.window, -origin.x, -origin.y) };
}

/** One value everywhere, as given, at the excerpt's depth. */
export function flat(excerpt: Excerpt, color: Rgba): Picture {
  const { depth, space } = excerpt;
  return pass({
    kernel: { code: solidCode, params: { color } },
    inputs: {},
    size: excerptSize(excerpt),
    depth,
    space,
    result: depth,
    opaque: color[3] === 1,
    trivial: true,
  });
}
