import { bufferOf } from '../bytes/byte-source';
import { bytesPerValue, fieldOf, integers, swapped, TYPE } from '../directories/fields';
import type { Directory, Field } from '../directories/fields';
import type { Exif } from './exif';

const ENTRY_BYTES = 12;
const INLINE_BYTES = 4;
const HEADER_BYTES = 8;

/**
 * The block whose first directory `was` one thing, with the fields that it has `now`. The new
 * directory goes at the end and nothing else moves, so the thumbnail and the maker's notes, which
 * point all over the block, stay whole. Undefined if the block is not laid out as usual.
 */
export function amendExif(block: Uint8Array, was: Exif, now: Directory): Buffer | undefined {
  const bytes = Buffer.concat([bufferOf(block), Buffer.alloc(block.length % 2)]);
  const ordered = (field: Field): Buffer => (was.littleEndian ? field.bytes : swapped(field));
  const number = (type: number, value: number): Buffer => ordered(integers(type, [value]));
  const read = (at: number, length: number): number =>
    was.littleEndian ? bytes.readUIntLE(at, length) : bytes.readUIntBE(at, length);
  const start = read(4, 4) + 2;
  const end = start <= bytes.length ? start + read(start - 2, 2) * ENTRY_BYTES : Infinity;
  if (read(2, 2) !== 42 || end + 4 > bytes.length) return undefined;

  const entries = new Map<number, Buffer>();
  for (let at = start; at < end; at += ENTRY_BYTES)
    entries.set(read(at, 2), bytes.subarray(at, at + ENTRY_BYTES));
  const values: Buffer[] = [];
  let length = bytes.length;
  for (const tag of new Set([...was.root.keys(), ...now.keys()])) {
    const [old, field] = [fieldOf(was.root, tag), fieldOf(now, tag)];
    if (old === field) continue;
    entries.delete(tag);
    // A caption that was replaced must not be left for a search to find.
    if (old?.type === TYPE.ascii && old.bytes.length > INLINE_BYTES && old.offset)
      bytes.subarray(Math.max(HEADER_BYTES, old.offset), old.offset + old.bytes.length).fill(0);
    if (!field) continue;
    const inline = field.bytes.length <= INLINE_BYTES;
    const count = field.bytes.length / bytesPerValue(field.type);
    const head = [
      number(TYPE.short, tag),
      number(TYPE.short, field.type),
      number(TYPE.long, count),
    ];
    const value = inline ? ordered(field) : number(TYPE.long, length);
    entries.set(tag, Buffer.concat([...head, value], ENTRY_BYTES));
    if (inline) continue;
    const padded = field.bytes.length + (field.bytes.length % 2);
    values.push(Buffer.concat([ordered(field)], padded));
    length += padded;
  }
  bytes.set(number(TYPE.long, length), 4);
  const table = [...entries].sort(([a], [b]) => a - b).map(([, entry]) => entry);
  const link = bytes.subarray(end, end + 4);
  return Buffer.concat([bytes, ...values, number(TYPE.short, table.length), ...table, link]);
}
