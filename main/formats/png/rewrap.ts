import { memoryBytes } from '../common/bytes/byte-source';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { pngChunks, SIGNATURE_BYTES } from './chunks';
import { metadataChunks } from './write-metadata';

/** The chunks that say what the values mean stay as they are, with the pixels. */
export function rewrapPng(png: Buffer, metadata: OutputMetadata, sink: Sink): Promise<void> {
  const chunks = [...pngChunks(memoryBytes(png))];
  const only = (...types: string[]): Buffer[] =>
    chunks
      .filter(({ type }) => types.includes(type))
      .map(({ start, end }) => png.subarray(start, end));
  return appendAll(sink, [
    png.subarray(0, SIGNATURE_BYTES),
    ...only('IHDR', 'cICP', 'iCCP', 'sRGB', 'gAMA', 'cHRM'),
    ...metadataChunks({ ...metadata, icc: undefined }),
    ...only('PLTE', 'tRNS', 'IDAT', 'IEND'),
  ]);
}
