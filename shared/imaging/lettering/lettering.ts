import { z } from 'zod';
import type { PixelSource } from '../../pixels/pixel-source';

export const ALIGNMENTS = ['left', 'center', 'right'] as const;
/** Every system has a font for each of these. */
export const GENERIC_FONTS = ['sans-serif', 'serif', 'monospace'] as const;
export const MAX_TEXT_LENGTH = 10_000;
export const MAX_TEXT_SIZE = 4000;
export const MAX_OUTLINE = 200;

export const letteringSchema = z.object({
  text: z.string().max(MAX_TEXT_LENGTH),
  font: z.string().min(1).max(200),
  /** The height of an em, in pixels. */
  size: z.number().min(1).max(MAX_TEXT_SIZE),
  bold: z.boolean(),
  italic: z.boolean(),
  align: z.enum(ALIGNMENTS),
});

/** All that decides the shapes of the letters. Their colour and outline are added on the GPU. */
export type Lettering = Readonly<z.output<typeof letteringSchema>>;

export interface Fonts {
  /** The installed families. It is empty where the system will not say. */
  families(): Promise<readonly string[]>;
  /**
   * Frame 0 has the text in black. If some glyphs have colours of their own, as emoji do, frame 1
   * has it in white, and any other colour lies between the two.
   */
  draw(lettering: Lettering): Promise<PixelSource>;
}

/** The same fields in the same order, whatever else `lettering` has. */
export function onlyLettering({ text, font, size, bold, italic, align }: Lettering): Lettering {
  return { text, font, size, bold, italic, align };
}

export function isMissingFont(font: string, families: readonly string[]): boolean {
  const isIt = (family: string): boolean => family.toLowerCase() === font.toLowerCase();
  return families.length > 0 && ![...GENERIC_FONTS, ...families].some(isIt);
}
