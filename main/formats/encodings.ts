import type { FormatName } from '@shared/files/formats/formats';
import type { FileEncoding } from '@shared/files/formats/image-info';
import type { ByteSource } from './common/bytes/byte-source';
import { BMP_FILE_HEADER_BYTES } from './bmp/read';
import { readBmpLayout } from './bmp/layout';
import { avifEncoding } from './avif/encoding';
import { jpegEncoding } from './jpeg/encoding';
import { tiffEncoding } from './tiff/encoding';
import { webpEncoding } from './webp/encoding';

function pngEncoding(source: ByteSource): FileEncoding {
  const [bits, colorType, , , interlace] = source.read(24, 5);
  return { lossless: true, bits, palette: colorType === 3, progressive: interlace === 1 };
}

function bmpEncoding(source: ByteSource): FileEncoding {
  const pixelsStart = source.read(10, 4).readUInt32LE();
  const { bits } = readBmpLayout(source, BMP_FILE_HEADER_BYTES, pixelsStart);
  const palette = bits >= 1 && bits <= 8;
  return { lossless: true, palette, bits: palette ? bits : undefined };
}

const READERS: Partial<Record<FormatName, (source: ByteSource) => FileEncoding>> = {
  png: pngEncoding,
  jpeg: jpegEncoding,
  webp: webpEncoding,
  avif: avifEncoding,
  tiff: tiffEncoding,
  bmp: bmpEncoding,
};

/** For a file whose header has been checked. */
export function encodingOf(source: ByteSource, format: FormatName): FileEncoding {
  return READERS[format]?.(source) ?? {};
}
