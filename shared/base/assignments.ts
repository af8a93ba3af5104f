import { UsageError } from './errors';

const QUOTED = /^\s*(?:"((?:[^"]|"")*)"|'((?:[^']|'')*)')\s*(?=,|$)/;

/** The index of the first separator that is not between matching parentheses, or the length. */
export function endOfPlainValue(text: string, separator = /,/): number {
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text.charAt(index);
    if (character === '(' && text.includes(')', index)) depth++;
    if (character === ')' && depth > 0) depth--;
    if (depth === 0 && separator.test(character)) return index;
  }
  return text.length;
}

/** Only a whole value can be quoted, so the apostrophe in `Ann's logo.png` is just a letter. */
function takeValue(text: string): { value: string; length: number } {
  const quoted = QUOTED.exec(text);
  if (quoted) {
    const value = quoted[1]?.replaceAll('""', '"') ?? quoted[2]?.replaceAll("''", "'") ?? '';
    return { value, length: quoted[0].length };
  }
  const length = endOfPlainValue(text);
  return { value: text.slice(0, length).trim(), length };
}

/** Reads `key=value,key=value`. Throws a `UsageError` that begins with `subject`. */
export function parseAssignments(subject: string, text: string): Record<string, string> {
  const given = new Map<string, string>();
  let rest = text;
  while (rest.trim() !== '') {
    const assignment = /^([^=,]+)=/.exec(rest);
    const key = assignment?.[1]?.trim();
    if (!assignment || !key) {
      throw new UsageError(
        `${subject}: expected key=value at "${rest}". Put quotes around a value that has a comma.`,
      );
    }
    if (given.has(key)) throw new UsageError(`${subject}: ${key} is given twice.`);
    const { value, length } = takeValue(rest.slice(assignment[0].length));
    given.set(key, value);
    rest = rest.slice(assignment[0].length + length + 1);
  }
  return Object.fromEntries(given);
}
