import { ICO_ENTRY_BYTES, ICO_HEADER_BYTES } from './read';
import { appendAll, writeToMemory, type Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import { encodePng } from '../png/write';

/** Each size as the 32-bit PNG that Windows expects inside an icon. */
export async function encodeIco(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { rasters } = encoding;
  const header = Buffer.alloc(ICO_HEADER_BYTES + rasters.length * ICO_ENTRY_BYTES);
  header.writeUInt16LE(1, 2);
  header.writeUInt16LE(rasters.length, 4);
  const parts: Buffer[] = [header];
  for (const [index, raster] of rasters.entries()) {
    const plain: EncoderInput = {
      ...{ ...encoding, raster, rasters: [raster], channels: 4 },
      ...{ metadata: {}, options: {}, inherited: {} },
    };
    const png = await writeToMemory((memory) => encodePng(plain, memory));
    const start = parts.reduce((sum, { length }) => sum + length, 0);
    const entry = header.subarray(ICO_HEADER_BYTES + index * ICO_ENTRY_BYTES);
    // A side of 256 is written as 0.
    entry.set([raster.width % 256, raster.height % 256]);
    entry.writeUInt16LE(1, 4);
    entry.writeUInt16LE(32, 6);
    entry.writeUInt32LE(png.length, 8);
    entry.writeUInt32LE(start, 12);
    parts.push(png);
  }
  await appendAll(sink, parts);
}
