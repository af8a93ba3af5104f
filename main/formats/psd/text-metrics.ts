import type { Line } from '@shared/imaging/lettering/layout';
import type { Lettering } from '@shared/imaging/lettering/lettering';
import { stylesIn } from '@shared/imaging/lettering/runs';
import { weightOf, type FullStyle } from '@shared/imaging/lettering/style';
import type { Typeface } from '../../system/fonts/typeface';

/** Photoshop's automatic line spacing, in ems. */
export const AUTO_LEADING = 1.2;
const USUAL_STEM = 0.72;

export async function typefaceOf(style: FullStyle): Promise<Typeface> {
  const { faceFor } = await import('../../system/fonts/typeface');
  return faceFor({ family: style.font, weight: weightOf(style), italic: style.italic });
}

/** In Photoshop a box begins at the top of the first line's "d". This is how far below Lozenge's top that is. */
export async function headroomOf(lettering: Lettering, line: Line | undefined): Promise<number> {
  const stems = stylesIn(lettering, line ?? { start: 0, end: 0 }).map(async (style) => {
    const face = await typefaceOf(style);
    const glyph = face.font.nominalGlyph('d'.charCodeAt(0));
    return -((glyph && face.inkOf(glyph)?.y) || -USUAL_STEM) * style.size;
  });
  return Math.round((line?.baseline ?? 0) - Math.max(...(await Promise.all(stems))));
}
