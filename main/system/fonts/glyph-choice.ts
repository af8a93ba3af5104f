import type { Font as OtherFont } from 'fontkit';
import * as hb from 'harfbuzzjs';
import type { FullStyle } from '@shared/imaging/lettering/style';
import { UNITS, type Typeface } from './typeface';

/** Lengths are in ems. */
export interface Glyph {
  readonly id: number;
  readonly advance: number;
  readonly x: number;
  readonly y: number;
}

export interface Styled {
  readonly style: FullStyle;
  readonly face: Typeface;
}

export interface Letter extends Styled {
  readonly text: string;
  readonly script: string;
  readonly level: number;
}

/** Letters that are shaped together, with those on each side. */
interface Item {
  readonly text: string;
  readonly before: string;
  readonly after: string;
  readonly first: Letter;
  readonly ligatures: boolean;
}

/** From left to right. `at` is the index in the item's text of the first character that it stands for. */
type Shaped = readonly (Glyph & { readonly at: number })[];

/** How many letters on each side are read. */
const CONTEXT = 10;
const LIGATURES = ['liga', 'clig'];

const buffer = new hb.Buffer();

/** A change of colour does not part letters, so they stay kerned and joined across it. */
function shapesWith(a: Letter, b: Letter): boolean {
  return (
    a.face === b.face &&
    a.script === b.script &&
    a.level === b.level &&
    a.style.size === b.style.size &&
    (a.style.letterSpacing === 0) === (b.style.letterSpacing === 0)
  );
}

function withHarfBuzz({ text, before, after, first, ligatures }: Item): Shaped {
  buffer.reset();
  buffer.addText(before + text + after, before.length, text.length);
  buffer.setDirection(first.level % 2 ? hb.Direction.RTL : hb.Direction.LTR);
  if (first.script) buffer.setScript(first.script);
  buffer.guessSegmentProperties();
  hb.shape(
    first.face.font,
    buffer,
    ligatures ? [] : LIGATURES.map((tag) => new hb.Feature(tag, 0)),
  );
  const positions = buffer.getGlyphPositions();
  return buffer.getGlyphInfos().map(({ codepoint: id, cluster }, index) => {
    const { xAdvance = 0, xOffset = 0, yOffset = 0 } = positions[index] ?? {};
    return {
      id,
      at: cluster - before.length,
      advance: xAdvance / UNITS,
      x: xOffset / UNITS,
      y: -yOffset / UNITS,
    };
  });
}

/** fontkit does not say where a glyph comes from, but only how many characters it stands for. */
function withFontkit(font: OtherFont, { text, first, ligatures }: Item): Shaped {
  const backwards = first.level % 2 === 1;
  const features = Object.fromEntries(ligatures ? [] : LIGATURES.map((tag) => [tag, false]));
  // Apart, so that a miscount stays within its word or emoji.
  const pieces = first.face.hasColors
    ? [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment)
    : text.split(/( )/);
  let start = 0;
  const shaped = pieces.flatMap((piece) => {
    const { glyphs, positions } = font.layout(
      piece,
      { ...features },
      null,
      null,
      backwards ? 'rtl' : 'ltr',
    );
    const read = glyphs.map(({ id, codePoints }, index) => ({
      id,
      length: String.fromCodePoint(...codePoints).length,
      ...positions[index],
    }));
    const addsUp = read.reduce((total, { length }) => total + length, 0) === piece.length;
    const [from, em] = [start, font.unitsPerEm];
    let done = 0;
    start += piece.length;
    return (backwards ? read.reverse() : read).map(
      ({ id, length, xAdvance = 0, xOffset = 0, yOffset = 0 }) => {
        const at = from + (addsUp ? Math.min(done, piece.length - 1) : 0);
        done += length;
        return { id, at, advance: xAdvance / em, x: xOffset / em, y: -yOffset / em };
      },
    );
  });
  return backwards ? shaped.reverse() : shaped;
}

function shape(item: Item): Shaped {
  const { other } = item.first.face;
  try {
    if (other) return withFontkit(other, item);
  } catch {
    // A table that it cannot read costs only the ligatures and the kerning.
  }
  return withHarfBuzz(item);
}

/** By the index of the first letter that they stand for. The later letters of a ligature have no entry. */
export function glyphsFor(letters: readonly Letter[]): Map<number, Glyph[]> {
  const clusters = new Map<number, Glyph[]>();
  const textOf = (from: number, to: number): string =>
    letters
      .slice(Math.max(0, from), to)
      .map(({ text }) => text.replace('\t', ' '))
      .join('');
  let from = 0;
  for (const [index, letter] of letters.entries()) {
    const [to, next] = [index + 1, letters[index + 1]];
    if (next && shapesWith(letter, next)) continue;
    const own = letters.slice(from, to);
    const owners = own.flatMap(({ text }, at) => new Array<number>(text.length).fill(from + at));
    // A ligature has one colour, and no room between its letters.
    const ligatures =
      letter.style.letterSpacing === 0 && own.every(({ style }) => style === letter.style);
    const texts = {
      text: textOf(from, to),
      before: textOf(from - CONTEXT, from),
      after: textOf(to, to + CONTEXT),
    };
    clusters.set(from, []);
    for (const { at, ...glyph } of shape({ ...texts, first: letter, ligatures })) {
      const owner = owners[at] ?? from;
      clusters.set(owner, [...(clusters.get(owner) ?? []), glyph]);
    }
    from = to;
  }
  return clusters;
}
