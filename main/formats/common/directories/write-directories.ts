import { bytesPerValue, childOf, fieldOf, integers, swapped, TAG, TYPE } from './fields';
import type { Directory, Field } from './fields';

interface DirectoryStyle {
  readonly littleEndian: boolean;
  readonly bigTiff: boolean;
}

/** A maker note that stood further in than this is moved, rather than padded out to. */
const MAX_PINNED_OFFSET = 2 ** 15;
const HEADER_ROOM = 16;

/** Maker notes hold offsets into their own file, so they stay valid only where they stood. */
function pinnedNote(first: Directory | undefined): (Field & { offset: number }) | undefined {
  const note = fieldOf(childOf(first, TAG.exif), TAG.makerNote);
  const offset = note?.offset ?? 0;
  return note && offset >= HEADER_ROOM && offset < MAX_PINNED_OFFSET
    ? { ...note, offset }
    : undefined;
}

/** A header and a chain of directories. Its length does not depend on the values of integers. */
export function writeDirectories(
  chain: readonly Directory[],
  { littleEndian, bigTiff }: DirectoryStyle = { littleEndian: true, bigTiff: false },
): Buffer {
  const [pointerType, countType] = bigTiff ? [TYPE.long8, TYPE.long8] : [TYPE.long, TYPE.short];
  const pointerBytes = bytesPerValue(pointerType);
  const note = pinnedNote(chain[0]);
  const noteEnd = note ? note.offset + note.bytes.length : 0;
  const placed: (readonly [number, Buffer])[] = [];
  let end = pointerBytes * 2;

  const ordered = (field: Field): Buffer => (littleEndian ? field.bytes : swapped(field));
  const number = (type: number, value: number): Buffer => ordered(integers(type, [value]));
  const place = (bytes: Buffer): number => {
    if (note && end < noteEnd && end + bytes.length > note.offset) end = noteEnd;
    const at = end + (end % 2);
    placed.push([at, bytes]);
    end = at + bytes.length + (bytes.length % 2);
    return at;
  };
  const valueOf = (field: Field): Buffer => {
    if (field.bytes.length <= pointerBytes) return ordered(field);
    return number(pointerType, field.bytes === note?.bytes ? note.offset : place(ordered(field)));
  };
  const write = (directory: Directory): { at: number; link: Buffer } => {
    const entryBytes = 4 + 2 * pointerBytes;
    const count = number(countType, directory.size);
    const table = Buffer.alloc(count.length + directory.size * entryBytes + pointerBytes);
    const at = place(table);
    table.set(count);
    for (const [index, [tag, entry]] of [...directory].sort(([a], [b]) => a - b).entries()) {
      const field = entry instanceof Map ? integers(TYPE.long, [write(entry).at]) : entry;
      const values = field.bytes.length / bytesPerValue(field.type);
      const parts = [
        number(TYPE.short, tag),
        number(TYPE.short, field.type),
        number(pointerType, values),
      ];
      table.set(Buffer.concat([...parts, valueOf(field)]), count.length + index * entryBytes);
    }
    return { at, link: table.subarray(-pointerBytes) };
  };

  const header = Buffer.alloc(end);
  header.write(littleEndian ? 'II' : 'MM');
  header.set(ordered(integers(TYPE.short, bigTiff ? [43, 8] : [42])), 2);
  let link: Buffer = header.subarray(pointerBytes);
  for (const directory of chain) {
    const written = write(directory);
    link.set(number(pointerType, written.at));
    link = written.link;
  }
  if (note) placed.push([note.offset, ordered(note)]);

  const result = Buffer.alloc(Math.max(end, noteEnd));
  result.set(header);
  for (const [at, bytes] of placed) result.set(bytes, at);
  return result;
}
