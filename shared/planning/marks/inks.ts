import gradientCode from '@shaders/paint/gradient.wgsl?raw';
import mismatchCode from '@shaders/paint/heal-mismatch.wgsl?raw';
import healCode from '@shaders/paint/heal.wgsl?raw';
import { pass, withStorage, type Picture } from '../../engine/picture';
import { rectOf, translate, type Point } from '../../base/geometry/rect';
import { gaussian, MAX_SIGMA } from '../../imaging/passes/gaussian';
import { cutOut } from '../../imaging/passes/overlay';
import { excerptSize, type Excerpt } from './excerpt';
import type { GradientInk, Stroke } from '../../document/marks/paint';
import { excerptToDocument, matrixParams, pixelSide, strokeBounds } from './path';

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

export function cloneInk(source: Picture, offset: Point, { level }: Excerpt): Picture {
  const scaled = (distance: number): number => Math.round(distance / 2 ** level);
  return cutOut(source, translate(rectOf(source), scaled(offset.x), scaled(offset.y)));
}

/** The texture from `offset` away, in the colours that `source` has around the track. */
export function healInk(
  { source, track }: Readonly<Record<'source' | 'track', Picture>>,
  offset: Point,
  stroke: Stroke,
  excerpt: Excerpt,
): Picture {
  const copied = cloneInk(source, offset, excerpt);
  const inputs = { source, track, copied, copied_track: cloneInk(track, offset, excerpt) };
  const { width, height } = strokeBounds(stroke) ?? stroke.area;
  const halfSide = Math.min(width, height) / 2;
  const radius = (stroke.path?.points[0]?.[2] ?? halfSide) / pixelSide(stroke.toDocument);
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
