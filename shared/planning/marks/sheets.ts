import sourceOverCode from '@shaders/lib/source-over.wgsl?raw';
import thinCode from '@shaders/lib/thin.wgsl?raw';
import amountCode from '@shaders/paint/amount.wgsl?raw';
import eraseBelowCode from '@shaders/paint/erase-below.wgsl?raw';
import eraseColorCode from '@shaders/paint/erase-color.wgsl?raw';
import layInkCode from '@shaders/paint/lay-ink.wgsl?raw';
import paintedCode from '@shaders/paint/painted.wgsl?raw';
import { ints } from '../../engine/kernel';
import { keyOver, mosaic } from '../../engine/mosaic';
import { pass, type Pass, type PassResult, type Picture } from '../../engine/picture';
import { chain, isAffine, isWholeMove, translation } from '../../base/geometry/affine';
import { EVERYWHERE, projectedBounds } from '../../base/geometry/projecting';
import { scaling } from '../../base/geometry/projection';
import { grow, translate } from '../../base/geometry/rect';
import { widestFormat, type SampleFormat } from '../../pixels/pixels';
import { maskBounds, wholePixels } from '../../document/marks/bounds';
import type { Mask } from '../../document/marks/mask';
import { toFormat } from '../../engine/to-format';
import { warp } from '../../imaging/passes/warp';
import { flat, excerptSize, onPlane, pixelsOf, type Excerpt, type Surroundings } from './excerpt';
import { shifted, gradientInk, healInk } from './inks';
import type { Ink, Paint, Stroke } from '../../document/marks/paint';
import { excerptToDocument, pathBounds, pathPicture, strokeReaches } from './path';
import { tilePicture } from './tile-picture';

/** Below this an alpha is rounded to nothing, and keeps no colour either. */
const FAINTEST: Readonly<Record<SampleFormat, number>> = {
  u8: 0.5 / 255,
  u16: 0.5 / 65535,
  f32: 1e-9,
};

/** A `Paint` as pictures, at the document's depth. */
export interface Sheets {
  readonly color: Picture;
  readonly erased: Picture;
}

export interface PaintContext {
  readonly excerpt: Excerpt;
  /** What is painted on. */
  readonly source: Picture;
  /** Handed in, because masks are painted on too. */
  drawMask(mask: Mask, excerpt: Excerpt): Picture;
}

export interface Painter extends Pick<PaintContext, 'drawMask'> {
  readonly surroundings: Surroundings;
}

function selectionPicture(stroke: Stroke, context: Omit<PaintContext, 'source'>): Picture {
  const { limit, toDocument } = stroke;
  const { excerpt } = context;
  if (!limit) return flat(excerpt, [1, 1, 1, 1]);
  if (isWholeMove(toDocument)) {
    const window = translate(
      excerpt.window,
      Math.round(toDocument[0][2]),
      Math.round(toDocument[1][2]),
    );
    return context.drawMask(limit, { ...excerpt, window });
  }
  const step = 2 ** excerpt.level;
  // Under a perspective the excerpt can reach the horizon, but the stroke does not.
  const reach = stroke.path ? pathBounds(stroke.path) : maskBounds(limit, EVERYWHERE);
  const within = isAffine(toDocument) ? EVERYWHERE : reach && wholePixels(grow(reach, step));
  const shown = within && projectedBounds(toDocument, excerpt.window, within);
  if (!shown) return flat(excerpt, [0, 0, 0, 1]);
  const window = grow(shown, step);
  const toMask = chain(translation(-window.x, -window.y), scaling(1 / step, 1 / step));
  return warp(context.drawMask(limit, { ...excerpt, window }), {
    matrix: chain(excerptToDocument(stroke, excerpt), toMask),
    size: excerptSize(excerpt),
    filter: 'linear',
    edge: 'clamp',
  });
}

function inkPicture(
  ink: Exclude<Ink, { kind: 'erase' }>,
  stroke: Stroke,
  { track, sheets }: { readonly track: Picture; readonly sheets: Sheets },
  context: PaintContext,
): Picture {
  const { excerpt } = context;
  if (ink.kind === 'color') return flat(excerpt, ink.color);
  if (ink.kind === 'gradient') return gradientInk(ink, stroke, excerpt);
  const source = underSheets(sheets, context, false);
  const copied = shifted(source, ink.offset, excerpt);
  if (ink.kind === 'clone') return copied;
  const copiedTrack = shifted(track, ink.offset, excerpt);
  return healInk({ source, track, copied, copiedTrack }, stroke, excerpt);
}

