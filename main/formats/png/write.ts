import { piecesOf } from '../common/bytes/byte-source';
import { pngChunks } from './chunks';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import { encodeIndexedPng } from './write-indexed';
import { metadataChunks } from './write-metadata';
import { withChannels, withEncoded } from '../common/codec/vips-encode';

export async function encodePng(encoding: EncoderInput, sink: Sink): Promise<void> {
  if (await encodeIndexedPng(encoding, sink)) return;
  const { raster, metadata, options, inherited } = encoding;
  const { palette = false, progressive = inherited.progressive ?? false } = options;
  const image = withChannels(await raster.toVips(), encoding).png({
    palette,
    progressive,
    adaptiveFiltering: !palette,
    ...(encoding.thorough && { compressionLevel: 9 }),
  });
  await withEncoded(image, encoding, async (bytes) => {
    for (const { type, start, end } of pngChunks(bytes)) {
      if (type === 'IDAT') return appendAll(sink, piecesOf(bytes, start));
      if (type === 'IHDR')
        await sink.append(Buffer.concat([bytes.read(0, end), ...metadataChunks(metadata)]));
      // The rest is what libvips makes up, such as a resolution.
      else if (type === 'PLTE' || type === 'tRNS')
        await sink.append(bytes.read(start, end - start));
    }
  });
}
