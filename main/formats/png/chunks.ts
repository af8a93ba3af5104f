import { crc32 } from 'node:zlib';
import type { ByteSource } from '../common/bytes/byte-source';
import { damaged } from '../common/bytes/decode-error';

export const XMP_KEYWORD = 'XML:com.adobe.xmp';
export const INCHES_PER_METRE = 1 / 0.0254;
export const MAX_CHUNK_BYTES = 2 ** 24;

export const SIGNATURE_BYTES = 8;
const FRAMING_BYTES = 12;

export interface PngChunk {
  readonly type: string;
  /** Where the chunk begins and ends, with its length, type and checksum. */
  readonly start: number;
  readonly end: number;
}

/** Up to and including IEND, so a file that stops short is found out. */
export function* pngChunks(source: ByteSource): Generator<PngChunk> {
  for (let start = SIGNATURE_BYTES, type = ''; type !== 'IEND';) {
    const head = source.read(start, FRAMING_BYTES);
    const end = start + FRAMING_BYTES + head.readUInt32BE(0);
    type = head.toString('latin1', 4, 8);
    if (!/^[A-Za-z]{4}$/.test(type)) throw damaged('one of its chunks has no name');
    yield { type, start, end };
    start = end;
  }
}

/** Undefined if its checksum is wrong. */
export function chunkData(source: ByteSource, { start, end }: PngChunk): Buffer | undefined {
  const chunk = source.read(start, end - start);
  const intact = crc32(chunk.subarray(4, -4)) === chunk.readUInt32BE(chunk.length - 4);
  return intact ? chunk.subarray(8, -4) : undefined;
}

export function pngChunk(type: string, ...parts: Uint8Array[]): Buffer {
  const chunk = Buffer.concat([
    Buffer.alloc(4),
    Buffer.from(type, 'latin1'),
    ...parts,
    Buffer.alloc(4),
  ]);
  chunk.writeUInt32BE(chunk.length - FRAMING_BYTES, 0);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
  return chunk;
}
