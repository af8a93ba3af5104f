import { isUtf8 } from 'node:buffer';
import { bufferOf } from '../bytes/byte-source';

/** Whatever a format prescribes, programs write UTF-8, UTF-16 or the Western code page. */
export function decodeText(data: Uint8Array): string {
  const bytes = bufferOf(data);
  const start = bytes.toString('hex', 0, 4);
  const encoding = /^(?:fffe|3c00)(?!0000)/.test(start)
    ? 'utf-16le'
    : /^(?:feff|003c)/.test(start)
      ? 'utf-16be'
      : isUtf8(bytes)
        ? 'utf-8'
        : 'windows-1252';
  return new TextDecoder(encoding).decode(bytes).replaceAll('\0', '');
}
