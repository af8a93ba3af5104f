import { UsageError } from '../../base/errors';
import type { Edit } from '../../operations/declaring/operation';
import type { Value } from '../../operations/declaring/parameters';
import { operationNamed } from '../../operations/registry';
import { readEdit } from '../../operations/validation';

const QUOTED = /^\s*(?:"((?:[^"]|"")*)"|'((?:[^']|'')*)')\s*(?=,|$)/;

/** The index of the first comma that is not between matching parentheses, or the length. */
function endOfPlainValue(text: string): number {
  let depth = 0;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '(' && text.includes(')', index)) depth++;
    if (character === ')' && depth > 0) depth--;
    if (character === ',' && depth === 0) return index;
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

/** Reads `NAME:key=value,key=value`. Throws a `UsageError`. */
export function parseEditText(text: string): Edit {
  const [head = ''] = text.split(':', 1);
  const op = operationNamed(head.trim()).name;
  const given = new Map<string, string>();
  let rest = text.slice(head.length + 1);
  while (rest.trim() !== '') {
    const assignment = /^([^=,]+)=/.exec(rest);
    const key = assignment?.[1]?.trim();
    if (!assignment || !key) {
      throw new UsageError(
        `${op}: expected key=value at "${rest}". Put quotes around a value that has a comma.`,
      );
    }
    if (given.has(key)) throw new UsageError(`${op}: ${key} is given twice.`);
    const { value, length } = takeValue(rest.slice(assignment[0].length));
    given.set(key, value);
    rest = rest.slice(assignment[0].length + length + 1);
  }
  return readEdit(op, Object.fromEntries(given));
}

function formatValue(value: Value): string | undefined {
  if (typeof value === 'object') return 'from' in value ? `${value.from}..${value.to}` : undefined;
  const text = String(value);
  return /^$|^\s|\s$|[,()'"]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The text that `parseEditText` reads back. Undefined for keyframes, which only a recipe can hold. */
export function formatEditText({ op, values }: Edit): string | undefined {
  const pairs = Object.entries(values).map(([key, value]) => [key, formatValue(value)]);
  if (pairs.some(([, text]) => text === undefined)) return undefined;
  return pairs.length === 0 ? op : `${op}:${pairs.map((pair) => pair.join('=')).join(',')}`;
}
