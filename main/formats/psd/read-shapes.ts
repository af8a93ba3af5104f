import type { Layer as PsdLayer, UnitsValue, VectorContent } from 'ag-psd';
import { chain, translation } from '@shared/base/geometry/affine';
import { scaling } from '@shared/base/geometry/projection';
import { area, clamp, fromEdges, intersect, type Rect } from '@shared/base/geometry/rect';
import { distance, plus } from '@shared/base/geometry/vector';
import type { Layer } from '@shared/document/layer';
import type { LayerBase } from '@shared/document/layer-base';
import { movedToBox } from '@shared/imaging/plans/filling';
import { componentsOf, isBoundless } from '@shared/imaging/shapes/areas';
import { MAX_DASH_LENGTH, MAX_DASHES, MAX_MITER_LIMIT } from '@shared/imaging/shapes/paintwork';
import { MAX_STROKE_WIDTH, PLAIN_LINE, shows } from '@shared/imaging/shapes/paintwork';
import type { Line, Paintwork } from '@shared/imaging/shapes/paintwork';
import { pathBounds, projectPath, type BezierPath, type Knot } from '@shared/imaging/shapes/path';
import { figureBox, strokeBox } from '@shared/imaging/shapes/plan-figure';
import type { Shape } from '@shared/imaging/shapes/shape';
import { figureOf } from '@shared/imaging/shapes/shape-figure';
import { hexColor, parseCssColor } from '@shared/pixels/color/css-color';
import type { Fill } from '@shared/pixels/color/fill';
import { MAX_PIXELS, MAX_SIDE } from '@shared/pixels/pixels';
import type { Palette } from './colors';
import { fromPsdFill } from './fills';
import { fitsDocument, fromPsdPath } from './paths';

type Stroke = NonNullable<PsdLayer['vectorStroke']>;
type Setting = Palette & { readonly canvas: Rect };

const PER_INCH: Readonly<Record<string, number>> = {
  Points: 72,
  Picas: 6,
  Inches: 1,
  Millimeters: 25.4,
  Centimeters: 2.54,
};
/** In pixels: how far a path may be from the rectangle or the ellipse that it is taken for. */
const SAME_OUTLINE = 0.02;

function isDrawable(content: VectorContent | undefined): boolean {
  return content?.type === 'color' || (content?.type === 'solid' && content.colorStops.length > 0);
}

function inPixels(length: UnitsValue | undefined, { resolution = 72 }: Stroke): number {
  const perInch = PER_INCH[length?.units ?? ''];
  return (length?.value ?? 0) * (perInch ? resolution / perInch : 1) || 0;
}

/** Whether its outline is one that only a mask can be: soft, faint, inverted, switched off or empty. */
function isMaskedFill({ vectorMask, mask }: PsdLayer): boolean {
  const { invert, disable, paths = [] } = vectorMask ?? {};
  const isEmpty = paths.every(({ knots }) => knots.length === 0);
  return Boolean(
    invert || disable || isEmpty || mask?.vectorMaskFeather || (mask?.vectorMaskDensity ?? 1) < 1,
  );
}

/** Photoshop's Align Edges stretches each part of a path to the nearest whole pixels. */
function aligned(path: BezierPath): BezierPath {
  return componentsOf(path).flatMap((part) => {
    const [from, to] = [pathBounds(part), figureBox({ path: part })];
    if (!from || from.width < 1 || from.height < 1) return part;
    const stretch = scaling(to.width / from.width, to.height / from.height);
    return projectPath(
      part,
      chain(translation(-from.x, -from.y), stretch, translation(to.x, to.y)),
    );
  });
}

/** Photoshop makes the stroke's area from nothing, so a path that only ever narrows has none. */
function hasStroke({ vectorStroke, vectorMask }: PsdLayer): boolean {
  const [first, ...later] = vectorMask?.paths ?? [];
  const widens = later.some(({ operation }) => operation === 'combine' || operation === 'exclude');
  return vectorStroke?.strokeEnabled === true && (first?.operation !== 'intersect' || widens);
}

/** Some programs move or crop the pixels and leave the path, and it is the pixels that were seen. */
function liesOnPixels(box: Rect, { left = 0, top = 0, right = 0, bottom = 0 }: PsdLayer): boolean {
  return (
    right <= left ||
    bottom <= top ||
    intersect(box, fromEdges(left, top, right, bottom)) !== undefined
  );
}

export function isEditableShape(given: PsdLayer): boolean {
  const { vectorFill, vectorMask, vectorStroke: stroke = {} } = given;
  if (!vectorFill || !vectorMask || !fitsDocument(vectorMask)) return false;
  const box = figureBox({ path: fromPsdPath(vectorMask) });
  // Its stroke has to fit too.
  if (2 * Math.max(box.width, box.height) > MAX_SIDE || 2 * area(box) > MAX_PIXELS) return false;
  if (!isMaskedFill(given) && !liesOnPixels(box, given)) return false;
  if (stroke.fillEnabled !== false && !isDrawable(vectorFill)) return false;
  return (
    !stroke.strokeEnabled ||
    (isDrawable(stroke.content) &&
      (stroke.blendMode ?? 'normal') === 'normal' &&
      inPixels(stroke.lineWidth, stroke) <= MAX_STROKE_WIDTH &&
      !isMaskedFill(given))
  );
}

