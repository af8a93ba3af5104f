import bidiFactory from 'bidi-js';
import { LineBreaker } from 'linebreak';

const bidi = bidiFactory();
const WORDS = new Intl.Segmenter(undefined, { granularity: 'word' });

/** Those that a font may be chosen for, or that are shaped by rules of their own. */
const SCRIPTS =
  'Latn Cyrl Grek Arab Hebr Hani Hira Kana Hang Deva Beng Guru Gujr Orya Taml Telu Knda Mlym Sinh Thai Laoo Khmr Mymr Tibt Ethi Armn Geor Syrc Thaa Nkoo Mong'
    .split(' ')
    .map((code) => ({ code, pattern: new RegExp(`^\\p{sc=${code}}`, 'u') }));
const NO_SCRIPT = /^[\p{sc=Common}\p{sc=Inherited}]/u;
const WITHOUT_SPACES = /[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]+/gu;
const IN_COLOR =
  /^(?:\p{Emoji_Presentation}(?!\uFE0E)|\p{Emoji}(?:\uFE0F|\p{Emoji_Modifier}|\u200D\p{Extended_Pictographic}))/u;
/** The library reads UTF-16 units, so a character that takes two is replaced by two of its kind. */
const OF_KIND: Readonly<Record<string, string>> = {
  R: 'א',
  AL: 'ا',
  EN: '0',
  AN: '٠',
  NSM: '\u0300',
  BN: '\u200B',
  L: 'a',
};

/** Its ISO 15924 code. Undefined for spaces and punctuation, which go with their neighbours. */
export function scriptOf(letter: string): string | undefined {
  if (NO_SCRIPT.test(letter)) return undefined;
  return SCRIPTS.find(({ pattern }) => pattern.test(letter))?.code ?? '';
}

const languages = new Map<string, string>();

/** Undefined for the scripts that nearly every font has. */
export function languageOf(script: string): string | undefined {
  if (['', 'Latn'].includes(script)) return undefined;
  if (!languages.has(script))
    languages.set(script, new Intl.Locale(`und-${script}`).maximize().language);
  return languages.get(script);
}

export function isEmoji(letter: string): boolean {
  return IN_COLOR.test(letter);
}

/** The level of each index of a paragraph. Odd ones go from right to left. */
export function levelsOf(paragraph: string): { levels: Uint8Array; rtl: boolean } {
  const plain = paragraph.replace(/[\u{10000}-\u{10ffff}]/gu, (character) =>
    (OF_KIND[bidi.getBidiCharTypeName(character)] ?? '!').repeat(2),
  );
  const { levels, paragraphs } = bidi.getEmbeddingLevels(plain);
  return { levels, rtl: paragraphs[0]?.level === 1 };
}

/** From the order in which they are read, to that from left to right. */
export function inVisualOrder<Item extends { readonly level: number }>(
  items: readonly Item[],
  level: number = 0,
): Item[] {
  const groups: Item[][] = [];
  items.forEach((item, at) => {
    const continues = item.level > level && (items[at - 1]?.level ?? level) > level;
    if (continues) groups.at(-1)?.push(item);
    else groups.push([item]);
  });
  if (level % 2) groups.reverse();
  return groups.flatMap((group) => (group.length > 1 ? inVisualOrder(group, level + 1) : group));
}

/** The indices at which a new line may start. */
export function breaksIn(paragraph: string): Set<number> {
  const breaks = new Set([...new LineBreaker(paragraph)].map(({ position }) => position));
  for (const { 0: words, index: start } of paragraph.matchAll(WITHOUT_SPACES)) {
    for (const { index } of WORDS.segment(words)) if (index > 0) breaks.add(start + index);
  }
  return breaks;
}
