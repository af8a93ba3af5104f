import { z } from 'zod';
import { sameData } from '../../base/same-data';
import { fullStyle, letterStyleSchema, MAX_TEXT_LENGTH, STYLE_NAMES } from './style';
import type { FullStyle, LetterStyle, StyleChanges } from './style';

/** Indices of a string, so in UTF-16 units. `end` is the first that is not in it. */
export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** Letters that differ from the style of the whole text. Where runs overlap, the later one wins. */
export interface Run extends TextRange, StyleChanges {}

const index = z.int().min(0).max(MAX_TEXT_LENGTH);
export const runsSchema: z.ZodType<readonly Run[]> = z
  .array(z.strictObject({ start: index, end: index, ...letterStyleSchema.partial().shape }))
  .max(MAX_TEXT_LENGTH);

export interface RichText {
  readonly text: string;
  readonly runs?: readonly Run[] | undefined;
}

export interface Replacement extends TextRange {
  readonly text: string;
  /** Of the new letters. By default they are as the first that they replace, or the one before them. */
  readonly style?: StyleChanges | undefined;
}

export interface Span extends TextRange {
  readonly style: FullStyle;
}

const PLAIN: StyleChanges = {};

/** One for each index of the text. */
function changesOf({ text, runs = [] }: RichText): StyleChanges[] {
  const all = new Array<StyleChanges>(text.length).fill(PLAIN);
  for (const { start, end, ...changes } of runs) {
    let [under, over]: (StyleChanges | undefined)[] = [];
    for (let at = start; at < Math.min(end, text.length); at++) {
      if (all[at] !== under) [under, over] = [all[at], { ...all[at], ...changes }];
      all[at] = over ?? changes;
    }
  }
  return all;
}

function stretchesOf<Value>(all: readonly Value[]): { start: number; end: number; value: Value }[] {
  const stretches: { start: number; end: number; value: Value }[] = [];
  all.forEach((value, at) => {
    const last = stretches.at(-1);
    if (last && sameData(last.value, value)) last.end++;
    else stretches.push({ start: at, end: at + 1, value });
  });
  return stretches;
}

function runsOf(all: readonly StyleChanges[]): Run[] | undefined {
  const runs = stretchesOf(all)
    .filter(({ value }) => !sameData(value, PLAIN))
    .map(({ start, end, value }) => ({ start, end, ...value }));
  return runs.length > 0 ? runs : undefined;
}

/** What a run has to say for its letters to have `style`. */
export function differenceOf(base: LetterStyle, style: StyleChanges): StyleChanges {
  const full = fullStyle(base);
  const names = STYLE_NAMES.filter((name) => (style[name] ?? full[name]) !== full[name]);
  return Object.fromEntries(names.map((name) => [name, style[name]]));
}

/**
 * Replaces parts of the text, and keeps each run on its letters. The ranges are those of the text
 * as it is given, in any order, and must not overlap.
 */
export function replaceText<Text extends RichText>(
  given: Text,
  replacements: readonly Replacement[],
): Text {
  const before = changesOf(given);
  const pieces: StyleChanges[][] = [];
  let [text, done] = ['', 0];
  for (const { start, end, ...part } of replacements.toSorted((a, b) => a.start - b.start)) {
    const opensLine = start === 0 || given.text[start - 1] === '\n';
    const like =
      end > start || opensLine ? (before[start] ?? before[start - 1]) : before[start - 1];
    const added = new Array<StyleChanges>(part.text.length).fill(part.style ?? like ?? PLAIN);
    pieces.push(before.slice(done, start), added);
    text += given.text.slice(done, start) + part.text;
    done = end;
  }
  const runs = runsOf([...pieces.flat(), ...before.slice(done)]);
  return { ...given, text: text + given.text.slice(done), ...((runs ?? given.runs) && { runs }) };
}

/** Without a range, or with all of the text, the change is to the text's own style. */
export function restyle<Text extends RichText & LetterStyle>(
  given: Text,
  changes: StyleChanges,
  { start, end }: TextRange = { start: 0, end: Infinity },
): Text {
  const isWhole = start === 0 && end >= given.text.length;
  const base = isWhole ? { ...given, ...changes } : given;
  const all = stretchesOf(
    changesOf({ ...given, runs: [...(given.runs ?? []), { start, end, ...changes }] }),
  ).flatMap(({ start, end, value }) =>
    new Array<StyleChanges>(end - start).fill(differenceOf(base, value)),
  );
  return { ...base, runs: runsOf(all) };
}

/** The whole text, in stretches of one style. */
export function spansOf(given: RichText & LetterStyle): Span[] {
  return stretchesOf(changesOf(given)).map(({ start, end, value }) => ({
    start,
    end,
    style: fullStyle(given, value),
  }));
}

/** Those of the letters in a range. An empty one has that which a letter typed there would get. */
export function stylesIn(given: RichText & LetterStyle, range: TextRange): FullStyle[] {
  const isEmpty = range.start === range.end;
  const text = isEmpty ? replaceText(given, [{ ...range, text: ' ' }]) : given;
  return spansOf(text)
    .filter(({ start, end }) => start < range.end + Number(isEmpty) && end > range.start)
    .map(({ style }) => style);
}
