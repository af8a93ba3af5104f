import type { ByteSource } from '../common/bytes/byte-source';

const MAKE_AND_MODEL = 0x080a;
const HEAP_KINDS = [0x28, 0x30];
const ENTRY_BYTES = 10;
const MAX_ENTRIES = 1000;
const NAME_BYTES = 64;

interface Entry {
  /** Where the entry itself is, and the heap that its offset counts from. */
  readonly at: number;
  readonly heap: number;
  readonly data: Buffer;
}

function findNames(source: ByteSource): Entry | undefined {
  const heaps: [number, number][] = [[source.read(2, 4).readUInt32LE(), source.size]];
  let entries = 0;
  for (const [heap, end] of heaps) {
    const table = heap + source.read(end - 4, 4).readUInt32LE();
    const count = source.read(table, 2).readUInt16LE();
    for (let index = 0; index < count && entries++ < MAX_ENTRIES; index++) {
      const at = table + 2 + index * ENTRY_BYTES;
      const entry = source.read(at, ENTRY_BYTES);
      const [type, length] = [entry.readUInt16LE(), entry.readUInt32LE(2)];
      const start = heap + entry.readUInt32LE(6);
      if (type === MAKE_AND_MODEL) return { at, heap, data: source.read(start, length) };
      if (HEAP_KINDS.includes(type >> 8)) heaps.push([start, start + length]);
    }
  }
  return undefined;
}

/**
 * Built for 32 bits, LibRaw cannot step back from the maker's name to the model's, and so knows no
 * CRW's colours. In this copy of the file the maker's name is so long that no step is needed.
 */
export function withReadableModel(source: ByteSource): Buffer {
  const bytes = source.read(0, source.size);
  const names = findNames(source);
  if (!names) return bytes;
  const [make = '', model = ''] = names.data.toString('latin1').split('\0');
  const record = Buffer.alloc(2 * NAME_BYTES);
  record.write(make.padEnd(NAME_BYTES - 1), 0, NAME_BYTES - 1, 'latin1');
  record.write(model, NAME_BYTES, NAME_BYTES - 1, 'latin1');
  // A heap ends with the place of its table.
  const copy = Buffer.concat([bytes, record, bytes.subarray(-4)]);
  copy.writeUInt32LE(record.length, names.at + 2);
  copy.writeUInt32LE(bytes.length - names.heap, names.at + 6);
  return copy;
}
