import { open, type FileHandle } from 'node:fs/promises';

// The layouts are OpenType's: the collection header, the table directory and the `name` table.

const COLLECTION = 'ttcf';
/** The family as Windows' menus show it, with at most four styles, and the whole family. */
const FAMILY_IDS = [1, 16];
const MACINTOSH = 1;
const WINDOWS = 3;
const MAX_TABLE_BYTES = 2 ** 20;

async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const bytes = Buffer.alloc(Math.min(length, MAX_TABLE_BYTES));
  const { bytesRead } = await file.read(bytes, 0, bytes.length, position);
  return bytes.subarray(0, bytesRead);
}

function rowsOf(bytes: Buffer, size: number): Buffer[] {
  return Array.from({ length: Math.floor(bytes.length / size) }, (_, index) =>
    bytes.subarray(index * size, (index + 1) * size),
  );
}

/** The low ten bits of a Windows language leave out its country. */
function isEnglish(record: Buffer): boolean {
  const language = record.readUInt16BE(4);
  return record.readUInt16BE(0) === WINDOWS ? (language & 0x3ff) === 9 : language === 0;
}

function familiesInTable(table: Buffer): string[] {
  const isMacintosh = (record: Buffer): boolean => record.readUInt16BE(0) === MACINTOSH;
  const records = rowsOf(table.subarray(6, 6 + 12 * table.readUInt16BE(2)), 12)
    // Macintosh names in other scripts have encodings of their own.
    .filter((record) => !isMacintosh(record) || record.readUInt16BE(2) === 0)
    .sort((a, b) => b.readUInt16BE(0) - a.readUInt16BE(0));
  return FAMILY_IDS.flatMap((id) => {
    const names = records.filter((record) => record.readUInt16BE(6) === id);
    const record = names.find(isEnglish) ?? names[0];
    if (!record) return [];
    const start = table.readUInt16BE(4) + record.readUInt16BE(10);
    const text = table.subarray(start, start + record.readUInt16BE(8));
    return new TextDecoder(isMacintosh(record) ? 'macintosh' : 'utf-16be').decode(text).trim();
  }).filter(Boolean);
}

async function familiesOfFace(file: FileHandle, start: number): Promise<string[]> {
  const tables = (await bytesAt(file, start, 12)).readUInt16BE(4);
  const directory = rowsOf(await bytesAt(file, start + 12, 16 * tables), 16);
  const entry = directory.find((row) => row.toString('latin1', 0, 4) === 'name');
  if (!entry) return [];
  return familiesInTable(await bytesAt(file, entry.readUInt32BE(8), entry.readUInt32BE(12)));
}

/** The families in a TrueType or OpenType file, by their English names where they have them. */
export async function familiesInFile(path: string): Promise<string[]> {
  const file = await open(path);
  try {
    const header = await bytesAt(file, 0, 12);
    if (header.toString('latin1', 0, 4) !== COLLECTION) return await familiesOfFace(file, 0);
    const families: string[] = [];
    for (const start of rowsOf(await bytesAt(file, 12, 4 * header.readUInt32BE(8)), 4)) {
      families.push(...(await familiesOfFace(file, start.readUInt32BE())));
    }
    return families;
  } finally {
    await file.close();
  }
}
