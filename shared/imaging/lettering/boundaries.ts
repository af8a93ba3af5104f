import type { TextRange } from './runs';

const LETTERS = new Intl.Segmenter(undefined, { granularity: 'grapheme' });
const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

function rangeOf({ index, segment }: Intl.SegmentData): TextRange {
  return { start: index, end: index + segment.length };
}

/** As users count them: a letter with its accents is one, and so is an emoji of several parts. */
export function lettersIn(text: string): TextRange[] {
  return Array.from(LETTERS.segment(text), rangeOf);
}

/** The word, or the spaces or the mark, that the index is in. */
export function wordAt(text: string, index: number): TextRange {
  const word = WORDS.segment(text).containing(Math.min(index, text.length - 1));
  return word ? rangeOf(word) : { start: 0, end: 0 };
}

/** Where the next word ends, or the last one starts. */
export function wordEdge(text: string, index: number, direction: 1 | -1): number {
  const words = [...WORDS.segment(text)]
    .filter(({ segment }) => /[^\s\p{P}]/u.test(segment))
    .map(rangeOf);
  return direction > 0
    ? (words.find(({ end }) => end > index)?.end ?? text.length)
    : (words.findLast(({ start }) => start < index)?.start ?? 0);
}

/** The whole paragraphs that a range touches, without the last one's line break. */
export function paragraphsOf(text: string, { start, end }: TextRange): TextRange {
  const next = text.indexOf('\n', Math.max(start, end - 1));
  return { start: text.slice(0, start).lastIndexOf('\n') + 1, end: next < 0 ? text.length : next };
}
