import { BMP_FILE_HEADER_BYTES } from './read';
import { bmpRowBytes } from './layout';
import { INCHES_PER_METRE } from '../png/chunks';
import { bandsOf } from '../common/rasters/raster';
import type { Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import {
  bitsToIndex,
  channelsOf,
  indexedRows,
  packRow,
  paletteOf,
  type Palette,
} from '../common/rasters/palette';

/** Only the long header can say that the fourth byte of a pixel is alpha. */
const INFO_HEADER_BYTES = { short: 40, long: 124 };
const BIT_FIELDS = 3;
const MASKS = [0xff0000, 0xff00, 0xff, 0xff000000];
const BLUE_FIRST = [2, 1, 0, 3];

function header(encoding: EncoderInput, bits: number, colors: Palette = []): Buffer {
  const { width, height } = encoding.raster;
  const { resolution } = encoding.metadata;
  const info = Buffer.alloc(bits === 32 ? INFO_HEADER_BYTES.long : INFO_HEADER_BYTES.short);
  const pixelBytes = bmpRowBytes(width, bits) * height;
  info.writeUInt32LE(info.length, 0);
  info.writeInt32LE(width, 4);
  info.writeInt32LE(height, 8);
  info.writeUInt16LE(1, 12);
  info.writeUInt16LE(bits, 14);
  info.writeUInt32LE(pixelBytes, 20);
  info.writeInt32LE(Math.round((resolution?.x ?? 0) * INCHES_PER_METRE), 24);
  info.writeInt32LE(Math.round((resolution?.y ?? 0) * INCHES_PER_METRE), 28);
  info.writeUInt32LE(colors.length, 32);
  if (bits === 32) {
    info.writeUInt32LE(BIT_FIELDS, 16);
    MASKS.forEach((mask, index) => info.writeUInt32LE(mask, 40 + index * 4));
    info.write('BGRs', 56);
  }
  const palette = Buffer.from(colors.map(channelsOf).flatMap(([r, g, b]) => [b, g, r, 0]));
  const bytes = Buffer.concat([Buffer.alloc(BMP_FILE_HEADER_BYTES), info, palette]);
  bytes.write('BM');
  bytes.writeUInt32LE(bytes.length + pixelBytes, 2);
  bytes.writeUInt32LE(bytes.length, 10);
  return bytes;
}

async function appendIndexed(encoding: EncoderInput, palette: Palette, sink: Sink): Promise<void> {
  const { raster } = encoding;
  const bits = bitsToIndex(palette, [1, 4]);
  const padded = (row: Uint8Array): Buffer =>
    Buffer.concat([packRow(row, bits)], bmpRowBytes(raster.width, bits));
  await sink.append(header(encoding, bits, palette));
  for (const rect of [...bandsOf(raster)].reverse()) {
    const rows = await indexedRows(raster, 0, rect, palette);
    await sink.append(Buffer.concat(rows.reverse().map(padded)));
  }
}

/** Uncompressed and from the bottom up. Only a BMP's own palette or alpha makes it other than 24 bits. */
export async function encodeBmp(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, inherited } = encoding;
  const channels = encoding.channels % 2 === 0 ? 4 : 3;
  const palette = channels === 3 && inherited.palette && (await paletteOf(raster));
  if (palette) return appendIndexed(encoding, palette, sink);

  const rowBytes = bmpRowBytes(raster.width, channels * 8);
  await sink.append(header(encoding, channels * 8));
  for (const rect of [...bandsOf(raster)].reverse()) {
    const { data } = await raster.read({ rect, frame: 0, step: 1 });
    const rows = Buffer.alloc(rowBytes * rect.height);
    for (let y = 0, from = 0; y < rect.height; y++) {
      for (let x = 0, to = (rect.height - 1 - y) * rowBytes; x < rect.width; x++, from += 4) {
        for (let channel = 0; channel < channels; channel++)
          rows[to++] = data[from + (BLUE_FIRST[channel] ?? 0)] ?? 0;
      }
    }
    await sink.append(rows);
  }
}
