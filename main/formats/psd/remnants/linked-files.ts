import { readVersionAndDescriptor } from 'ag-psd/dist/descriptor.js';
import { createReader } from 'ag-psd/dist/psdReader.js';
import { startsWith } from '../../common/bytes/byte-source';
import { parsing } from '../parse';
import { blockOf, Cursor, integer, padded, type Block, type LayerRecord } from './records';
import { KEYS } from './remnant';

export const LINKED_FILES = /^lnk[D23E]$/;
export const VIDEO_FRAMES = 'PxSD';
const FILTER_CACHES = /^F[EX]id$/;
/** After an entry's type and version. */
const ID_AT = 8;

/** What a block has for one smart object's file. */
export interface Entry {
  readonly id: string;
  /** Without its length. */
  readonly bytes: Buffer;
}

export function entriesOf(list: Buffer, idAt: number = ID_AT): Entry[] {
  const cursor = new Cursor(list);
  const entries: Entry[] = [];
  while (cursor.rest.length > 8) {
    const bytes = cursor.sized(true);
    cursor.take(Math.min(-bytes.length & 3, cursor.rest.length));
    const id = bytes.toString('latin1', idAt + 1, idAt + 1 + (bytes[idAt] ?? 0));
    entries.push({ id, bytes });
  }
  return entries;
}

export function joinEntries(entries: readonly Buffer[]): Buffer {
  return Buffer.concat(
    entries.flatMap((bytes) => [integer(0, 4), integer(bytes.length, 4), padded(bytes, 4)]),
  );
}

/** An entry around the file that it embeds. One that only links to a file is all `before`. */
export interface EntryParts {
  readonly before: Buffer;
  readonly file: Buffer;
  readonly after: Buffer;
  /** Of the lower half of the file's length, in `before`. */
  readonly lengthAt: number | undefined;
}

export function partsOf({ bytes, id }: Entry): EntryParts {
  const none = Buffer.alloc(0);
  if (!startsWith(bytes, 'liFD'))
    return { before: bytes, file: none, after: none, lengthAt: undefined };
  const cursor = new Cursor(bytes);
  cursor.take(ID_AT + 1 + id.length);
  // The file's name, type and maker.
  cursor.take(cursor.length() * 2 + 8);
  const lengthAt = bytes.length - cursor.rest.length + 4;
  const length = cursor.length(true);
  if (cursor.take(1).readUInt8()) {
    const { buffer, byteOffset, length: left } = cursor.rest;
    const reader = createReader(buffer as ArrayBuffer, byteOffset, left);
    parsing((): unknown => readVersionAndDescriptor(reader));
    cursor.take(reader.offset);
  }
  const before = bytes.subarray(0, bytes.length - cursor.rest.length);
  return { before, file: cursor.take(length), after: cursor.rest, lengthAt };
}

export function usesEntry({ blocks }: LayerRecord, id: string): boolean {
  const wide = Buffer.from(id, 'utf16le').swap16();
  return blocks.some(
    ({ key, data }) => KEYS.smartObject.test(key) && (data.includes(id) || data.includes(wide)),
  );
}

/** Leaves out the files and pictures of smart objects and video layers that have gone. */
export function withoutOrphans(block: Block, records: readonly LayerRecord[]): Block[] {
  if (block.key === VIDEO_FRAMES)
    return records.some((record) => blockOf(record, KEYS.pixelSource)) ? [block] : [];
  const isCache = FILTER_CACHES.test(block.key);
  if (!isCache && !LINKED_FILES.test(block.key)) return [block];
  const start = isCache ? 4 : 0;
  const all = entriesOf(block.data.subarray(start), isCache ? 0 : ID_AT);
  const kept = all.filter(({ id }) => records.some((record) => usesEntry(record, id)));
  if (kept.length === all.length) return [block];
  const list = joinEntries(kept.map(({ bytes }) => bytes));
  const data = Buffer.concat([block.data.subarray(0, start), list]);
  return kept.length > 0 ? [{ ...block, data }] : [];
}
