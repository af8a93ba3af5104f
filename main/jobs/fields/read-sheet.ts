import { basename, extname } from 'node:path';
import { cannot } from '@shared/base/errors';
import { counted, formatBytes } from '@shared/base/strings/quantities';
import { SHEET_LIMITS, sheetOf, type Grid, type Sheet } from '@shared/files/fields/sheet';
import { startsWith } from '../../formats/common/bytes/byte-source';
import { DecodeError } from '../../formats/common/bytes/decode-error';
import { withInputFile } from '../../formats/common/bytes/input-file';
import { withZip } from '../../formats/common/bytes/zip-reader';

const INDEX = 'xl/workbook.xml';
const ZIP = 'PK\x03\x04';
/** Excel's old format, which is also what a password wraps the new one in. */
const COMPOUND_FILE = '\xd0\xcf\x11\xe0';

function unreadKind(path: string, kind: string): Error {
  return cannot('open', path, 'unsupported', kind, { nextStep: 'Export it as .xlsx or CSV.' });
}

async function readGrids(path: string, bytes: Buffer): Promise<Grid[]> {
  const name = basename(path);
  if (startsWith(bytes, COMPOUND_FILE))
    throw unreadKind(path, 'it is an .xls file, or has a password');
  if (!startsWith(bytes, ZIP)) return [(await import('./read-csv')).readCsv(bytes, name)];
  // This also refuses an archive that would unpack to far more than its size.
  const index = await withZip(
    path,
    async (zip) => zip.has(INDEX) && zip.read(INDEX, SHEET_LIMITS.bytes),
  );
  if (!index) throw unreadKind(path, `this ${extname(path)} file is not an Excel workbook`);
  return (await import('./read-xlsx')).readXlsx(bytes, name, String(index));
}

/** Reads a CSV, TSV or .xlsx file, by its content. Throws a `UserError`. */
export async function readSheet(path: string): Promise<Sheet> {
  const bytes = await withInputFile(path, SHEET_LIMITS.bytes, (source) => {
    if (source.size <= SHEET_LIMITS.bytes) return source.read(0, source.size);
    throw new DecodeError(`it is larger than ${formatBytes(SHEET_LIMITS.bytes)}`, 'too-large');
  });
  const grids = await readGrids(path, bytes);
  if (grids.some(({ lines }) => (lines.at(-1)?.line ?? 0) > SHEET_LIMITS.rows))
    throw cannot(
      'open',
      path,
      'too-large',
      `it has more than ${counted(SHEET_LIMITS.rows, 'row')}`,
    );
  return sheetOf(basename(path), grids);
}
