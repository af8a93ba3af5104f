import { expect, test } from 'vitest';
import { decodeText } from '@shared/base/strings/decode-text';

const TEXT = 'niño – 5 €.jpg';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\ufeff${TEXT}`)],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from('ni\xf1o \x96 5 \x80.jpg', 'latin1')],
])('a few words in %s are read', (_name, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});