export function trackOf(stroke: Stroke, excerpt: Excerpt): Picture {
  return stroke.path
    ? pathPicture(stroke.path, excerptToDocument(stroke, excerpt), excerpt)
    : flat(excerpt, [1, 1, 1, 1]);
}

/** A pass whose code can ask for the `amount` of the stroke at a pixel. */
function strokePass(
  stroke: Stroke,
  context: Omit<PaintContext, 'source'>,
  code: string,
  inputs: Pass['inputs'],
  result: PassResult,
): Picture {
  const { excerpt } = context;
  const { x, y, width, height } = pixelsOf(excerpt, stroke.area);
  const params = {
    area: ints(x, y, x + width, y + height),
    opacity: stroke.opacity,
    faintest: FAINTEST[excerpt.depth],
  };
  return pass({
    kernel: [{ code }, { code: amountCode, params }, { code: sourceOverCode }],
    inputs: { ...inputs, selection: selectionPicture(stroke, context) },
    result,
    opaque: false,
  });
}

/** As much of `ink` as the stroke lays down, on nothing. */
export function inkAlone(
  stroke: Stroke,
  pictures: Readonly<Record<'ink' | 'track', Picture>>,
  context: Omit<PaintContext, 'source'>,
): Picture {
  const color = flat(context.excerpt, [0, 0, 0, 0]);
  return strokePass(stroke, context, layInkCode, { color, ...pictures }, 'computed');
}

function withStroke(sheets: Sheets, stroke: Stroke, context: PaintContext): Sheets {
  const { excerpt } = context;
  const { ink } = stroke;
  const track = trackOf(stroke, excerpt);
  const change = (sheet: Picture, code: string, inputs: Pass['inputs']): Picture => {
    const changed = strokePass(stroke, context, code, { ...inputs, track }, excerpt.depth);
    return mosaic(sheet, {
      key: changed.key,
      over: (rect) =>
        strokeReaches(stroke, onPlane(excerpt, rect), excerpt.level) ? changed : undefined,
    });
  };
  const { color, erased } = sheets;
  if (ink.kind === 'erase') {
    return {
      color: change(color, eraseColorCode, { color }),
      erased: change(erased, eraseBelowCode, { color, erased }),
    };
  }
  const inputs = { color, ink: inkPicture(ink, stroke, { track, sheets }, context) };
  return { color: change(color, layInkCode, inputs), erased };
}

export function sheetsOf({ color, erased, strokes }: Paint, context: PaintContext): Sheets {
  const { excerpt } = context;
  const stored = { color: tilePicture(color, excerpt), erased: tilePicture(erased, excerpt) };
  return strokes.reduce((sheets, stroke) => withStroke(sheets, stroke, context), stored);
}

export function underSheets(
  sheets: Sheets,
  { source, excerpt }: Omit<PaintContext, 'drawMask'>,
  whole: boolean,
): Picture {
  const base = toFormat(source, widestFormat([source.format, excerpt.depth]));
  const opaque = source.opaque && whole;
  const blank = flat(excerpt, [0, 0, 0, 0]);
  const painted = (erased: Picture): Picture =>
    pass({
      kernel: [{ code: paintedCode }, { code: thinCode }, { code: sourceOverCode }],
      inputs: { source: base, color: sheets.color, erased },
      result: base.format === 'f32' ? 'computed' : base.format,
      opaque,
    });
  const [withErasing, withoutErasing] = [painted(sheets.erased), painted(blank)];
  return mosaic(base, {
    key: withErasing.key,
    opaque,
    over(rect) {
      if (keyOver(sheets.erased, rect) !== blank.key) return withErasing;
      return keyOver(sheets.color, rect) === blank.key ? undefined : withoutErasing;
    },
  });
}

export function erases({ erased, strokes }: Paint): boolean {
  return Object.keys(erased).length > 0 || strokes.some(({ ink }) => ink.kind === 'erase');
}

/** The source with the paint on it. Where there is none, it is the source, bit for bit. */
export function paintedPicture(paint: Paint, context: PaintContext): Picture {
  return underSheets(sheetsOf(paint, context), context, !erases(paint));
}
