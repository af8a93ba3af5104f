import { memoryBytes } from '../common/bytes/byte-source';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { pngChunks } from './chunks';
import { metadataChunks } from './write-metadata';

const SIGNATURE_BYTES = 8;
const COLOR_TYPE_AT = 25;
const HAS_COLOR = 2;

/** Writes nothing if the stored values would mean something else without the chunks that go. */
export async function rewrapPng(png: Buffer, metadata: OutputMetadata, sink: Sink): Promise<void> {
  const chunks = [...pngChunks(memoryBytes(png))];
  const only = (...types: string[]): Buffer[] =>
    chunks.flatMap(({ type, start, end }) => (types.includes(type) ? [png.subarray(start, end)] : []));
  const isGrey = (png.readUInt8(COLOR_TYPE_AT) & HAS_COLOR) === 0;
  if (only('cICP', 'acTL', 'CgBI').length > 0 || (isGrey && metadata.icc)) return;
  await appendAll(sink, [
    png.subarray(0, SIGNATURE_BYTES),
    ...only('IHDR'),
    ...metadataChunks(metadata),
    ...only('PLTE', 'tRNS', 'IDAT', 'IEND'),
  ]);
}
