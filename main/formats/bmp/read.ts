import { buildHeader } from '../common/codec/build-header';
import { memoryBytes, type ByteSource } from '../common/bytes/byte-source';
import { truncated } from '../common/bytes/decode-error';
import { decodeRows } from '../common/rasters/decode-rows';
import type { Header } from '../common/codec/header';
import { bmpRowBytes, readBmpLayout } from './layout';
import { bmpSampleFormat, plainRows, runLengthRows } from './rows';
import { readJpeg } from '../jpeg/read';
import { readPng } from '../png/read';

export const BMP_FILE_HEADER_BYTES = 14;

export function readBmp(source: ByteSource): Header {
  const layout = readBmpLayout(source, BMP_FILE_HEADER_BYTES, source.read(10, 4).readUInt32LE());
  const { width, height, bottomUp, bits, coding, masks, pixelsStart, metadata } = layout;
  if (coding === 'jpeg' || coding === 'png') {
    const inner = memoryBytes(source.read(pixelsStart, source.size - pixelsStart));
    return coding === 'jpeg' ? readJpeg(inner) : readPng(inner);
  }
  // The last row need not be padded.
  const plainBytes = (height - 1) * bmpRowBytes(width, bits) + Math.ceil((width * bits) / 8);
  if (pixelsStart + (coding === 'plain' ? plainBytes : 2) > source.size) throw truncated();

  const shape = { width, height, bottomUp, format: bmpSampleFormat(layout), frames: 1 };
  const rows = coding === 'plain' ? plainRows : runLengthRows;
  return buildHeader({
    ...shape,
    colorModel: 'rgb',
    hasAlpha: masks[3] !== 0 || bits === 64,
    metadata,
    decode: (signal) => decodeRows(shape, rows(source, layout), signal),
  });
}
