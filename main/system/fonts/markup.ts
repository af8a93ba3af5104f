import { GENERIC_FONTS, type Lettering } from '@shared/imaging/lettering/lettering';

/**
 * libvips trims its picture to the ink, so a line would jump as taller letters were typed. An
 * invisible dot, one pixel high, above and below the text keeps whole lines in the picture.
 */
const STRUT = '<span font="sans-serif 1" alpha="1">.</span>';

/** The scripts that are written from right to left, and have fonts on most systems. */
const STARTS_FROM_RIGHT =
  /^\P{L}*[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]/u;

/** The fontconfig in libvips for Windows has no settings, so it would draw all three in one font. */
const GENERIC_ON_WINDOWS: Readonly<Record<(typeof GENERIC_FONTS)[number], string>> = {
  'sans-serif': 'Arial',
  serif: 'Times New Roman',
  monospace: 'Consolas',
};

function faceOf(font: string): string {
  const generic = GENERIC_FONTS.find((name) => name === font.toLowerCase());
  return generic && process.platform === 'win32' ? GENERIC_ON_WINDOWS[generic] : font;
}

function escaped(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/(?![\n\t])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu, '')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Pango's markup for the text, in which nothing that the user typed has a meaning. */
export function markupFor({ text, font, bold, italic }: Lettering, color: string): string {
  const style = `weight="${bold ? 'bold' : 'normal'}" style="${italic ? 'italic' : 'normal'}"`;
  const face = escaped(faceOf(font));
  const span = `<span face="${face}" ${style} color="${color}">${escaped(text)}</span>`;
  return [STRUT, span, STRUT].join('\n');
}

/** Pango swaps left and right for text that is written from the right. */
export function pangoAlignment({ text, align }: Lettering): Lettering['align'] {
  if (align === 'center' || !STARTS_FROM_RIGHT.test(text)) return align;
  return align === 'left' ? 'right' : 'left';
}
