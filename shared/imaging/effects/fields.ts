import contourCode from '@shaders/effects/contour.wgsl?raw';
import acrossCode from '@shaders/effects/edge-across.wgsl?raw';
import downCode from '@shaders/effects/edge-down.wgsl?raw';
import reliefCode from '@shaders/effects/light-relief.wgsl?raw';
import mixCode from '@shaders/effects/mix-fields.wgsl?raw';
import outlineCode from '@shaders/effects/outline.wgsl?raw';
import rampCode from '@shaders/effects/ramp-colors.wgsl?raw';
import rescaleCode from '@shaders/effects/rescale.wgsl?raw';
import roughenCode from '@shaders/effects/roughen.wgsl?raw';
import shiftCode from '@shaders/effects/shift.wgsl?raw';
import speckleCode from '@shaders/lib/speckle.wgsl?raw';
import { grow, translate, type Point, type Rect } from '../../base/geometry/rect';
import { ints, type Kernel } from '../../engine/kernel';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { isStraight, sampleContour, type Contour } from '../../pixels/color/contour';
import type { Ramp } from '../../pixels/color/fill';
import { convolveAxis } from '../passes/convolve-axis';
import { gaussian } from '../passes/gaussian';
import { rampKernel } from '../passes/gradient';
import { placedInput } from '../passes/overlay';

/** A picture with one number for each pixel, in its red. Most run from 0 to 1. */
export type Field = Picture;

const CONTOUR_STEPS = 255;
/** Beyond this size a Gaussian, whose cost does not grow with it, stands in for the tent. */
const WIDEST_TENT = 128;

function mapField(source: Field, kernel: Kernel | readonly Kernel[]): Field {
  return pass({ kernel, inputs: { source }, result: 'intermediate', opaque: false });
}

/** The picture's alpha, with a clear margin all round. */
export function outlineOf(source: Picture, margin: number): Field {
  return pass({
    kernel: { code: outlineCode, params: { margin: ints(margin) } },
    inputs: { source: placedInput({ ...source, headroom: undefined }, { x: margin, y: margin }) },
    size: { width: source.width + 2 * margin, height: source.height + 2 * margin },
    result: 'intermediate',
    opaque: false,
  });
}

/** Takes `from` to 0 and `to` to 1, and goes no further. */
export function rescaled(field: Field, from: number, to: number): Field {
  const gain = 1 / (to - from);
  return mapField(field, { code: rescaleCode, params: { gain, lift: -from * gain } });
}

export function inverse(field: Field): Field {
  return rescaled(field, 1, 0);
}

/** The size of a weighted sum of two fields and 1. */
export function mixed(
  first: Field,
  second: Field,
  weights: readonly [number, number, number],
): Field {
  const kernel = { code: mixCode, params: { weights } };
  return pass({ kernel, inputs: { first, second }, result: 'intermediate' });
}

/** In pixels, and 1 beside a hard edge. It stops growing a little beyond `limit`. */
export function distanceTo(shape: Field, limit: number): Field {
  const radius = Math.ceil(limit) + 1;
  const [params, taps] = [{ radius: ints(radius) }, 2 * radius + 1];
  const rows = pass({
    kernel: { code: acrossCode, params },
    inputs: { shape: { picture: shape, needs: (rect) => [grow(rect, radius, 0)], taps } },
    result: 'intermediate',
  });
  return pass({
    kernel: { code: downCode, params },
    inputs: { rows: { picture: rows, needs: (rect) => [grow(rect, 0, radius)], taps } },
    result: 'intermediate',
  });
}

/** The shape with its edge moved out. What it covered in part becomes solid. */
export function widened(shape: Field, distance: number): Field {
  return distance > 0 ? rescaled(distanceTo(shape, distance), distance + 1, distance) : shape;
}

/** Photoshop's blur for effects: a tent that reaches `size` pixels each way. */
export function softened(field: Field, size: number): Field {
  if (size <= 1) return field;
  if (size > WIDEST_TENT) return gaussian(field, size / Math.sqrt(6));
  const radius = Math.ceil(size) - 1;
  const tent = Array.from({ length: 2 * radius + 1 }, (_, tap) => size - Math.abs(tap - radius));
  const total = tent.reduce((sum, weight) => sum + weight);
  const weights = tent.map((weight) => weight / total);
  return convolveAxis(convolveAxis(field, 'height', weights), 'width', weights);
}

/** Its edges are drawn out to fill what it leaves. */
export function shifted(field: Field, { x, y }: Point): Field {
  if (x === 0 && y === 0) return field;
  const [across, down] = [Math.floor(-x), Math.floor(-y)];
  const needs = (rect: Rect): Rect[] => [grow(translate(rect, across, down), 1)];
  return pass({
    kernel: {
      code: shiftCode,
      params: { whole: ints(across, down), part: [-x - across, -y - down] },
    },
    inputs: { source: { picture: stored(field), needs, taps: 4 } },
    result: 'intermediate',
  });
}

/** For a field that is read more than once. */
export function stored(field: Field): Field {
  return withStorage(field, 'cached');
}

export function contoured(field: Field, contour: Contour): Field {
  if (isStraight(contour)) return field;
  const tables = { levels: sampleContour(contour, CONTOUR_STEPS) };
  return mapField(field, { code: contourCode, constants: { LAST: CONTOUR_STEPS }, tables });
}

export function roughened(field: Field, noise: number): Field {
  if (noise === 0) return field;
  return mapField(field, { code: roughenCode + speckleCode, params: { noise } });
}

/** Colours that run from the start of the ramp, where the field is 1, to its end. */
export function colored(field: Field, ramp: Ramp): Picture {
  return mapField(field, [{ code: rampCode }, rampKernel(ramp, field.space)]);
}

interface Lighting {
  /** How many pixels high the relief is. Less than 0 presses it in. */
  readonly rise: number;
  /** Towards the light, with a length of 1. */
  readonly light: readonly [number, number, number];
  /** Outside this shape the slopes are turned round. */
  readonly pillow?: Field | undefined;
}

/** How squarely the light falls on each pixel of a relief. */
export function lit(heights: Field, { rise, light, pillow }: Lighting): Field {
  return pass({
    kernel: { code: reliefCode, params: { rise, light }, constants: { PILLOW: !!pillow } },
    inputs: {
      heights: { picture: stored(heights), needs: (rect) => [grow(rect, 1)], taps: 4 },
      shape: pillow ?? stored(heights),
    },
    result: 'intermediate',
  });
}
