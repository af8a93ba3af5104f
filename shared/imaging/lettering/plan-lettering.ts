import inkCode from '@shaders/draw/ink-glyphs.wgsl?raw';
import acrossCode from '@shaders/draw/outline-across.wgsl?raw';
import downCode from '@shaders/draw/outline-down.wgsl?raw';
import { SRGB } from '../../pixels/color/color-space';
import { colorInSpace, type Rgba } from '../../pixels/color/css-color';
import { ints } from '../../engine/kernel';
import { pass, sourcePicture, withStorage, type Picture } from '../../engine/picture';
import { grow, rectOf } from '../../base/geometry/rect';
import type { PixelSource } from '../../pixels/pixel-source';
import { cutOut, overlay } from '../passes/overlay';
import { reduce, sizeAtLevel } from '../passes/reduce';
import { createPlan, type Plan } from '../plans/plan';

interface Ink {
  readonly color: Rgba;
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

/** Colours and outlines what `Fonts.draw` gave, in sRGB. The letters keep their place at the origin. */
export function planLettering(glyphs: PixelSource, { color, outline, outlineColor }: Ink): Plan {
  const margin = Math.ceil(outline);
  const bounds = grow(rectOf(glyphs), margin);
  return createPlan(bounds, (level) => {
    const start = -Math.round(margin / 2 ** level);
    const frame = (index: number): Picture =>
      cutOut(reduce(sourcePicture(glyphs, index), level), {
        x: start,
        y: start,
        ...sizeAtLevel(bounds, level),
      });
    const black = frame(0);
    const letters = pass({
      kernel: {
        code: inkCode,
        constants: { OWN_COLORS: glyphs.frames > 1 },
        params: { color: colorInSpace(color, SRGB) },
      },
      inputs: { black, white: frame(glyphs.frames - 1) },
      result: 'computed',
      opaque: false,
    });
    if (outline === 0) return letters;
    const behind = outlineOf(black, outline / 2 ** level, colorInSpace(outlineColor, SRGB));
    return withStorage(overlay(behind, letters, { x: 0, y: 0 }), 'cached');
  });
}
