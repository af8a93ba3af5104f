import { lettersIn } from '@shared/imaging/lettering/boundaries';
import type { Lettering } from '@shared/imaging/lettering/lettering';
import { spansOf, type Span, type TextRange } from '@shared/imaging/lettering/runs';
import { fullStyle, REGULAR, weightOf, type FullStyle } from '@shared/imaging/lettering/style';
import { EMOJI, type FaceRequest } from './face';
import { glyphsFor, type Glyph, type Letter as ShapedLetter, type Styled } from './glyph-choice';
import { faceFor, faceWith, UNITS, type Typeface } from './typeface';
import { breaksIn, isEmoji, languageOf, levelsOf, scriptOf } from './unicode';

/** Letters whose glyphs cannot be parted, as in a ligature. Most have one of each. */
export interface Cluster extends TextRange, Styled {
  readonly letters: readonly TextRange[];
  readonly level: number;
  /** From left to right. */
  readonly glyphs: readonly Glyph[];
  readonly kind: 'ink' | 'space' | 'tab';
  /** Whether a line may start with it. */
  readonly opens: boolean;
  /** Whether its script joins letters, which then cannot be spaced out. */
  readonly joins: boolean;
}

/** Its style and face are those of its first letter, or of its line break if it has none. */
export interface Paragraph extends TextRange, Styled {
  readonly rtl: boolean;
  /** The width of the spaces that tab stops are counted in, in ems. It is the same in every font. */
  readonly tabSpace: number;
  /** In the order in which they are read. */
  readonly clusters: readonly Cluster[];
}

/** Its range is within its paragraph. */
type Letter = ShapedLetter & TextRange;

const PARAGRAPH = /([^\r\n\u2028\u2029]*)(\r\n|[\r\n\u2028\u2029]|$)/g;
const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;
const NEEDS_NO_GLYPH = /[\p{Default_Ignorable_Code_Point}\t]/gu;
const SPACE = /^[^\S\u00A0\u2007\u202F\uFEFF]$/;
const JOINING = ['Arab', 'Syrc', 'Nkoo', 'Mong'];

function requestFor(style: FullStyle): FaceRequest {
  return { family: style.font, weight: weightOf(style), italic: style.italic };
}

async function faceOfLetter(letter: string, style: FullStyle, script: string): Promise<Typeface> {
  const needed = letter.replace(NEEDS_NO_GLYPH, '');
  const request = { ...requestFor(style), language: languageOf(script) };
  const emoji =
    isEmoji(letter) && (await faceWith({ ...request, family: EMOJI, language: undefined }, needed));
  return (
    (emoji && emoji.hasColors ? emoji : undefined) ??
    (await faceWith(request, needed.trim())) ??
    (await faceWith(request, [...needed][0] ?? '')) ??
    faceFor(request)
  );
}

async function lettersOf(
  text: string,
  styleAt: (index: number) => FullStyle,
  levels: Uint8Array,
): Promise<Letter[]> {
  const ranges = lettersIn(text);
  const scripts = ranges.map(({ start, end }) => scriptOf(text.slice(start, end)));
  let script = scripts.find((one) => one !== undefined) ?? 'Latn';
  const letters: Letter[] = [];
  const faces = new Map<string, Typeface>();
  for (const [index, { start, end }] of ranges.entries()) {
    script = scripts[index] ?? script;
    const [style, typed] = [styleAt(start), text.slice(start, end)];
    const shown = style.capitals ? typed.toUpperCase() : typed;
    const before = letters.at(-1);
    if (before?.style !== style) faces.clear();
    // A space keeps the font of the word before it, so that it suits that font's widths.
    const follows =
      before?.style === style &&
      !before.face.hasColors &&
      shown.replace(NEEDS_NO_GLYPH, '').trim() === '';
    const face = follows
      ? before.face
      : (faces.get(shown) ?? (await faceOfLetter(shown, style, scripts[index] ?? '')));
    if (!follows) faces.set(shown, face);
    letters.push({ start, end, text: shown, style, face, script, level: levels[start] ?? 0 });
  }
  return letters;
}

function clustersOf(
  letters: readonly Letter[],
  breaks: ReadonlySet<number>,
  offset: number,
): Cluster[] {
  const shaped = glyphsFor(letters);
  const clusters: (Cluster & { end: number; letters: TextRange[] })[] = [];
  letters.forEach(({ text, style, face, level, script, ...within }, index) => {
    const range = { start: within.start + offset, end: within.end + offset };
    const [glyphs, last] = [shaped.get(index), clusters.at(-1)];
    if (last && !glyphs) {
      last.end = range.end;
      last.letters.push(range);
      return;
    }
    clusters.push({
      ...{ ...range, letters: [range], style, face, level, glyphs: glyphs ?? [] },
      kind: text === '\t' ? 'tab' : SPACE.test(text) ? 'space' : 'ink',
      opens: breaks.has(within.start),
      joins: JOINING.includes(script) && /\p{L}/u.test(text),
    });
  });
  return clusters;
}

async function usualSpace(): Promise<number> {
  const { font } = await faceFor({ family: 'sans-serif', weight: REGULAR, italic: false });
  return font.glyphHAdvance(font.nominalGlyph(0x20) ?? 0) / UNITS;
}

/** Chooses the fonts and the glyphs. Nothing here depends on the box, or on how the whole is scaled. */
export async function shapeText(lettering: Lettering): Promise<Paragraph[]> {
  const spans = spansOf(lettering);
  const styles = spans.flatMap(({ start, end, style }: Span) =>
    new Array<FullStyle>(end - start).fill(style),
  );
  const last = styles.at(-1) ?? fullStyle(lettering);
  const tabSpace = lettering.text.includes('\t') ? await usualSpace() : 0;
  const paragraphs: Paragraph[] = [];
  for (const { 1: typed = '', 2: ending, index: start } of lettering.text.matchAll(PARAGRAPH)) {
    const text = typed.replace(UNPRINTABLE, ({ length }) => '\u2060'.repeat(length));
    const { levels, rtl } = levelsOf(text);
    const letters = await lettersOf(text, (index) => styles[start + index] ?? last, levels);
    const style = styles[start] ?? last;
    paragraphs.push({
      ...{
        start,
        end: start + text.length,
        tabSpace,
        style,
        face: await faceFor(requestFor(style)),
      },
      // A new line goes on in the direction of the last until it has a letter to say otherwise.
      rtl: /\p{L}/u.test(text) ? rtl : rtl || (text === '' && paragraphs.at(-1)?.rtl === true),
      clusters: clustersOf(letters, lettering.box ? breaksIn(text) : new Set(), start),
    });
    if (!ending) break;
  }
  return paragraphs;
}
