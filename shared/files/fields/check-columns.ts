import { UsageError } from '../../base/errors';
import { suggestion } from '../../base/strings/nearest-name';
import { valueOfField } from './fill';
import { checkPatterns, fieldsIn, spansIn } from './find';
import type { Sheet } from './sheet';
import { columnKey } from './values';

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
      const nearest = suggestion(use.detail, sheet.columns);
      throw new UsageError(`${sheet.name} has no column "${use.detail}".${nearest}`);
    }
  }
  if (sheet) for (const text of texts) checkNearMisses(text, sheet);
}
