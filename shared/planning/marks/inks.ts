import gradientCode from '@shaders/paint/gradient.wgsl?raw';
import mismatchCode from '@shaders/paint/heal-mismatch.wgsl?raw';
import healCode from '@shaders/paint/heal.wgsl?raw';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { rectOf, translate, type Point, type Rect } from '../../base/geometry/rect';
import { gaussian, gaussianRadius, MAX_SIGMA } from '../../imaging/passes/gaussian';
import { cutOut } from '../../imaging/passes/overlay';
import { excerptSize, type Excerpt } from './excerpt';
import type { GradientInk, Stroke } from '../../document/marks/paint';
import { excerptToDocument, matrixParams, radiusOnSheet, strokeBounds } from './path';

export function gradientInk(ink: GradientInk, stroke: Stroke, excerpt: Excerpt): Picture {
  const { from, to, colors } = ink;
  return pass({
    kernel: {
      code: gradientCode,
      params: {
        ...matrixParams(excerptToDocument(stroke, excerpt)),
        start: [from.x, from.y],
        along: [to.x - from.x, to.y - from.y],
        radial: ink.shape === 'radial',
        first: colors[0],
        last: colors[1],
      },
    },
    inputs: {},
    size: excerptSize(excerpt),
    depth: excerpt.depth,
    space: excerpt.space,
    result: 'computed',
  });
}

/** At each pixel, what `source` has `offset` away. With a `part`, only for those pixels. */
export function shifted(
  source: Picture,
  offset: Point,
  { level }: Excerpt,
  part: Rect = rectOf(source),
): Picture {
  const scaled = (distance: number): number => Math.round(distance / 2 ** level);
  return cutOut(source, translate(part, scaled(offset.x), scaled(offset.y)));
}

function halfSideOf(stroke: Stroke): number {
  const { width, height } = strokeBounds(stroke) ?? stroke.area;
  return Math.min(width, height) / 2;
}

/** How far around itself a healing stroke looks, on its sheet. */
export function healReach(stroke: Stroke, level: number): number {
  const step = 2 ** level;
  return gaussianRadius(Math.min(MAX_SIGMA, Math.max(1, halfSideOf(stroke) / 2 / step))) * step;
}

/** The texture of `copied`, in the colours that `source` has around the track. */
export function healInk(
  pictures: Readonly<Record<'source' | 'track' | 'copied' | 'copiedTrack', Picture>>,
  stroke: Stroke,
  excerpt: Excerpt,
): Picture {
  const { source, track, copied, copiedTrack } = pictures;
  const inputs = { source, track, copied, copied_track: copiedTrack };
  const halfSide = halfSideOf(stroke);
  const radius = radiusOnSheet(stroke) ?? halfSide;
  const mismatch = withStorage(
    pass({ kernel: { code: mismatchCode }, inputs, result: 'intermediate' }),
    'cached',
  );
  const blurred = (sigma: number): Picture =>
    gaussian(mismatch, Math.min(MAX_SIGMA, Math.max(1, sigma / 2 ** excerpt.level)));
  return pass({
    kernel: { code: healCode },
    inputs: { copied, narrow: blurred(radius / 6), wide: blurred(halfSide / 2) },
    result: 'computed',
    opaque: false,
  });
}
