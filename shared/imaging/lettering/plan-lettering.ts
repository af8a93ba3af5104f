import inkCode from '@shaders/draw/ink-glyphs.wgsl?raw';
import acrossCode from '@shaders/draw/outline-across.wgsl?raw';
import downCode from '@shaders/draw/outline-down.wgsl?raw';
import { SRGB } from '../../pixels/color/color-space';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import { ints } from '../../engine/kernel';
import { pass, sourcePicture, withStorage, type Picture } from '../../engine/picture';
import { grow, rectOf, translate } from '../../base/geometry/rect';
import { overlay } from '../passes/overlay';
import { reduce } from '../passes/reduce';
import { cropOrPadPlan } from '../plans/placing';
import { createPlan, mapPlan, type Plan } from '../plans/plan';
import type { Glyphs } from './lettering';

interface Outline {
  /** How far the outline stands out from the letters, in pixels. */
  readonly outline: number;
  readonly outlineColor: Rgba;
}

function outlineOf(glyphs: Picture, width: number, color: Rgba): Picture {
  const reach = Math.ceil(width);
  const taps = 2 * reach + 1;
  const rows = pass({
    kernel: { code: acrossCode, params: { reach: ints(reach) } },
    inputs: { glyphs: { picture: glyphs, needs: (rect) => [grow(rect, reach, 0)], taps } },
    result: 'intermediate',
  });
  return pass({
    kernel: { code: downCode, params: { reach: ints(reach), width, color } },
    inputs: { rows: { picture: rows, needs: (rect) => [grow(rect, 0, reach)], taps } },
    result: 'computed',
    opaque: false,
  });
}

/** `letters`, with an outline around the alpha of `shapes`. They keep their place. */
export function outlined(letters: Plan, shapes: Plan, { outline, outlineColor }: Outline): Plan {
  if (outline === 0) return letters;
  const bounds = grow(letters, Math.ceil(outline));
  return createPlan(bounds, (level) => {
    const [front, back] = [letters, shapes].map((plan) =>
      cropOrPadPlan(plan, bounds).at(level),
    ) as [Picture, Picture];
    const behind = outlineOf(back, outline / 2 ** level, colorInSpace(outlineColor, back.space));
    return withStorage(overlay(behind, front, { x: 0, y: 0 }), 'cached');
  });
}

/** Colours and outlines what `Fonts.draw` gave, in sRGB. */
export function planLettering(glyphs: Glyphs, ink: Outline & { readonly color: Rgba }): Plan {
  const bounds = translate(rectOf(glyphs), glyphs.x, glyphs.y);
  const frame = (index: number): Plan =>
    createPlan(bounds, (level) => reduce(sourcePicture(glyphs, index), level));
  const shapes = frame(0);
  const kernel = { code: inkCode, params: { color: colorInSpace(ink.color, SRGB) } };
  const inked = (black: Picture): Picture =>
    pass({ kernel, inputs: { black }, result: 'computed', opaque: false });
  return outlined(glyphs.frames > 1 ? frame(1) : mapPlan(shapes, inked), shapes, ink);
}
