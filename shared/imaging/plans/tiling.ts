import code from '@shaders/draw/pattern.wgsl?raw';
import { chain, rotation, transformedBounds, translation } from '../../base/geometry/affine';
import { scaling } from '../../base/geometry/projection';
import { grow, intersect, rectOf, translate, type Rect, type Size } from '../../base/geometry/rect';
import { pass } from '../../engine/picture';
import type { Tiling } from '../../pixels/color/pattern';
import { sizeAtLevel } from '../passes/reduce';
import { createPlan, readTwice, type Plan } from './plan';

/** The parts of a tile that a rectangle covers, where the tile repeats for ever. */
function wrapped(rect: Rect, tile: Size): Rect[] {
  const { width, height } = tile;
  const home = translate(
    rect,
    -Math.floor(rect.x / width) * width,
    -Math.floor(rect.y / height) * height,
  );
  return [0, width].flatMap((x) =>
    [0, height].flatMap((y) => intersect(translate(home, -x, -y), rectOf(tile)) ?? []),
  );
}

/** Covers `rect` with copies of `tile`. The offset is in the same coordinates as that. */
export function tiledPlan(tile: Plan, { scale, angle, offset }: Tiling, rect: Rect): Plan {
  const stored = readTwice(tile);
  // Photoshop enlarges from the middle of the first pixel, and reduces from its corner.
  const bias = Math.min(scale, 1) / 2;
  const coarsest = Math.ceil(Math.log2(Math.max(tile.width, tile.height)));
  return createPlan(rect, (level) => {
    const own = Math.min(Math.max(0, Math.floor(level - Math.log2(scale))), coarsest);
    const picture = stored.at(own);
    const toTile = chain(
      translation(0.5, 0.5),
      scaling(2 ** level, 2 ** level),
      translation(rect.x - offset.x - bias, rect.y - offset.y - bias),
      rotation(angle),
      scaling(1 / scale, 1 / scale),
      translation(0.5, 0.5),
      scaling(picture.width / tile.width, picture.height / tile.height),
      translation(-0.5, -0.5),
    );
    const needs = (part: Rect): Rect[] =>
      wrapped(grow(transformedBounds(toTile, part), 2), picture);
    return pass({
      kernel: { code, params: { across: toTile[0], down: toTile[1] } },
      inputs: { tile: { picture, needs, taps: 4 } },
      size: sizeAtLevel(rect, level),
      result: 'computed',
      opaque: picture.opaque,
    });
  });
}
