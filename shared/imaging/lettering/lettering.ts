import { z } from 'zod';
import { clamp, type Point, type Rect } from '../../base/geometry/rect';
import type { PixelSource } from '../../pixels/pixel-source';
import { MAX_SIDE } from '../../pixels/pixels';
import type { TextLayout } from './layout';
import { runsSchema } from './runs';
import { fullStyle, letterStyleSchema, MAX_TEXT_LENGTH, MAX_TEXT_SIZE } from './style';

/** Every system has a font for each of these. */
export const GENERIC_FONTS = ['sans-serif', 'serif', 'monospace'] as const;
export const MAX_OUTLINE = 200;
export const VERTICAL_ALIGNMENTS = ['top', 'middle', 'bottom'] as const;

const side = z.number().min(1).max(MAX_SIDE);

const boxSchema = z.strictObject({
  width: side,
  /** Without one, it is as high as its lines. Lines that do not fit go on below it. */
  height: side.optional(),
  /** The letters get smaller until no word is broken, and the lines fit the height. */
  shrink: z.boolean().optional(),
  vertical: z.enum(VERTICAL_ALIGNMENTS).optional(),
});

export const letteringSchema = z.object({
  text: z.string().max(MAX_TEXT_LENGTH),
  ...letterStyleSchema.shape,
  runs: runsSchema.optional(),
  /** Lines wrap in it, and its top left corner is the origin. */
  box: boxSchema.optional(),
  /**
   * For text with no box. By default the origin is above the first line, at the left, middle or
   * right of the letters. On the baseline, it is the point that the lines are aligned to.
   */
  origin: z.literal('baseline').optional(),
  /** Without it, each letter is a whole number of pixels wide, which keeps small text even. */
  fractionalWidths: z.boolean().optional(),
});

export type TextBox = Readonly<z.output<typeof boxSchema>>;
/** All that decides how the letters look. Their outline is added on the GPU. */
export type Lettering = Readonly<z.output<typeof letteringSchema>>;

/**
 * Frame 0 has the letters in black. If they are not all of one colour, as with runs and emoji,
 * frame 1 has them as they look. Its position is measured from the text's origin.
 */
export interface Glyphs extends PixelSource, Point {
  /** The box or the lines. Ink may stand out beyond it. */
  readonly frame: Rect;
}

export interface Fonts {
  /** The installed families. */
  families(): Promise<readonly string[]>;
  /** The one that a name stands for, with the weights that it has, in order. */
  family(font: string): Promise<{ name: string; weights: number[] }>;
  layout(lettering: Lettering): Promise<TextLayout>;
  draw(lettering: Lettering): Promise<Glyphs>;
}

/** The same fields in the same order, whatever else `lettering` has. */
export function onlyLettering(lettering: Lettering): Lettering {
  const { text, runs, box, origin, fractionalWidths } = lettering;
  return { text, ...fullStyle(lettering), runs, box, origin, fractionalWidths };
}

/** With each of its font sizes changed. The box stays as it is. */
export function withSizes<Text extends Lettering>(
  text: Text,
  change: (size: number) => number,
): Text {
  const changed = (size: number): number => clamp(change(size), 1, MAX_TEXT_SIZE);
  const runs = text.runs?.map((run) => (run.size ? { ...run, size: changed(run.size) } : run));
  return { ...text, size: changed(text.size), ...(runs && { runs }) };
}

export function fontsIn({ font, runs = [] }: Lettering): string[] {
  return [...new Set([font, ...runs.flatMap((run) => run.font ?? [])])];
}

export function isMissingFont(font: string, families: readonly string[]): boolean {
  const isIt = (family: string): boolean => family.toLowerCase() === font.toLowerCase();
  return families.length > 0 && ![...GENERIC_FONTS, ...families].some(isIt);
}
