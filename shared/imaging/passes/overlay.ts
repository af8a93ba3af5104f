import insetCode from '@shaders/passes/inset.wgsl?raw';
import sourceOverCode from '@shaders/lib/source-over.wgsl?raw';
import placeCode from '@shaders/passes/place.wgsl?raw';
import solidCode from '@shaders/passes/solid.wgsl?raw';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import { ints } from '../../engine/kernel';
import { pass, type Input, type Picture } from '../../engine/picture';
import { contains, intersect, rectOf, sameRect, translate } from '../../base/geometry/rect';
import type { Point, Rect, Size } from '../../base/geometry/rect';

/** An input that stands at `origin` in the output, and is not read outside its own area. */
export function placedInput(picture: Picture, origin: Point): Input {
  const needs = (rect: Rect): Rect[] => {
    const overlap = intersect(translate(rect, -origin.x, -origin.y), rectOf(picture));
    return overlap ? [overlap] : [];
  };
  return { picture, needs };
}

/** The part of `source` under `window`, bit for bit. What lies beyond the source is transparent. */
export function cutOut(source: Picture, window: Rect): Picture {
  if (sameRect(window, rectOf(source))) return source;
  const origin = { x: -window.x, y: -window.y };
  return pass({
    kernel: { code: placeCode, params: { origin: ints(origin.x, origin.y) } },
    inputs: { source: placedInput(source, origin) },
    size: window,
    result: 'moved',
    onlyMoves: true,
    opaque: source.opaque && contains(rectOf(source), window),
    trivial: true,
  });
}

/** One colour, given in sRGB, in the size, depth and space of `like`. */
export function solid(color: Rgba, like: Size & Pick<Picture, 'depth' | 'space'>): Picture {
  return pass({
    kernel: { code: solidCode, params: { color: colorInSpace(color, like.space) } },
    inputs: {},
    size: like,
    depth: like.depth,
    space: like.space,
    result: 'computed',
    opaque: color[3] === 1,
    trivial: true,
  });
}

/** `source` over `backdrop`, or in place of it. Both must be in the same space. */
export function overlay(
  backdrop: Picture,
  source: Picture,
  origin: Point,
  opacity: number | 'replace' = 1,
): Picture {
  // Covering with an opaque picture only moves values.
  const replace = opacity === 'replace' || (opacity === 1 && source.opaque);
  return pass({
    kernel: [
      {
        code: insetCode,
        constants: { REPLACE: replace },
        params: { origin: ints(origin.x, origin.y), opacity: replace ? 1 : opacity },
      },
      { code: sourceOverCode },
    ],
    inputs: { backdrop, source: placedInput(source, origin) },
    changes: { ...origin, width: source.width, height: source.height },
    result: replace ? 'moved' : 'computed',
    onlyMoves: replace,
    opaque: backdrop.opaque && (source.opaque || !replace),
  });
}

/** Blends transparency over a colour, for formats that have no alpha. */
export function overMatte(source: Picture, [red, green, blue]: Rgba): Picture {
  if (source.opaque) return source;
  return overlay(solid([red, green, blue, 1], source), source, { x: 0, y: 0 });
}
