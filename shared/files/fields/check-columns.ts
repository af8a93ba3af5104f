import { UsageError } from '../../base/errors';
import { suggestion } from '../../base/strings/nearest-name';
import { valueOfField } from './fill';
import { checkPatterns, fieldsIn, spansIn } from './find';
import type { Sheet } from './sheet';
import { columnKey } from './values';

const MOST_NAMED = 12;

/** What was surely meant as a column, and would be printed with its braces. */
function checkNearMisses(text: string, { columns }: Sheet): void {
  const rest = spansIn(text).reduceRight(
    (left, { start, end }) => `${left.slice(0, start)} ${left.slice(end)}`,
    text,
  );
  for (const [written, inner = ''] of rest.matchAll(/\{([^{}]*)\}?/g)) {
    const column = columns.find((name) => columnKey(name) === columnKey(inner));
    if (!column && !/^\s*data\b/i.test(inner)) continue;
    throw new UsageError(
      `${written} is not a field. A column is written as {data.${column ?? columns.at(-1)}}.`,
    );
  }
}

/** Throws a `UsageError` for a field that no picture could fill. */
export function checkFields(texts: readonly string[], sheet: Sheet | undefined): void {
  texts.forEach(checkPatterns);
  for (const use of fieldsIn(...texts).filter(({ name }) => name === 'data')) {
    if (!sheet) valueOfField({ ...use, otherwise: undefined }, {});
    else if (!sheet.columns.map(columnKey).includes(columnKey(use.detail))) {
      const named = sheet.columns.slice(0, MOST_NAMED).map((name) => JSON.stringify(name));
      const hint =
        sheet.columns.length > MOST_NAMED
          ? suggestion(use.detail, sheet.columns)
          : ` It has ${named.join(', ')}.`;
      throw new UsageError(`${sheet.name} has no column "${use.detail}".${hint}`);
    }
  }
  if (sheet) for (const text of texts) checkNearMisses(text, sheet);
}
