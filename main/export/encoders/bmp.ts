import { BMP_FILE_HEADER_BYTES } from '../../codecs/formats/bmp';
import { bmpRowBytes } from '../../codecs/formats/bmp-layout';
import { INCHES_PER_METRE } from '../../codecs/formats/png-chunks';
import { bandsOf } from '../../codecs/raster';
import type { Sink } from '../sink';
import type { EncoderInput } from './encoder';

const INFO_HEADER_BYTES = 40;
const BITS = 24;

function header({ raster: { width, height }, metadata: { resolution } }: EncoderInput): Buffer {
  const bytes = Buffer.alloc(BMP_FILE_HEADER_BYTES + INFO_HEADER_BYTES);
  const pixelBytes = bmpRowBytes(width, BITS) * height;
  bytes.write('BM');
  bytes.writeUInt32LE(bytes.length + pixelBytes, 2);
  bytes.writeUInt32LE(bytes.length, 10);
  const info = bytes.subarray(BMP_FILE_HEADER_BYTES);
  info.writeUInt32LE(INFO_HEADER_BYTES, 0);
  info.writeInt32LE(width, 4);
  info.writeInt32LE(height, 8);
  info.writeUInt16LE(1, 12);
  info.writeUInt16LE(BITS, 14);
  info.writeUInt32LE(pixelBytes, 20);
  info.writeInt32LE(Math.round((resolution?.x ?? 0) * INCHES_PER_METRE), 24);
  info.writeInt32LE(Math.round((resolution?.y ?? 0) * INCHES_PER_METRE), 28);
  return bytes;
}

/** The kind that every program reads: 24 bits, uncompressed, from the bottom up. */
export async function encodeBmp(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster } = encoding;
  const rowBytes = bmpRowBytes(raster.width, BITS);
  await sink.append(header(encoding));
  for (const rect of [...bandsOf(raster)].reverse()) {
    const { data } = await raster.read({ rect, frame: 0, step: 1 });
    const rows = Buffer.alloc(rowBytes * rect.height);
    for (let y = 0, from = 0; y < rect.height; y++) {
      for (let x = 0, to = (rect.height - 1 - y) * rowBytes; x < rect.width; x++, from += 4) {
        for (let channel = 2; channel >= 0; channel--) rows[to++] = data[from + channel] ?? 0;
      }
    }
    await sink.append(rows);
  }
}
