import { readFileSync } from 'node:fs';

const words = (...values) => Buffer.from(new Uint16Array(values).buffer).swap16();
const long = (value) => words(value >>> 16, value);

/** An OpenType `name` table. Each name is `[platform, language, id, text]`. */
function nameTable(names) {
  const texts = names.map(([platform, , , text]) =>
    platform === 1 ? Buffer.from(text, 'latin1') : Buffer.from(text, 'utf16le').swap16(),
  );
  const records = names.map(([platform, language, id], index) => {
    const offset = Buffer.concat(texts.slice(0, index)).length;
    return words(platform, platform === 3 ? 1 : 0, language, id, texts[index].length, offset);
  });
  return Buffer.concat([words(0, names.length, 6 + 12 * names.length), ...records, ...texts]);
}

/** A face with nothing but names, for the place `start` in a file. */
export function namedFace(names, start = 0) {
  const table = nameTable(names);
  const entry = [Buffer.from('name'), long(0), long(start + 28), long(table.length)];
  return Buffer.concat([words(1, 0, 1, 0, 0, 0), ...entry, table]);
}

export function collectionOf(first, second) {
  const face = namedFace(first, 20);
  const header = [Buffer.from('ttcf'), words(1, 0), long(2), long(20), long(20 + face.length)];
  return Buffer.concat([...header, face, namedFace(second, 20 + face.length)]);
}

/** A real font under other names. */
export function renamedFont(path, names) {
  const [font, table] = [readFileSync(path), nameTable(names)];
  const entry = font.indexOf('name', 12);
  const start = Math.ceil(font.length / 4) * 4;
  font.writeUInt32BE(start, entry + 8);
  font.writeUInt32BE(table.length, entry + 12);
  return Buffer.concat([font, Buffer.alloc(start - font.length), table]);
}

/** A real font with only the tables that it needs to draw, and those in `more`. A table there is a list of 16-bit words, or true to keep its own. */
export function fontWithTables(path, more) {
  const font = readFileSync(path);
  const own = (tag) => {
    const entry = font.indexOf(tag, 12);
    return font.subarray(font.readUInt32BE(entry + 8)).subarray(0, font.readUInt32BE(entry + 12));
  };
  const tags = [
    'cmap',
    'glyf',
    'head',
    'hhea',
    'hmtx',
    'loca',
    'maxp',
    ...Object.keys(more),
  ].sort();
  const tables = tags.map((tag) => (Array.isArray(more[tag]) ? words(...more[tag]) : own(tag)));
  const padded = tables.map((table) => Buffer.concat([table, Buffer.alloc(-table.length & 3)]));
  const directory = tags.flatMap((tag, index) => {
    const start = 12 + 16 * tags.length + Buffer.concat(padded.slice(0, index)).length;
    return [Buffer.from(tag), long(0), long(start), long(tables[index].length)];
  });
  return Buffer.concat([words(1, 0, tags.length, 0, 0, 0), ...directory, ...padded]);
}
