import { convertBinary, type Workbook } from '@borgar/xlsx-convert';
import { format, isDateFormat } from 'numfmt';
import { cannot, messageOf } from '@shared/base/errors';
import { SHEET_LIMITS, textCell, type Grid } from '@shared/files/fields/sheet';
import type { Cell } from '@shared/files/fields/values';

type Tab = Workbook['sheets'][number];
type StoredCell = Tab['cells'][string];

/** Excel shows these two in the way of the reader's own country, which the file does not record. */
const LOCAL_DATES: Readonly<Record<string, string>> = {
  'mm-dd-yy': 'yyyy-mm-dd',
  'm/d/yy': 'yyyy-mm-dd',
  'm/d/yy h:mm': 'yyyy-mm-dd hh:mm',
};
const DAYS_TO_1904 = 1462;

function shownNumber(number: number, pattern: string, workbook: Workbook): string {
  // Excel's General would cut a barcode down to 4.00638E+12.
  if (/^(?:general|@)$/i.test(pattern)) return String(Number(number.toPrecision(15)));
  const shifted = workbook.calculationProperties?.epoch === 1904 && isDateFormat(pattern);
  const value = shifted ? number + DAYS_TO_1904 : number;
  return format(LOCAL_DATES[pattern] ?? pattern, value, { throws: false }).replace(/ {2,}/g, ' ');
}

function cellOf({ v: value, f: formula, s: style, t: type }: StoredCell, workbook: Workbook): Cell {
  if (type === 'e') return { text: String(value), problem: `holds the error ${value}.` };
  if (typeof value === 'number') {
    const pattern = workbook.styles?.[style ?? 0]?.numberFormat ?? 'General';
    return { ...textCell(shownNumber(value, pattern, workbook)), number: value };
  }
  if (typeof value === 'boolean') return { text: String(value).toUpperCase() };
  if (typeof value === 'string' || formula === undefined) return textCell(value ?? '');
  return { text: '', problem: 'is a formula with no result. Open the file, and save it again.' };
}

/** `B7` is column 1 of row 7. */
function placeOf(address: string): { row: number; column: number } {
  const [, letters = '', row] = /^([A-Z]+)(\d+)$/.exec(address) ?? [];
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { row: Number(row), column: column - 1 };
}

function gridOf(tab: Tab, workbook: Workbook, label: string): Grid {
  const rows = new Map<number, Cell[]>();
  for (const [address, stored] of Object.entries(tab.cells)) {
    const { row, column } = placeOf(address);
    const cell = cellOf(stored, workbook);
    if (column >= SHEET_LIMITS.columns || !(cell.text || cell.problem)) continue;
    const cells = rows.get(row) ?? [];
    rows.set(row, cells);
    cells[column] = cell;
  }
  // A cell that is merged down several rows is true of each.
  for (const range of tab.merges ?? []) {
    const [first, last = first] = range.split(':').map(placeOf);
    const cell = first && rows.get(first.row)?.[first.column];
    if (!cell || !last) continue;
    for (let row = first.row + 1; row <= Math.min(last.row, SHEET_LIMITS.rows); row++) {
      const cells = rows.get(row);
      if (cells) cells[first.column] = cell;
    }
  }
  const lines = [...rows]
    .sort(([a], [b]) => a - b)
    .map(([line, cells]) => ({ line, cells: Array.from(cells, (cell) => cell ?? { text: '' }) }));
  return { label, lines };
}

/** Each tab that is not hidden, with its cells as Excel shows them. `index` is its workbook.xml. */
export async function readXlsx(bytes: Buffer, name: string, index: string): Promise<Grid[]> {
  const workbook = await convertBinary(bytes, name, { imageCallback: () => '' }).catch(
    (error: unknown) => {
      throw cannot('open', name, 'damaged', `it is no whole workbook (${messageOf(error)})`);
    },
  );
  // The library knows only Excel's spelling of this, which is 1.
  if (/\bdate1904="true"/.test(index))
    workbook.calculationProperties = {
      iterate: false,
      iterateCount: 0,
      iterateDelta: 0,
      epoch: 1904,
    };
  const tabs = workbook.sheets.filter(({ hidden }) => !hidden);
  return tabs.map((tab) =>
    gridOf(tab, workbook, tabs.length > 1 ? `${name}, "${tab.name}", row` : `${name}, row`),
  );
}
