import { checkDatePattern } from './date-pattern';
import { FIELDS, type FieldName, type FieldNeed } from './table';

/** One field, as it stands in some text. */
export interface FieldUse {
  readonly name: FieldName;
  /** With its braces. */
  readonly written: string;
  /** Its date pattern or its column. */
  readonly detail: string;
  /** Zeros in front make it this long. */
  readonly digits: number;
  /** What follows a bar, for a picture that has no value. */
  readonly otherwise: string | undefined;
}

/** A stretch of text that filling replaces. */
export interface FieldSpan {
  readonly start: number;
  readonly end: number;
  readonly use: FieldUse;
  /** How many braces stand on each side. Each two give one, and one left over makes it a field. */
  readonly braces: number;
}

const BRACED = /(?<!\{)(\{+)([^{}]+)(\}+)/g;
const PLAIN = /^([a-z]+)(?::(?:(\d{1,2})|(.+)))?$/;
const COLUMN = /^\s*data\s*\.(.+?)(?::(\d{1,2}))?$/is;

function useOf(inner: string): FieldUse | undefined {
  const [, head = '', otherwise] = /^([^|]*)(?:\|(.*))?$/s.exec(inner) ?? [];
  const common = { written: `{${inner}}`, otherwise };
  const [, column, width = 0] = COLUMN.exec(head) ?? [];
  if (column) return { ...common, name: 'data', detail: column.trim(), digits: Number(width) };
  const [, word = '', digits = 0, pattern] = PLAIN.exec(head) ?? [];
  if (!Object.hasOwn(FIELDS, word) || word === 'data') return undefined;
  const name = word as FieldName;
  const usual = FIELDS[name].pattern;
  if (pattern && !usual) return undefined;
  return { ...common, name, detail: pattern ?? usual ?? '', digits: Number(digits) };
}

/** Braces around anything else are ordinary text. */
export function spansIn(text: string): FieldSpan[] {
  return [...text.matchAll(BRACED)].flatMap(
    ({ 1: open = '', 2: inner = '', 3: close = '', index }) => {
      const use = useOf(inner);
      const braces = Math.min(open.length, close.length);
      const start = index + open.length - braces;
      return use ? { start, end: start + inner.length + 2 * braces, use, braces } : [];
    },
  );
}

export function fieldsIn(...texts: readonly string[]): FieldUse[] {
  return texts.flatMap(spansIn).flatMap(({ use, braces }) => (braces % 2 ? use : []));
}

export function needsOf(texts: readonly string[]): Set<FieldNeed> {
  return new Set(fieldsIn(...texts).flatMap(({ name }) => FIELDS[name].needs ?? []));
}

export function usesField(text: string, ...names: FieldName[]): boolean {
  return fieldsIn(text).some(({ name }) => names.includes(name));
}

/** Throws a `UsageError`. */
export function checkPatterns(text: string): void {
  for (const { name, detail, written } of fieldsIn(text)) {
    if (FIELDS[name].pattern) checkDatePattern(detail, written);
  }
}
