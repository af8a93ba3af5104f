import { readSync } from 'node:fs';
import { truncated } from './decode-error';

/** A file's bytes, wherever they are. Every read is checked, so parsers need not check lengths. */
export interface ByteSource {
  readonly size: number;
  /** What libvips can open: the bytes, or their path. */
  readonly location: Buffer | string;
  /** The result may be a view, and must not be changed. */
  read(offset: number, length: number): Buffer;
}

const PIECE_BYTES = 2 ** 22;

function checkRange(offset: number, length: number, size: number): void {
  if (!(offset >= 0 && length >= 0 && offset + length <= size)) throw truncated();
}

export function bufferOf(view: ArrayBufferView): Buffer {
  return Buffer.from(view.buffer, view.byteOffset, view.byteLength);
}

export function memoryBytes(bytes: Uint8Array): ByteSource {
  const buffer = bufferOf(bytes);
  return {
    size: buffer.length,
    location: buffer,
    read(offset, length) {
      checkRange(offset, length, buffer.length);
      return buffer.subarray(offset, offset + length);
    },
  };
}

export function fileBytes(path: string, descriptor: number, size: number): ByteSource {
  return {
    size,
    location: path,
    read(offset, length) {
      checkRange(offset, length, size);
      const bytes = Buffer.allocUnsafe(length);
      for (let done = 0; done < length;) {
        const count = readSync(
          descriptor,
          bytes,
          done,
          Math.min(length - done, 2 ** 30),
          offset + done,
        );
        if (count === 0) throw truncated();
        done += count;
      }
      return bytes;
    },
  };
}

/** As much of a range as there is. */
export function peek(source: ByteSource, offset: number, length: number): Buffer {
  const start = Math.min(offset, source.size);
  return source.read(start, Math.min(length, source.size - start));
}

/** A range in pieces of bounded size. */
export function* piecesOf(source: ByteSource, start = 0, end = source.size): Generator<Buffer> {
  for (let at = start; at < end; at += PIECE_BYTES) {
    yield source.read(at, Math.min(PIECE_BYTES, end - at));
  }
}

export function startsWith(bytes: Buffer, text: string, offset = 0): boolean {
  return bytes.toString('latin1', offset, offset + text.length) === text;
}
