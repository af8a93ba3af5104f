import type { FileEncoding } from '@shared/files/formats/image-info';
import type { ByteSource } from '../common/bytes/byte-source';
import { readContainer } from './container';

/** The quantisers cannot be reached without decoding. This is libjxl's default, whose loss is not seen. */
const ASSUMED_QUALITY = 90;

export function jpegXlEncoding(source: ByteSource): FileEncoding {
  const { boxes, header } = readContainer(source);
  const wasJpeg = boxes.some(({ type }) => type === 'jbrd');
  const lossless = !header.xyb && !wasJpeg;
  return { lossless, bits: header.bits, quality: lossless ? undefined : ASSUMED_QUALITY };
}
