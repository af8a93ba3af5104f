import { READABLE_EXTENSIONS, writableFormatNamed } from '../formats/formats';
import type { Sheet, SheetRow } from './sheet';
import { cellOf, type FieldValues } from './values';

export interface RowSeeker {
  /** Absolute. */
  readonly path: string;
  /** The end of that, below the source folder. */
  readonly relative: string;
}

export interface Matches<File> {
  /** For each file, its row or why it has none. */
  readonly values: ReadonlyMap<File, Pick<FieldValues, 'row' | 'whyNoRow'>>;
  /** The files that no row is for. */
  readonly files: readonly File[];
  /** The rows that are for no file. */
  readonly rows: readonly SheetRow[];
}

interface Entry {
  readonly row: SheetRow;
  readonly name: string;
  /** It is an address or a whole path, most likely from another computer. */
  readonly absolute: boolean;
  /** From the nearest outwards. */
  readonly folders: readonly string[];
}

interface Claim<File> {
  readonly file: File;
  readonly row: SheetRow;
  /** How near the row's folders come to the file's, and then its name. */
  readonly place: number;
  readonly name: number;
}

/** The name first, and then its folders from the nearest outwards. */
function partsOf(path: string): string[] {
  const parts = path.normalize('NFC').toLowerCase().split(/[/\\]/);
  return parts.filter((part) => !/^\.{0,2}$/.test(part)).reverse();
}

/** Copy as Path adds quotes, and an address has escapes. */
function writtenPath(text: string): string {
  const path = text.replace(/\p{Cf}/gu, '').replace(/^"(.*)"$/, '$1');
  if (!/^(?:https?|file):\/\//i.test(path)) return path;
  try {
    return decodeURIComponent(path.replace(/[?#].*/, ''));
  } catch {
    return path;
  }
}

/** What a row may call the file, from the best. Spreadsheets drop the zeros before a number. */
function namesFor(name: string): string[] {
  const [, stem = name, extension = ''] = /^(.+)\.([^.]+)$/.exec(name) ?? [];
  if (!READABLE_EXTENSIONS.includes(extension)) return [name];
  const spellings = writableFormatNamed(extension)?.extensions ?? [];
  const twins = spellings.map((other) => `${stem}.${other}`);
  return [...new Set([name, ...twins, stem, stem.replace(/^0+(?=\d+$)/, '')])];
}

function sharedLength(a: readonly string[], b: readonly string[]): number {
  const first = a.findIndex((part, index) => part !== b[index]);
  return first < 0 ? a.length : first;
}

/** The outer folders that all rows have in common say only where the pictures once were. */
function sharedRoot(entries: readonly Entry[]): number {
  // A line such as "Total" says nothing of that.
  const [first = [], ...others] = entries
    .filter(({ folders, name }) => folders.length > 0 || name.includes('.'))
    .map(({ folders }) => folders.toReversed());
  return others.reduce((least, one) => Math.min(least, sharedLength(first, one)), first.length);
}

/** Undefined if the row is for a file of that name in another folder. `ignored` outer folders may differ. */
function nearness({ folders }: Entry, file: RowSeeker, ignored: number): number | undefined {
  const depth = partsOf(file.relative).length - 1;
  const agreed = sharedLength(folders, partsOf(file.path).slice(1));
  const needed = Math.max(folders.length - ignored, Math.min(folders.length, depth));
  return agreed < needed ? undefined : 2 * agreed + Number(agreed >= depth);
}

function best<Item>(items: readonly Item[], rank: (item: Item) => number): Item[] {
  const highest = items.reduce((most, item) => Math.max(most, rank(item)), -Infinity);
  return items.filter((item) => rank(item) === highest);
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item)) ?? [];
    groups.set(keyOf(item), group);
    group.push(item);
  }
  return groups;
}

function withProblem(row: SheetRow, problemOf: (column: string) => string | undefined): SheetRow {
  const cells = Object.entries(row.cells).map(([column, cell]) => {
    return [column, { ...cell, problem: cell.problem ?? problemOf(column) }] as const;
  });
  return { ...row, cells: Object.fromEntries(cells) };
}

/** Several rows for one file are as good as one, in the columns where they agree. */
function merged(first: SheetRow, others: readonly SheetRow[]): SheetRow {
  const columns = others.flatMap(({ cells }) => Object.entries(cells));
  const whole = { ...first, cells: { ...Object.fromEntries(columns), ...first.cells } };
  return withProblem(whole, (column) => {
    const { text } = cellOf(whole, column) ?? {};
    const rival = others.find((row) => (cellOf(row, column)?.text ?? text) !== text);
    return (
      rival &&
      `differs from that in ${rival.place}, which is for the same file. Remove one of the rows.`
    );
  });
}

/** Gives each file the row that names it most closely. The result does not depend on their order. */
export function matchRows<File extends RowSeeker>(
  sheet: Sheet,
  files: readonly File[],
): Matches<File> {
  const entries = sheet.rows.map((row): Entry => {
    const path = writtenPath(row.file);
    const [name = '', ...folders] = partsOf(path);
    return { row, name, folders, absolute: /^(?:[a-z]+:|~)?[/\\]/i.test(path) };
  });
  const folderNames = new Set(entries.map(({ folders }) => folders[0]));
  const [byName, root] = [groupBy(entries, ({ name }) => name), sharedRoot(entries)];
  const wishes = files.flatMap((file) => {
    const [own = '', folder] = partsOf(file.path);
    const claims = namesFor(own).flatMap((name, rank) =>
      (byName.get(name) ?? []).flatMap((entry, _, { length }): Claim<File> | [] => {
        // If rows name this file's folder, one that names another means that other.
        const mayHaveMoved =
          entry.absolute &&
          length === 1 &&
          (entry.folders[0] === folder || !folderNames.has(folder));
        const place = nearness(entry, file, mayHaveMoved ? Infinity : root);
        return place === undefined ? [] : { file, row: entry.row, place, name: -rank };
      }),
    );
    return best(
      best(claims, ({ place }) => place),
      ({ name }) => name,
    );
  });
  const byRow = groupBy(wishes, ({ row }) => row);
  for (const [row, claims] of byRow)
    byRow.set(
      row,
      best(claims, ({ place }) => place),
    );
  const byFile = groupBy([...byRow.values()].flat(), ({ file }) => file);
  const folderOf = ({ path }: File): string => path.replace(/[^/\\]*$/, '');

  function rowFor(file: File): SheetRow | undefined {
    const [first, ...others] = (byFile.get(file) ?? []).map(({ row }) => row);
    // A RAW file and its JPEG may share a row, but pictures in two folders are not one picture.
    const rival = first && byRow.get(first)?.find((one) => folderOf(one.file) !== folderOf(file));
    const row = first && others.length > 0 ? merged(first, others) : first;
    if (!row || !rival) return row;
    const problem = `could be for ${rival.file.path} as well. Write the folder before "${row.file}".`;
    return withProblem(row, () => problem);
  }

  const whyNoRow = `${sheet.name} has no row for this file.`;
  const values = files.map((file) => {
    const row = rowFor(file);
    return [file, row ? { row: { place: row.place, cells: row.cells } } : { whyNoRow }] as const;
  });
  return {
    values: new Map<File, Pick<FieldValues, 'row' | 'whyNoRow'>>(values),
    files: files.filter((file) => !byFile.has(file)),
    rows: sheet.rows.filter((row) => !byRow.has(row)),
  };
}