function faded(fill: Fill, opacity: number): Fill {
  if (opacity === 1) return fill;
  if (typeof fill !== 'string')
    return {
      ...fill,
      opacities: fill.opacities.map((stop) => ({ ...stop, opacity: stop.opacity * opacity })),
    };
  const [red = 0, green = 0, blue = 0] = parseCssColor(fill) ?? [];
  return hexColor([red, green, blue, opacity]);
}

async function paintOver(
  box: Rect,
  content: VectorContent | undefined,
  setting: Setting,
): Promise<Fill> {
  const fill = (content && (await fromPsdFill(content, setting))) ?? 'transparent';
  const spansCanvas = content && 'align' in content && content.align === false;
  return spansCanvas && typeof fill !== 'string' ? movedToBox(fill, setting.canvas, box) : fill;
}

function lineOf(stroke: Stroke, width: number): Line {
  return {
    position: stroke.lineAlignment ?? 'center',
    cap: stroke.lineCapType ?? 'butt',
    join: stroke.lineJoinType ?? 'miter',
    miterLimit: clamp(stroke.miterLimit || PLAIN_LINE.miterLimit, 1, MAX_MITER_LIMIT),
    dashes: (stroke.lineDashSet ?? [])
      .slice(0, MAX_DASHES)
      .map(({ value }) => clamp(value || 0, 0, MAX_DASH_LENGTH)),
    dashOffset: width > 0 ? inPixels(stroke.lineDashOffset, stroke) / width : 0,
  };
}

async function paintworkOf(
  given: PsdLayer,
  path: BezierPath,
  setting: Setting,
): Promise<Paintwork> {
  const { vectorFill, vectorStroke: stroke } = given;
  const strokeWidth = stroke ? clamp(inPixels(stroke.lineWidth, stroke), 0, MAX_STROKE_WIDTH) : 1;
  const line = stroke ? lineOf(stroke, strokeWidth) : PLAIN_LINE;
  const figure = { path, fill: 'transparent', stroke: 'transparent', strokeWidth, line };
  const over = await paintOver(
    strokeBox(figure),
    hasStroke(given) ? stroke?.content : undefined,
    setting,
  );
  return {
    fill: await paintOver(
      figureBox(figure),
      stroke?.fillEnabled === false ? undefined : vectorFill,
      setting,
    ),
    stroke: shows(over) ? faded(over, clamp(stroke?.opacity ?? 1, 0, 1)) : over,
    strokeWidth,
    line,
  };
}

function sameKnot(a: Knot, b: Knot, shift: Rect): boolean {
  return ([undefined, 'before', 'after'] as const).every((side) => {
    const [own, other] = [(side && a[side]) ?? a, (side && b[side]) ?? b];
    return distance(plus(own, shift), other) <= SAME_OUTLINE;
  });
}

/** The rectangle or the ellipse on whole pixels that the path is, which then keeps its own controls. */
function shapeOf(given: PsdLayer, path: BezierPath, paintwork: Paintwork): Shape | undefined {
  const [{ knots = [], closed = false } = {}, other] = path;
  if (other || !closed || isBoundless(path)) return undefined;
  const box = figureBox({ path });
  const radius =
    given.vectorOrigination?.keyDescriptorList[0]?.keyOriginRRectRadii?.topLeft.value ?? 0;
  const extent = { x: box.width, y: box.height };
  const candidates: Shape[] = [
    { ...paintwork, shape: 'rectangle', extent, radius: Math.max(radius || 0, 0) },
    { ...paintwork, shape: 'ellipse', extent, radius: 0 },
  ];
  return candidates.find((shape) => {
    const own = figureOf(shape).path[0]?.knots ?? [];
    // Dashes begin at the first knot.
    const starts = paintwork.line?.dashes.length ? [0] : own.keys();
    return (
      own.length === knots.length &&
      [...starts].some((start) =>
        knots.every((knot, index) =>
          sameKnot(own[(start + index) % own.length] ?? knot, knot, box),
        ),
      )
    );
  });
}

/** A shape layer as a shape or a path. If its outline has to be a mask, it is the fill layer under that. */
export async function readShape(
  given: PsdLayer,
  base: LayerBase,
  setting: Setting,
): Promise<Layer | undefined> {
  if (!given.vectorMask || !isEditableShape(given)) return undefined;
  const stored = fromPsdPath(given.vectorMask);
  const path = given.usingAlignedRendering ? aligned(stored) : stored;
  const { canvas } = setting;
  const box = figureBox({ path });
  if (isMaskedFill(given)) {
    const { x, y, ...size } = path.length > 0 ? box : canvas;
    const content = given.vectorStroke?.fillEnabled === false ? undefined : given.vectorFill;
    const fill = await paintOver({ x, y, ...size }, content, setting);
    return { ...base, kind: 'fill', offset: { x, y }, size, fill };
  }
  const paintwork = await paintworkOf(given, path, setting);
  const shape = shapeOf(given, path, paintwork);
  return shape
    ? { ...base, ...shape, kind: 'shape', offset: { x: box.x, y: box.y } }
    : { ...base, ...paintwork, kind: 'path', path };
}
