import { UsageError, UserError } from '../../base/errors';
import type { Notice } from '../../base/notices';
import type { Replacement } from '../../imaging/lettering/runs';
import { checkDatePattern } from './date-pattern';
import { fieldsIn, spansIn, type FieldUse } from './find';
import { FIELDS } from './table';
import { cellOf, type FieldValues } from './values';

export function dataError(message: string, nextStep?: string): UserError {
  return new UserError('no-data', message, { nextStep });
}

function missing({ name, written, detail }: FieldUse, { row, whyNoRow }: FieldValues): UserError {
  if (name !== 'data') return new UsageError(`${written} has no value for this picture.`);
  if (row) {
    const nextStep = `Fill it in, or write {data.${detail}|} to allow a blank.`;
    return dataError(`${row.place}: "${detail}" is empty.`, nextStep);
  }
  if (whyNoRow) return dataError(whyNoRow);
  return new UsageError(`${written} needs a spreadsheet.`, {
    nextStep: { command: 'Give one with --data.', window: 'Choose one in the Batch window.' },
  });
}

/** Throws a `UserError` if there is none, so that nothing goes out with a gap in it. */
export function valueOfField(use: FieldUse, values: FieldValues): string {
  const { name, detail, written, digits, otherwise } = use;
  const field = FIELDS[name];
  if (field.pattern) checkDatePattern(detail, written);
  const problem = name === 'data' && cellOf(values.row, detail)?.problem;
  if (problem) throw dataError(`${values.row?.place}: "${detail}" ${problem}`);
  const value = field.value(values, detail) ?? otherwise ?? field.unknown;
  if (value === undefined) throw missing(use, values);
  return value === otherwise ? value : String(value).padStart(digits, '0');
}

/** In order. What takes a field's place is never looked at again. */
function replacementsIn(text: string, fill: (use: FieldUse) => string): Replacement[] {
  return spansIn(text).map(({ start, end, use, braces }) => {
    const inner = braces % 2 ? fill(use) : use.written.slice(1, -1);
    return { start, end, text: '{'.repeat(braces >> 1) + inner + '}'.repeat(braces >> 1) };
  });
}

export function replaceFields(text: string, fill: (use: FieldUse) => string): string {
  return replacementsIn(text, fill).reduceRight(
    (whole, { start, end, text: value }) => whole.slice(0, start) + value + whole.slice(end),
    text,
  );
}

/** The text with each field's value in its place. Throws a `UserError` if one has none. */
export function fillFields(text: string, values: FieldValues): string {
  return replaceFields(text, (use) => valueOfField(use, values));
}

/** What `fillFields` would do, for text whose letters have styles that must stay on them. */
export function fillingsOf(text: string, values: FieldValues): Replacement[] {
  return replacementsIn(text, (use) => valueOfField(use, values));
}

/** Says so if a stand-in such as "undated" would be written on a picture or in its metadata. */
export function noticeOfUnknown(texts: readonly string[], values: FieldValues): Notice | undefined {
  const use = fieldsIn(...texts).find(({ name, detail, otherwise }) => {
    const field = FIELDS[name];
    return field.unknown && otherwise === undefined && field.value(values, detail) === undefined;
  });
  return (
    use && {
      code: 'field-unknown',
      message: `The picture does not record ${use.written}, which gave "${FIELDS[use.name].unknown}".`,
      nextStep: `To write something else, put it after a bar, as in ${use.written.slice(0, -1)}|…}.`,
    }
  );
}
