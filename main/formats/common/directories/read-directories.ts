import { peek, type ByteSource } from '../bytes/byte-source';
import { damaged, DecodeError, truncated } from '../bytes/decode-error';
import { bytesPerValue, numberOf, swapped, TAG, type Directory } from './fields';

const CHILD_TAGS: readonly number[] = [TAG.exif, TAG.gps, TAG.interop];
const MAX_CHILD_DEPTH = 2;
const MAX_PAGES = 100_000;
/** Longer values are private data, such as Photoshop's layers. */
const MAX_VALUE_BYTES = 2 ** 24;
/** Entries may share their values, so a small file could otherwise ask for any amount. */
const MAX_TOTAL_BYTES = 2 ** 27;

/** Reads the directories of a TIFF, a BigTIFF or a block of EXIF. */
export class DirectoryReader {
  readonly littleEndian: boolean;
  /** Whether a value was left out because it lies beyond the end. */
  cutShort = false;
  readonly #source: ByteSource;
  readonly #pointerBytes: 4 | 8;
  readonly #offsets = new WeakMap<Directory, number>();
  #bytesRead = 0;

  constructor(source: ByteSource) {
    this.#source = source;
    const order = source.read(0, 2).toString('latin1');
    if (order !== 'II' && order !== 'MM') throw damaged('it has no byte order');
    this.littleEndian = order === 'II';
    this.#pointerBytes = this.#unsigned(source.read(2, 2)) === 43 ? 8 : 4;
  }

  first(): Directory {
    return this.at(this.#pointer(this.#pointerBytes));
  }

  at(offset: number): Directory {
    return this.#read(offset, 0).directory;
  }

  /** The whole chain. One that loops ends where it would repeat. */
  all(): Directory[] {
    const found = new Map<number, Directory>();
    let offset = this.#pointer(this.#pointerBytes);
    while (offset !== 0 && !found.has(offset)) {
      if (found.size === MAX_PAGES)
        throw new DecodeError(`it has more than ${MAX_PAGES} pages`, 'too-large');
      const { directory, end } = this.#read(offset, 0);
      found.set(offset, directory);
      offset = this.#pointer(end);
    }
    return [...found.values()];
  }

  /** The bytes of a directory that this has read. They are views, if the source is in memory. */
  tableOf(directory: Directory): { count: Buffer; entries: Buffer[]; link: Buffer } {
    const offset = this.#offsets.get(directory) ?? 0;
    const [countBytes, entryBytes] = this.#pointerBytes === 8 ? [8, 20] : [2, 12];
    const count = this.#source.read(offset, countBytes);
    const startOf = (index: number): number => offset + countBytes + index * entryBytes;
    const entries = Array.from({ length: this.#unsigned(count) }, (_, index) =>
      this.#source.read(startOf(index), entryBytes),
    );
    return {
      count,
      entries,
      link: peek(this.#source, startOf(entries.length), this.#pointerBytes),
    };
  }

  #unsigned(bytes: Buffer): number {
    const add = (sum: number, byte: number): number => sum * 256 + byte;
    return this.littleEndian ? bytes.reduceRight(add, 0) : bytes.reduce(add, 0);
  }

  #pointer(at: number): number {
    return this.#unsigned(this.#source.read(at, this.#pointerBytes));
  }

  #bytes(offset: number, length: number): Buffer {
    if (offset + length > this.#source.size) throw truncated();
    this.#bytesRead += length;
    if (this.#bytesRead > MAX_TOTAL_BYTES) throw damaged('its directories are impossibly large');
    return this.#source.read(offset, length);
  }

  #read(offset: number, depth: number): { directory: Directory; end: number } {
    const size = this.#pointerBytes;
    const [countBytes, entryBytes] = size === 8 ? [8, 20] : [2, 12];
    const count = this.#unsigned(this.#bytes(offset, countBytes));
    const entries = this.#bytes(offset + countBytes, count * entryBytes);
    const directory: Directory = new Map();
    this.#offsets.set(directory, offset);
    for (let at = 0; at < entries.length; at += entryBytes) {
      this.#readEntry(entries.subarray(at, at + entryBytes), directory);
    }
    for (const tag of CHILD_TAGS) {
      const child = numberOf(directory, tag);
      directory.delete(tag);
      if (!child || depth === MAX_CHILD_DEPTH) continue;
      try {
        directory.set(tag, this.#read(child, depth + 1).directory);
      } catch (error) {
        // Programs often copy such a pointer and leave behind what it pointed to.
        if (!(error instanceof DecodeError)) throw error;
      }
    }
    return { directory, end: offset + countBytes + entries.length };
  }

  #readEntry(entry: Buffer, directory: Directory): void {
    const size = this.#pointerBytes;
    const type = this.#unsigned(entry.subarray(2, 4));
    const length = this.#unsigned(entry.subarray(4, 4 + size)) * bytesPerValue(type);
    if (length === 0 || length > MAX_VALUE_BYTES) return;
    const inline = entry.subarray(4 + size);
    const offset = length > size ? this.#unsigned(inline) : undefined;
    if (offset !== undefined && offset + length > this.#source.size) {
      this.cutShort = true;
      return;
    }
    const stored = offset === undefined ? inline.subarray(0, length) : this.#bytes(offset, length);
    const bytes = this.littleEndian ? stored : swapped({ type, bytes: stored });
    directory.set(this.#unsigned(entry.subarray(0, 2)), { type, bytes, offset });
  }
}
