import type { Notice } from '../../base/notices';
import { counted } from '../../base/strings/quantities';

/** Where a job's pictures and its spreadsheet do not meet. */
export interface Unmatched {
  /** The inputs that have no row. */
  readonly files: readonly string[];
  /** The rows that are for no input, each with the name that it gives. */
  readonly rows: readonly { readonly line: number; readonly file: string }[];
}

const MOST_NAMED = 20;

function listOf(names: readonly string[]): string {
  const others = names.length - MOST_NAMED;
  const named = names.slice(0, MOST_NAMED).join(', ');
  return others > 0 ? `${named} and ${counted(others, 'other')}` : named;
}

export function noticesOfUnmatched(sheetName: string, { files, rows }: Unmatched): Notice[] {
  const lines = rows.map(
    ({ line, file }) => `${file.replace(/\s+/g, ' ').slice(0, 200) || 'no name'} (line ${line})`,
  );
  return [
    files.length > 0 &&
      `${sheetName} has no row for ${counted(files.length, 'file')}: ${listOf(files)}.`,
    rows.length > 0 &&
      `${sheetName} has ${counted(rows.length, 'row')} with no file: ${listOf(lines)}.`,
  ].flatMap((message) => (message ? { code: 'data-unmatched', message } : []));
}
