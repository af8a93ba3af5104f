import type { FileEncoding } from '@shared/files/formats/image-info';
import type { ByteSource } from '../common/bytes/byte-source';
import { readBmpLayout } from './layout';
import { BMP_FILE_HEADER_BYTES } from './read';

export function bmpEncoding(source: ByteSource): FileEncoding {
  const pixelsStart = source.read(10, 4).readUInt32LE();
  const { bits } = readBmpLayout(source, BMP_FILE_HEADER_BYTES, pixelsStart);
  const palette = bits >= 1 && bits <= 8;
  return { lossless: true, palette, bits: palette ? bits : undefined };
}
