import type { FileEncoding } from '@shared/files/formats/image-info';
import { peek, type ByteSource } from '../common/bytes/byte-source';
import { fieldOf, numberOf, numbersOf, TAG } from '../common/directories/fields';
import { PHOTOMETRIC, readPage } from './page';
import { DirectoryReader } from '../common/directories/read-directories';
import { qualityOfTables } from '../jpeg/encoding';

/** The schemes that are missing here are written as Deflate. */
const SCHEMES: Readonly<Record<number, FileEncoding['compression']>> = {
  1: 'none',
  2: 'fax',
  3: 'fax',
  4: 'fax',
  5: 'lzw',
  6: 'jpeg',
  7: 'jpeg',
  32773: 'packbits',
};

/** That of the first page. */
export function tiffEncoding(source: ByteSource): FileEncoding {
  const page = readPage(new DirectoryReader(source).first(), source.size);
  const { directory, bits, photometric, offsets } = page;
  const compression = SCHEMES[numberOf(directory, TAG.compression) ?? 1] ?? 'deflate';
  const encoding = {
    bits,
    compression,
    lossless: compression !== 'jpeg',
    palette: photometric === PHOTOMETRIC.palette,
    whiteIsZero: photometric === PHOTOMETRIC.whiteIsZero,
  };
  if (encoding.lossless) return encoding;
  const tables = fieldOf(directory, TAG.jpegTables)?.bytes ?? peek(source, offsets[0] ?? 0, 1024);
  const [across = 2, down = 2] = numbersOf(directory, TAG.subsampling);
  const halved = photometric === PHOTOMETRIC.yCbCr && across > 1 && down > 1;
  return { ...encoding, quality: qualityOfTables(tables), chroma: halved ? '4:2:0' : '4:4:4' };
}
