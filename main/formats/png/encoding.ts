import type { FileEncoding } from '@shared/files/formats/image-info';
import type { ByteSource } from '../common/bytes/byte-source';

export function pngEncoding(source: ByteSource): FileEncoding {
  const [bits, colorType, , , interlace] = source.read(24, 5);
  return { lossless: true, bits, palette: colorType === 3, progressive: interlace === 1 };
}
