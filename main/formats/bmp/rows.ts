import type { SampleFormat, Samples } from '@shared/pixels/pixels';
import type { ByteSource } from '../common/bytes/byte-source';
import { damaged, truncated } from '../common/bytes/decode-error';
import type { RowDecoder } from '../common/rasters/decode-rows';
import { TOP_LEVEL } from '../common/rasters/map-samples';
import { bmpRowBytes, type BmpLayout } from './layout';

/** At 64 bits the samples are linear, in fixed point with this for white. */
const FIXED_POINT_ONE = 8192;
const [END_OF_ROW, END_OF_PICTURE, JUMP] = [0, 1, 2];
/** Some writers code the padding of a row too. */
const MAX_PADDING_PIXELS = 8;

function shiftOf(mask: number): number {
  return mask === 0 ? 0 : 31 - Math.clz32(mask & -mask);
}

export function bmpSampleFormat({ bits, masks }: BmpLayout): SampleFormat {
  if (bits === 64) return 'f32';
  return masks.some((mask) => mask >>> shiftOf(mask) > 255) ? 'u16' : 'u8';
}

/** Indices are packed from the top of each byte. */
export function packedIndex(bytes: Uint8Array, position: number, bits: number): number {
  const bit = position * bits;
  return ((bytes[bit >> 3] ?? 0) >> (8 - bits - (bit & 7))) & (2 ** bits - 1);
}

/** A colour beyond the end of its bytes is black. */
function putColor(row: Samples, x: number, bytes: Uint8Array, at: number): void {
  row[x * 4] = bytes[at + 2] ?? 0;
  row[x * 4 + 1] = bytes[at + 1] ?? 0;
  row[x * 4 + 2] = bytes[at] ?? 0;
  row[x * 4 + 3] = 255;
}

function unpackMasked(row: Samples, bytes: Buffer, layout: BmpLayout): void {
  const [size, white] = [layout.bits / 8, TOP_LEVEL[bmpSampleFormat(layout)]];
  layout.masks.forEach((mask, channel) => {
    const shift = shiftOf(mask);
    const scale = white / (mask >>> shift);
    const absent = channel === 3 ? white : 0;
    for (let x = 0; x < layout.width; x++) {
      const value = (bytes.readUIntLE(x * size, size) & mask) >>> shift;
      row[x * 4 + channel] = mask === 0 ? absent : Math.round(value * scale);
    }
  });
}

function unpackFixedPoint(row: Samples, bytes: Buffer): void {
  for (let index = 0; index < row.length; index++) {
    // Blue comes first.
    const from = index % 2 === 0 ? index ^ 2 : index;
    row[index] = bytes.readInt16LE(from * 2) / FIXED_POINT_ONE;
  }
}

export function plainRows(source: ByteSource, layout: BmpLayout): RowDecoder {
  const { width, bits, palette, paletteEntryBytes, pixelsStart, masks } = layout;
  return (row, index) => {
    const bytes = source.read(
      pixelsStart + index * bmpRowBytes(width, bits),
      Math.ceil((width * bits) / 8),
    );
    if (bits <= 8) {
      for (let x = 0; x < width; x++)
        putColor(row, x, palette, packedIndex(bytes, x, bits) * paletteEntryBytes);
    } else if (bits === 24 && masks[0] === 0xff0000) {
      for (let x = 0; x < width; x++) putColor(row, x, bytes, x * 3);
    } else if (bits === 64) unpackFixedPoint(row, bytes);
    else unpackMasked(row, bytes, layout);
  };
}

/** Pixels that the runs jump over take the first colour of the palette. */
export function runLengthRows(source: ByteSource, layout: BmpLayout): RowDecoder {
  const { width, height, bits, palette, paletteEntryBytes, pixelsStart } = layout;
  const stream = source.read(pixelsStart, source.size - pixelsStart);
  let [at, x, y] = [0, 0, 0];
  const take = (length: number): Buffer => {
    if (at + length > stream.length) throw truncated();
    return stream.subarray(at, (at += length));
  };
  /** `bytes` holds `period` pixels, which repeat. */
  const paint = (row: Samples, count: number, bytes: Buffer, period: number): void => {
    if (x + count > width + MAX_PADDING_PIXELS) throw damaged('a run overflows its row');
    for (let index = 0; index < count && x + index < width; index++) {
      const position = index % period;
      if (bits === 24) putColor(row, x + index, bytes, position * 3);
      else
        putColor(row, x + index, palette, packedIndex(bytes, position, bits) * paletteEntryBytes);
    }
    x += count;
  };
  const step = (row: Samples): void => {
    const count = take(1).readUInt8();
    if (count > 0) return paint(row, count, take(Math.ceil(bits / 8)), bits === 4 ? 2 : 1);
    const code = take(1).readUInt8();
    if (code === END_OF_ROW) [x, y] = [0, y + 1];
    else if (code === END_OF_PICTURE) y = height;
    else if (code === JUMP) [x, y] = [x + take(1).readUInt8(), y + take(1).readUInt8()];
    else paint(row, code, take(Math.ceil((code * bits) / 16) * 2), code);
  };
  return (row, index) => {
    for (let column = 0; column < width; column++) putColor(row, column, palette, 0);
    while (y === index && !(y === height - 1 && x >= width)) step(row);
  };
}
