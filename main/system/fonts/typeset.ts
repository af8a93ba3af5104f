import { createHash } from 'node:crypto';
import type { Sharp } from 'sharp';
import { UserError } from '@shared/base/errors';
import {
  area,
  enclose,
  fromEdges,
  translate,
  type Point,
  type Rect,
} from '@shared/base/geometry/rect';
import type { Line, TextLayout } from '@shared/imaging/lettering/layout';
import type { Glyphs, Lettering } from '@shared/imaging/lettering/lettering';
import { leadOf } from '@shared/imaging/lettering/style';
import { SRGB } from '@shared/pixels/color/color-space';
import { samplePixels } from '@shared/pixels/pixel-source';
import type { Pixels } from '@shared/pixels/pixels';
import { runAmongOthers } from '../vips';
import { Drawing } from './drawing';
import { setLines } from './lines';
import { shapeText } from './shaping';

const MAX_PIXELS = 100e6;
/** The most that libvips draws of an SVG. */
const MAX_SIDE = 32_767;
/** Above and below text that is placed by its top. */
const MARGIN = 2;

export interface Typeset {
  readonly layout: TextLayout;
  /** The families that its letters were taken from. */
  readonly families: readonly string[];
  /** Less than 1 if the letters were shrunk to fit. */
  readonly scale: number;
  /** The point on the first baseline that text with no box is aligned to. */
  readonly anchor: Point;
  /** The picture that `glyphs` places, in its colours. */
  png(): Promise<Buffer>;
  /** Throws a `UserError` if it is too large. */
  glyphs(): Glyphs;
}

/** The rectangle that the text is placed by, and where its origin is. */
function frameOf(
  { box, origin, align }: Lettering,
  lines: readonly Line[],
  ink: Rect | undefined,
): { frame: Rect; origin: Point } {
  const { baseline = 0, rtl = false } = lines[0] ?? {};
  const bottom = Math.max(...lines.map((line) => line.bottom), 1);
  if (box)
    return {
      frame: fromEdges(0, 0, Math.ceil(box.width), Math.ceil(box.height ?? bottom)),
      origin: { x: 0, y: 0 },
    };
  const spine = { x: 0, y: -MARGIN, width: 1, height: bottom + 2 * MARGIN };
  const frame = enclose([spine, ink ?? spine]);
  if (origin === 'baseline') return { frame, origin: { x: 0, y: baseline } };
  return {
    frame,
    origin: { x: frame.x + Math.floor(frame.width * leadOf(align, rtl)), y: frame.y },
  };
}

function movedLine(line: Line, { x, y }: Point): Line {
  return {
    ...line,
    ...{ x: line.x - x, top: line.top - y, baseline: line.baseline - y, bottom: line.bottom - y },
    cells: line.cells.map((cell) => ({ ...cell, left: cell.left - x, right: cell.right - x })),
  };
}

function withSvg<Result>(svg: string, run: (image: Sharp) => Promise<Result>): Promise<Result> {
  return runAmongOthers({ input: Buffer.from(svg), options: { unlimited: true }, run });
}

async function rasterise(svg: string): Promise<Pixels> {
  const { data, info } = await withSvg(svg, (image) =>
    image.raw().toBuffer({ resolveWithObject: true }),
  );
  return { width: info.width, height: info.height, format: 'u8', data };
}

function glyphsOf(
  drawing: Drawing,
  { frame, bounds, origin }: { frame: Rect; bounds: Rect; origin: Point },
  color: string,
): Glyphs {
  if (area(bounds) > MAX_PIXELS || Math.max(bounds.width, bounds.height) > MAX_SIDE) {
    const nextStep = 'Make it smaller, or break it into more lines.';
    throw new UserError('too-large', 'The text is too large to draw.', { nextStep });
  }
  const svgs = (drawing.isAllIn(color) ? [false] : [false, true]).map((colored) =>
    drawing.svg(bounds, colored),
  );
  const frames: Promise<Pixels>[] = [];
  return {
    ...translate(bounds, -origin.x, -origin.y),
    frame: translate(frame, -origin.x, -origin.y),
    id: `text-${createHash('sha256').update(svgs.join()).digest('hex')}`,
    ...{ format: 'u8', space: SRGB, opaque: false, frames: svgs.length },
    read: async ({ rect, frame: index, step }) =>
      samplePixels(await (frames[index] ??= rasterise(svgs[index] ?? '')), rect, step),
  };
}

/** HarfBuzz chooses and places the glyphs, and libvips fills their outlines when pixels are asked for. */
export async function typeset(lettering: Lettering): Promise<Typeset> {
  const { lines, placed, scale } = setLines(await shapeText(lettering), lettering);
  const drawing = new Drawing(placed);
  const { frame, origin } = frameOf(lettering, lines, drawing.ink);
  const bounds = enclose([frame, drawing.ink ?? frame]);
  let glyphs: Glyphs | undefined;
  return {
    layout: { lines: lines.map((line) => movedLine(line, origin)) },
    families: [...new Set(placed.flatMap(({ face }) => face.entry.listed[0] ?? []))],
    scale,
    anchor: { x: -origin.x, y: (lines[0]?.baseline ?? 0) - origin.y },
    png: () => withSvg(drawing.svg(bounds, true), (image) => image.png().toBuffer()),
    glyphs: () => (glyphs ??= glyphsOf(drawing, { frame, bounds, origin }, lettering.color)),
  };
}
