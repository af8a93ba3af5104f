import { replaceText, type Replacement, type Run, type TextRange } from './runs';
import { letterStyleSchema, STYLE_NAMES, type StyleChanges } from './style';

export const RUN_NOTATION =
  'words and their style, such as "Sale: bold color=red size=150%; now: italic"';

const QUOTED = String.raw`"[^"]*"|'[^']*'`;
const ENTRY = new RegExp(
  String.raw`\s*(${QUOTED}|[^:;]+?)\s*:((?:${QUOTED}|[^;"'])+)(?:;\s*|$)`,
  'gy',
);
const SETTING = new RegExp(
  String.raw`[\s,]*([a-z-]+)(?:=(${QUOTED}|\w+\([^)]*\)|[^\s,]+))?[\s,]*`,
  'gy',
);
const RANGE = /^\[(\d+)-(\d+)\]$/;

interface Entry {
  /** These two are as they were written. */
  readonly target: string;
  readonly settings: string;
  /** Its size is a percentage. */
  readonly style: StyleChanges;
}

function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, '$2');
}

/** Undefined unless they make up all of the text. */
function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] | undefined {
  const matches = [...text.matchAll(pattern)];
  return matches.map(([whole]) => whole).join('') === text ? matches : undefined;
}

function readSetting([, key = '', written = 'true']: RegExpExecArray): [string, unknown][] {
  const name = STYLE_NAMES.find((one) => one.toLowerCase() === key.replaceAll('-', ''));
  if (!name || (name === 'size') !== written.endsWith('%')) return [];
  const text = unquoted(written.replace(/%$/, ''));
  const value = [Number(text), { true: true, false: false }[text] ?? text].find(
    (reading) => letterStyleSchema.shape[name].safeParse(reading).success,
  );
  return value === undefined ? [] : [[name, value]];
}

function readEntries(notation: string): Entry[] | undefined {
  const entries = matchesOf(notation.trim(), ENTRY)?.map(([, target = '', settings = '']) => {
    const matches = matchesOf(settings, SETTING);
    const read = matches?.flatMap(readSetting) ?? [];
    const isSound = read.length === matches?.length && unquoted(target).trim() !== '';
    return isSound ? { target, settings, style: Object.fromEntries(read) } : undefined;
  });
  return entries?.every((entry) => entry !== undefined) ? entries : undefined;
}

function rangesOf({ target }: Entry, text: string): TextRange[] {
  const [, from, to] = RANGE.exec(target) ?? [];
  if (from)
    return [{ start: Math.min(Number(from), text.length), end: Math.min(Number(to), text.length) }];
  const [words, ranges] = [unquoted(target), new Array<TextRange>()];
  for (let at = text.indexOf(words); at >= 0; at = text.indexOf(words, at + words.length))
    ranges.push({ start: at, end: at + words.length });
  return ranges;
}

export function isRunNotation(notation: string): boolean {
  return readEntries(notation) !== undefined;
}

/** The runs of a text whose own size is `size`. */
export function readRuns(notation: string, text: string, size: number): Run[] {
  return (readEntries(notation) ?? []).flatMap((entry) => {
    const { style } = entry;
    const sized = style.size ? { ...style, size: (style.size * size) / 100 } : style;
    return rangesOf(entry, text).map((range) => ({ ...range, ...sized }));
  });
}

/** `replaceText` for the values of the `text` operation, whose runs are written out. */
export function replaceInValues<Values extends { readonly text: string; readonly runs?: unknown }>(
  values: Values,
  replacements: readonly Replacement[],
): Values {
  const { text } = replaceText({ text: values.text }, replacements);
  const entries = typeof values.runs === 'string' && readEntries(values.runs);
  if (!entries) return { ...values, text };
  const written = entries.flatMap((entry) => {
    const runs = rangesOf(entry, values.text).map((range) => ({ ...range, bold: true }));
    // Words that are not in the text yet may be among those that come into it.
    if (runs.length === 0) return `${entry.target}:${entry.settings}`;
    const moved =
      replaceText<{ text: string; runs?: readonly Run[] }>(
        { text: values.text, runs },
        replacements,
      ).runs ?? [];
    return moved.map(({ start, end }) => `[${start}-${end}]:${entry.settings}`);
  });
  return { ...values, text, runs: written.join('; ') };
}
