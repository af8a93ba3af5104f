import { z } from 'zod';
import { parseCssColor } from '../../pixels/color/css-color';

/** `justify` fills each line of a box but the last of a paragraph. */
export const ALIGNMENTS = ['left', 'center', 'right', 'justify'] as const;
export const MAX_TEXT_LENGTH = 10_000;
export const MAX_TEXT_SIZE = 4000;
export const LETTER_SPACING = { min: -1, max: 10 } as const;
export const MAX_LINE_SPACING = 100;
export const MAX_RISE = 100;
export const [REGULAR, SEMIBOLD, BOLD] = [400, 600, 700];

export const letterStyleSchema = z.object({
  font: z.string().min(1).max(200),
  /** The height of an em, in pixels. */
  size: z.number().min(1).max(MAX_TEXT_SIZE),
  /** It raises the weight to 700. */
  bold: z.boolean(),
  italic: z.boolean(),
  /** In CSS syntax. */
  color: z
    .string()
    .max(4096)
    .refine((color) => parseCssColor(color) !== undefined, 'Not a colour'),
  /** A paragraph takes that of its first letter. */
  align: z.enum(ALIGNMENTS),
  weight: z.number().min(1).max(1000).optional(),
  underline: z.boolean().optional(),
  strikethrough: z.boolean().optional(),
  capitals: z.boolean().optional(),
  /** Added after each letter, in ems. */
  letterSpacing: z.number().min(LETTER_SPACING.min).max(LETTER_SPACING.max).optional(),
  /** How far the letters stand above the baseline, in ems. */
  rise: z.number().min(-MAX_RISE).max(MAX_RISE).optional(),
  /** From the baseline above to this one, in ems. With 0, the font decides. */
  lineSpacing: z.number().min(0).max(MAX_LINE_SPACING).optional(),
});

/** What can differ from one letter to the next. */
export type LetterStyle = Readonly<z.output<typeof letterStyleSchema>>;
export type FullStyle = { readonly [Name in keyof LetterStyle]-?: NonNullable<LetterStyle[Name]> };
export type StyleChanges = { readonly [Name in keyof LetterStyle]?: LetterStyle[Name] | undefined };

export const STYLE_NAMES = letterStyleSchema.keyof().options;

const DEFAULTS = {
  weight: REGULAR,
  underline: false,
  strikethrough: false,
  capitals: false,
  letterSpacing: 0,
  rise: 0,
  lineSpacing: 0,
};

/** Only the style, with nothing left out, whatever else the arguments have. */
export function fullStyle(base: LetterStyle, changes: StyleChanges = {}): FullStyle {
  const defaults: StyleChanges = DEFAULTS;
  const entries = STYLE_NAMES.map((name) => [name, changes[name] ?? base[name] ?? defaults[name]]);
  return Object.fromEntries(entries) as FullStyle;
}

export function weightOf({ bold, weight }: FullStyle): number {
  return bold ? Math.max(weight, BOLD) : weight;
}

/** Plain bold is kept as `bold`, which is what a recipe would say. */
export function withWeight(weight: number): Pick<FullStyle, 'bold' | 'weight'> {
  return weight === BOLD ? { bold: true, weight: REGULAR } : { bold: false, weight };
}

/** How much of the room that a line leaves is to its left. */
export function leadOf(align: FullStyle['align'], rtl: boolean): number {
  return { left: 0, center: 0.5, right: 1, justify: Number(rtl) }[align];
}
