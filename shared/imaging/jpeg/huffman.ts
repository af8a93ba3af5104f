import type { HuffmanTable } from './scan';

export const MAX_CODE_BITS = 16;

export interface Code {
  readonly symbol: number;
  readonly length: number;
  readonly bits: number;
}

/** Shortest first. Each code is the one before plus one, with zeros added to its length. */
export function codesOf({ counts, symbols }: HuffmanTable): Code[] {
  const codes: Code[] = [];
  let bits = 0;
  counts.forEach((count, index) => {
    for (let left = count; left > 0; left--)
      codes.push({ symbol: symbols[codes.length] ?? 0, length: index + 1, bits: bits++ });
    bits *= 2;
  });
  return codes;
}

/** JPEG keeps back the code that is all ones, which is how the last byte is filled. */
export function isValidTable(table: HuffmanTable): boolean {
  return codesOf(table).every(({ bits, length }) => bits + 1 < 2 ** length);
}

interface Branch {
  readonly weight: number;
  readonly parts?: readonly [Branch, Branch];
}

/** How many leaves a Huffman tree has at each depth. The weights ascend. */
function leavesByDepth(weights: readonly number[]): number[] {
  const leaves: Branch[] = weights.map((weight) => ({ weight }));
  const joined: Branch[] = [];
  const lightest = (): Branch | undefined =>
    ((leaves[0]?.weight ?? Infinity) <= (joined[0]?.weight ?? Infinity) ? leaves : joined).shift();
  let root = lightest();
  for (let other = lightest(); root && other; other = lightest()) {
    joined.push({ weight: root.weight + other.weight, parts: [root, other] });
    root = lightest();
  }
  const counts: number[] = [];
  for (let level = root ? [root] : []; level.length > 0;) {
    counts.push(level.filter(({ parts }) => !parts).length);
    level = level.flatMap(({ parts }) => parts ?? []);
  }
  return counts;
}

/** The table for symbols that occur so often, by the method of ITU-T T.81, Annex K.2. */
export function optimalTable(frequencies: ArrayLike<number>): HuffmanTable {
  const weightOf = (symbol: number): number => frequencies[symbol] ?? 0;
  const symbols = Array.from(frequencies, (_, symbol) => symbol)
    .filter((symbol) => weightOf(symbol) > 0)
    .sort((a, b) => weightOf(b) - weightOf(a));
  // The rarest leaf stands for the code that is kept back.
  const counts = leavesByDepth([0, ...symbols.map(weightOf).reverse()]);
  const add = (length: number, change: number): void => {
    counts[length] = (counts[length] ?? 0) + change;
  };
  for (let length = counts.length - 1; length > MAX_CODE_BITS; length--) {
    while (counts[length]) {
      // Of two leaves that are too deep, one takes their parent's place and one joins a higher leaf.
      const higher = counts.findLastIndex((count, depth) => depth < length - 1 && count > 0);
      add(length, -2);
      add(length - 1, 1);
      add(higher, -1);
      add(higher + 1, 2);
    }
  }
  add(
    counts.findLastIndex((count) => count > 0),
    -1,
  );
  return {
    counts: Array.from({ length: MAX_CODE_BITS }, (_, index) => counts[index + 1] ?? 0),
    symbols,
  };
}
