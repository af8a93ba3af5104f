import { parse, type Options } from 'csv-parse/sync';
import { UsageError } from '@shared/base/errors';
import { decodeText } from '@shared/base/strings/decode-text';
import { headerOf, SHEET_LIMITS, textCell } from '@shared/files/fields/sheet';
import type { Grid, GridLine } from '@shared/files/fields/sheet';
import type { Cell } from '@shared/files/fields/values';

const SEPARATORS = [',', ';', '\t', '|'];
const OPEN_QUOTE = 'has a quote that is not closed.';

function cellOf(raw: string): Cell {
  // Exporters write ="007" to keep a spreadsheet from making a number of it.
  const cell = textCell(raw.replace(/^="([^"]*)"$/, '$1'));
  const swallowedLines = /^".*\n/.test(raw) && raw.split('"').length % 2 === 0;
  return swallowedLines ? { ...cell, problem: OPEN_QUOTE } : cell;
}

/** Adds each record to `lines` as it comes, so that an error can be placed after the last. */
function readLines(text: string, separator: string, lines: GridLine[], options: Options): void {
  let line = 1;
  parse(text, {
    ...options,
    delimiter: separator,
    record_delimiter: '\n',
    ltrim: separator !== '\t',
    relax_quotes: true,
    relax_column_count: true,
    on_record(record: string[]) {
      lines.push({ line, cells: record.slice(0, SHEET_LIMITS.columns).map(cellOf) });
      line += record.join('').split('\n').length;
      return null;
    },
  });
}

/** The one that gives a header with the most columns. */
function separatorOf(text: string): string {
  const widths = SEPARATORS.map((separator) => {
    const lines: GridLine[] = [];
    readLines(text, separator, lines, { to_line: 200, skip_records_with_error: true });
    const widest = Math.max(0, ...lines.map(({ cells }) => cells.length));
    const header = headerOf(lines);
    // With no header, the likeliest separator makes for the clearest message.
    return header ? SHEET_LIMITS.columns + header.cells.length : widest;
  });
  return SEPARATORS[widths.indexOf(Math.max(...widths))] ?? ',';
}

export function readCsv(bytes: Uint8Array, name: string): Grid {
  const whole = decodeText(bytes).replace(/\r\n?/g, '\n');
  const [hint = '', declared] = /^"?sep=(.)"?[,;\t ]*$/im.exec(whole.split('\n', 1)[0] ?? '') ?? [];
  const text = whole.slice(hint.length);
  const separator = declared ?? separatorOf(text);
  const lines: GridLine[] = [];
  try {
    readLines(text, separator, lines, { to_line: SHEET_LIMITS.rows + 1 });
  } catch (error) {
    const line = (lines.at(-1)?.line ?? 0) + 1;
    throw new UsageError(`${name}, line ${line} ${OPEN_QUOTE}`, { cause: error });
  }
  return { label: `${name}, line`, lines, separator };
}
