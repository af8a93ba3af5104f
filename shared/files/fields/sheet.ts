import { UsageError } from '../../base/errors';
import { decimalMarkOf } from './cell-numbers';
import { columnKey, type Cell, type DataRow } from './values';

export const SHEET_LIMITS = { bytes: 32e6, rows: 200_000, columns: 1000 } as const;

export interface GridLine {
  /** Where it begins in the file, from 1. */
  readonly line: number;
  readonly cells: readonly Cell[];
}

/** A CSV file or one tab of a workbook, before anything is made of it. */
export interface Grid {
  /** What messages put before a line's number, as `prices.csv, line`. */
  readonly label: string;
  readonly lines: readonly GridLine[];
  /** Of a text file. */
  readonly separator?: string;
}

export interface SheetRow extends DataRow {
  readonly line: number;
  /** The picture that it is for, as it is written. */
  readonly file: string;
}

export interface Sheet {
  /** What messages call it. */
  readonly name: string;
  /** As they are written. */
  readonly columns: readonly string[];
  readonly rows: readonly SheetRow[];
}

/** The first that a header has is the one. */
const FILE_COLUMNS = ['file', 'filename', 'file name', 'file_name'];

function filled({ cells }: GridLine): number {
  return cells.filter(({ text, problem }) => text || problem).length;
}

function fileColumnIn({ cells }: GridLine): number {
  const keys = cells.map(({ text }) => columnKey(text));
  return FILE_COLUMNS.map((name) => keys.indexOf(name)).find((index) => index >= 0) ?? -1;
}

/** Titles and notes may stand above it, and one of those may begin with "File" too. */
export function headerOf(lines: readonly GridLine[]): GridLine | undefined {
  const [widest] = lines
    .slice(0, 100)
    .filter((line) => fileColumnIn(line) >= 0)
    .sort((a, b) => filled(b) - filled(a));
  return widest;
}

/** A separator in a value that has no quotes shifts the rest, so none of the row can be trusted. */
function overflowTest(
  { separator }: Grid,
  header: GridLine,
  body: readonly GridLine[],
): (line: GridLine) => boolean {
  const width = header.cells.length;
  const named = header.cells.findLastIndex(({ text }) => text) + 1;
  const usual = body.reduce((least, { cells }) => Math.min(least, cells.length), Infinity);
  return ({ cells }) =>
    separator !== undefined &&
    cells.length > width &&
    (cells.slice(named).some(({ text }) => text) || (separator === ',' && cells.length > usual));
}

function rowsOf(grid: Grid, header: GridLine): SheetRow[] {
  const keys = header.cells.map(({ text }) => columnKey(text));
  const fileColumn = fileColumnIn(header);
  const body = grid.lines.filter(
    (one) => one.line > header.line && filled(one) > 0 && fileColumnIn(one) !== fileColumn,
  );
  const overflows = overflowTest(grid, header, body);
  const marks = keys.map((_, column) => {
    const texts = body.map(({ cells }) => cells[column]?.text ?? '');
    // Where commas part the cells, a lone point is hardly ever for thousands.
    const usual = grid.separator === ',' && !texts.some((text) => /\d,\d/.test(text));
    return decimalMarkOf(texts) ?? (usual ? '.' : undefined);
  });
  return body.map((one) => {
    const shifted =
      overflows(one) &&
      `cannot be told, since the line has ${one.cells.length} cells and the header has ${keys.length}. Put quotes around a value that has "${grid.separator}" in it.`;
    const cells = new Map<string, Cell>();
    for (const [column, key] of keys.entries()) {
      const cell = { text: '', ...one.cells[column], decimal: marks[column] };
      const twice =
        (cells.get(key)?.problem ?? (cells.get(key) ?? cell).text !== cell.text) &&
        'is the name of two columns, which differ. Rename one.';
      const problem = shifted || twice;
      if (key) cells.set(key, problem ? { ...cell, problem } : cell);
    }
    return {
      place: `${grid.label} ${one.line}`,
      line: one.line,
      file: one.cells[fileColumn]?.text ?? '',
      cells: Object.fromEntries(cells),
    };
  });
}

function noHeader(name: string, grids: readonly Grid[]): UsageError {
  const lines = grids.flatMap(({ lines: all }) => all.slice(0, 100));
  const [widest] = lines.sort((a, b) => filled(b) - filled(a));
  const seen = widest?.cells.flatMap(({ text }) => (text ? JSON.stringify(text.slice(0, 40)) : []));
  if (!seen?.length) return new UsageError(`${name} is empty.`);
  return new UsageError(
    `${name} has no column "file". Line ${widest?.line} has ${seen.slice(0, 8).join(', ')}.`,
    { nextStep: 'Write "file" above the names of the pictures.' },
  );
}

/** The rows of every grid that has a column of files. Throws a `UsageError` if none has. */
export function sheetOf(name: string, grids: readonly Grid[]): Sheet {
  const tables = grids.flatMap((grid) => {
    const header = headerOf(grid.lines);
    return header ? { grid, header } : [];
  });
  if (tables.length === 0) throw noHeader(name, grids);
  const columns = tables.flatMap(({ header }) => header.cells.map(({ text }) => text));
  return {
    name,
    columns: [...new Set(columns)].filter(Boolean),
    rows: tables.flatMap(({ grid, header }) => rowsOf(grid, header)),
  };
}

/** A cell's text without the spaces around it, and without what cannot be shown. */
export function tidyCell(text: string): string {
  return text
    .replace(/\r\n?|[\v\u2028]/g, '\n')
    .replace(/[^\P{Cc}\n]/gu, ' ')
    .trim();
}

const SPREADSHEET_ERROR =
  /^#(?:N\/A|(?:REF|VALUE|DIV\/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?|NV|(?:WERT|BEZUG|VALEUR)!|#{3,})$/;

export function textCell(given: string): Cell {
  const text = tidyCell(given);
  return SPREADSHEET_ERROR.test(text) ? { text, problem: `holds the error ${text}.` } : { text };
}
