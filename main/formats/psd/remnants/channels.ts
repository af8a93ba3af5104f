import { damaged } from '../../common/bytes/decode-error';
import { isLarge, type Sections } from '../parse';
import { Cursor, RUN_LENGTH } from './records';

function unpackRow(packed: Buffer, row: Buffer): void {
  for (let from = 0, to = 0; from < packed.length && to < row.length;) {
    const count = packed.readInt8(from++);
    if (count >= 0) to += packed.copy(row, to, from, (from += count + 1));
    else if (count > -128)
      row.fill(packed.readUInt8(from++), to, Math.min((to += 1 - count), row.length));
  }
}

/** The merged picture's channels from the one numbered `first`, unpacked, one after another. */
export function mergedChannels({ header, merged }: Sections, first: number): Buffer {
  const [count, height] = [header.readUInt16BE(12), header.readUInt32BE(14)];
  const rowBytes = (header.readUInt32BE(18) * header.readUInt16BE(22)) / 8;
  const cursor = new Cursor(merged);
  const compression = cursor.take(2).readUInt16BE();
  if (compression > RUN_LENGTH) throw damaged('its merged picture is packed in an unknown way');
  if (compression !== RUN_LENGTH)
    return cursor.take(count * height * rowBytes).subarray(first * height * rowBytes);
  const size = isLarge(header) ? 4 : 2;
  const lengths = cursor.take(count * height * size);
  const channels = Buffer.alloc((count - first) * height * rowBytes);
  for (let row = 0; row < count * height; row++) {
    const packed = cursor.take(lengths.readUIntBE(row * size, size));
    const at = (row - first * height) * rowBytes;
    if (at >= 0) unpackRow(packed, channels.subarray(at, at + rowBytes));
  }
  return channels;
}
