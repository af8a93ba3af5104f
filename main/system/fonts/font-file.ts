import { open, type FileHandle } from 'node:fs/promises';
import type { FaceEntry } from './face';

// The layouts are OpenType's: the collection header, the table directory and the tables named here.

const COLLECTION = 'ttcf';
/** The whole family, and the family as Windows' menus show it, with at most four styles. */
const FAMILY_IDS = [16, 1];
const POSTSCRIPT_ID = 6;
/** In percent, by the class that the `OS/2` table gives. */
const WIDTHS = [100, 50, 62.5, 75, 87.5, 100, 112.5, 125, 150, 200];
const MACINTOSH = 1;
const WINDOWS = 3;
const MAX_TABLE_BYTES = 2 ** 22;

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

/** In English, if it has that. */
function nameIn(table: Buffer, id: number): string {
  const isMacintosh = (record: Buffer): boolean => record.readUInt16BE(0) === MACINTOSH;
  const names = rowsOf(table.subarray(6, 6 + 12 * table.readUInt16BE(2)), 12)
    // Macintosh names in other scripts have encodings of their own.
    .filter((record) => !isMacintosh(record) || record.readUInt16BE(2) === 0)
    .filter((record) => record.readUInt16BE(6) === id)
    .sort((a, b) => b.readUInt16BE(0) - a.readUInt16BE(0));
  const record = names.find(isEnglish) ?? names[0];
  if (!record) return '';
  const start = table.readUInt16BE(4) + record.readUInt16BE(10);
  const text = table.subarray(start, start + record.readUInt16BE(8));
  return new TextDecoder(isMacintosh(record) ? 'macintosh' : 'utf-16be').decode(text).trim();
}

/** The named instances of a variable font, from its `fvar` table. */
function instancesOf(face: FaceEntry, table: Buffer, names: Buffer): FaceEntry[] {
  const [start = 0, , axes = 0, axisSize = 0, count = 0, size = 0] = rowsOf(
    table.subarray(4, 16),
    2,
  ).map((word) => word.readUInt16BE());
  const end = start + axes * axisSize;
  const tags = rowsOf(table.subarray(start, end), axisSize).map((axis) =>
    axis.toString('latin1', 0, 4),
  );
  return rowsOf(table.subarray(end, end + count * size), size).map((row, index) => {
    const value = (tag: string): number | undefined =>
      tags.includes(tag) ? row.readInt32BE(4 + 4 * tags.indexOf(tag)) / 65_536 : undefined;
    const style = nameIn(names, row.readUInt16BE());
    const own = size > 4 + 4 * axes && nameIn(names, row.readUInt16BE(size - 2));
    return {
      ...face,
      index: face.index + ((index + 1) << 16),
      postscript: own || `${face.listed[0]}-${style}`.replaceAll(' ', ''),
      weight: value('wght') ?? face.weight,
      width: value('wdth') ?? face.width,
      italic: face.italic || Boolean(value('ital') || value('slnt')),
    };
  });
}

type TableReader = (tag: string) => Promise<Buffer | undefined>;

/** Lends a reader for each face of a TrueType or OpenType file. */
async function withTables<Result>(
  path: string,
  use: (faces: TableReader[]) => Promise<Result>,
): Promise<Result> {
  const file = await open(path);
  const readerAt = async (start: number): Promise<TableReader> => {
    const tables = (await bytesAt(file, start, 12)).readUInt16BE(4);
    const directory = rowsOf(await bytesAt(file, start + 12, 16 * tables), 16);
    return async (tag) => {
      const entry = directory.find((row) => row.toString('latin1', 0, 4) === tag);
      return entry && bytesAt(file, entry.readUInt32BE(8), entry.readUInt32BE(12));
    };
  };
  try {
    const header = await bytesAt(file, 0, 12);
    const starts =
      header.toString('latin1', 0, 4) === COLLECTION
        ? rowsOf(await bytesAt(file, 12, 4 * header.readUInt32BE(8)), 4).map((row) =>
            row.readUInt32BE(),
          )
        : [0];
    return await use(await Promise.all(starts.map(readerAt)));
  } finally {
    await file.close();
  }
}

async function describe(read: TableReader, path: string, index: number): Promise<FaceEntry[]> {
  const [names, metrics, head, variations] = await Promise.all(
    ['name', 'OS/2', 'head', 'fvar'].map(read),
  );
  if (!names) return [];
  const families = [...new Set(FAMILY_IDS.map((id) => nameIn(names, id)))].filter(Boolean);
  const style = head?.readUInt16BE(44) ?? 0;
  const weight = metrics?.readUInt16BE(4) ?? 0;
  const face = {
    ...{ path, index, families, listed: families },
    postscript: nameIn(names, POSTSCRIPT_ID),
    // Some old fonts count weights from 1 to 9.
    weight: weight > 9 ? weight : style & 1 ? 700 : 400,
    width: WIDTHS[metrics?.readUInt16BE(6) ?? 0] ?? 100,
    italic: (style & 2) !== 0,
  };
  const instances = variations ? instancesOf(face, variations, names) : [];
  return instances.length > 0 ? instances : [face];
}

export function facesInFile(path: string): Promise<FaceEntry[]> {
  return withTables(path, async (faces) =>
    (await Promise.all(faces.map((read, index) => describe(read, path, index)))).flat(),
  );
}

/** A font with nothing but the face's table of characters, which is far smaller than its file. */
export function characterMapOf({ path, index }: FaceEntry): Promise<Buffer> {
  return withTables(path, async (faces) => {
    const table = (await faces[index & 0xffff]?.('cmap')) ?? Buffer.alloc(0);
    const directory = Buffer.alloc(28);
    directory.writeUInt16BE(1, 0);
    directory.writeUInt16BE(1, 4);
    directory.write('cmap', 12);
    directory.writeUInt32BE(directory.length, 20);
    directory.writeUInt32BE(table.length, 24);
    return Buffer.concat([directory, table]);
  });
}
