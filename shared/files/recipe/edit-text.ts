import { parseAssignments } from '../../base/assignments';
import type { Edit } from '../../operations/declaring/operation';
import type { Value } from '../../operations/declaring/parameters';
import { operationNamed } from '../../operations/registry';
import { readEdit } from './read-edit';

/** Reads `NAME:key=value,key=value`. Throws a `UsageError`. */
export function parseEditText(text: string): Edit {
  const [head = ''] = text.split(':', 1);
  const op = operationNamed(head.trim()).name;
  return readEdit(op, parseAssignments(op, text.slice(head.length + 1)));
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
