import { peek, type ByteSource } from '../bytes/byte-source';

/** Tests how a file begins: its first 32 bytes, in hexadecimal. */
export function signature(pattern: RegExp): (source: ByteSource) => boolean {
  return (source) => pattern.test(peek(source, 0, 32).toString('hex'));
}
