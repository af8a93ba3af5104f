import type { Notice } from '@shared/base/notices';
import { buildHeader } from '../common/codec/build-header';
import { memoryBytes, startsWith, type ByteSource } from '../common/bytes/byte-source';
import { damaged, truncated } from '../common/bytes/decode-error';
import { decodeRows, type RowDecoder } from '../common/rasters/decode-rows';
import type { Header } from '../common/codec/header';
import { bmpRowBytes, readBmpLayout } from '../bmp/layout';
import { bmpSampleFormat, packedIndex, plainRows } from '../bmp/rows';
import { readPng } from '../png/read';

export const ICO_HEADER_BYTES = 6;
export const ICO_ENTRY_BYTES = 16;

function readBitmap(source: ByteSource): Header {
  const layout = readBmpLayout(source, 0);
  const { width, height, bottomUp, bits, pixelsStart } = layout;
  if (layout.coding !== 'plain' || bmpSampleFormat(layout) !== 'u8')
    throw damaged('its bitmap is of no known kind');
  const maskStart = pixelsStart + height * bmpRowBytes(width, bits);
  if (maskStart > source.size) throw truncated();
  const colors = plainRows(source, layout);
  // Below 32 bits, a second bitmap of one bit says which pixels are transparent.
  const masked: RowDecoder = (row, index) => {
    colors(row, index);
    const mask = source.read(maskStart + index * bmpRowBytes(width, 1), Math.ceil(width / 8));
    for (let x = 0; x < width; x++) if (packedIndex(mask, x, 1)) row[x * 4 + 3] = 0;
  };
  const shape = { width, height, bottomUp, format: 'u8', frames: 1 } as const;
  return buildHeader({
    ...shape,
    colorModel: 'rgb',
    hasAlpha: true,
    decode: (signal) => decodeRows(shape, bits === 32 ? colors : masked, signal),
  });
}

/** The largest and deepest of the icon's pictures. */
export function readIco(source: ByteSource): Header {
  const count = source.read(4, 2).readUInt16LE();
  const rank = (entry: Buffer): number =>
    (entry.readUInt8(0) || 256) * 2 ** 16 + entry.readUInt16LE(6);
  const [best] = Array.from({ length: count }, (_, index) =>
    source.read(ICO_HEADER_BYTES + index * ICO_ENTRY_BYTES, ICO_ENTRY_BYTES),
  ).sort((a, b) => rank(b) - rank(a));
  if (!best) throw damaged('it holds no picture');
  const bytes = source.read(best.readUInt32LE(12), best.readUInt32LE(8));
  const header = (startsWith(bytes, 'PNG', 1) ? readPng : readBitmap)(memoryBytes(bytes));
  if (count === 1) return header;
  const notice: Notice = {
    code: 'frames-dropped',
    message: `Only the largest of the icon’s ${count} pictures was read.`,
  };
  return { ...header, unreadFrames: count - 1, notices: [...header.notices, notice] };
}
