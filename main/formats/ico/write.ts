import { ICO_ENTRY_BYTES, ICO_HEADER_BYTES } from './read';
import { appendAll, writeToMemory, type Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import { encodePng } from '../png/write';

/** One picture, as the 32-bit PNG that Windows expects inside an icon. */
export async function encodeIco(encoding: EncoderInput, sink: Sink): Promise<void> {
  const plain: EncoderInput = {
    ...encoding,
    channels: 4,
    metadata: {},
    options: {},
    inherited: {},
  };
  const png = await writeToMemory((memory) => encodePng(plain, memory));
  const header = Buffer.alloc(ICO_HEADER_BYTES + ICO_ENTRY_BYTES);
  header.writeUInt16LE(1, 2);
  header.writeUInt16LE(1, 4);
  const entry = header.subarray(ICO_HEADER_BYTES);
  // A side of 256 is written as 0.
  entry.set([encoding.raster.width % 256, encoding.raster.height % 256]);
  entry.writeUInt16LE(1, 4);
  entry.writeUInt16LE(32, 6);
  entry.writeUInt32LE(png.length, 8);
  entry.writeUInt32LE(header.length, 12);
  await appendAll(sink, [header, png]);
}
