import { deflateSync } from 'node:zlib';
import type { Resolution } from '@shared/image/image-info';
import { piecesOf } from '../../codecs/byte-source';
import {
  INCHES_PER_METRE,
  pngChunk,
  pngChunks,
  XMP_KEYWORD,
} from '../../codecs/formats/png-chunks';
import { writeExif } from '../../codecs/metadata/exif';
import type { OutputMetadata } from '../output-metadata';
import { appendAll, type Sink } from '../sink';
import type { EncoderInput } from './encoder';
import { withChannels, withEncoded } from './vips-encode';

function densityChunk({ x, y }: Resolution): Buffer {
  const data = Buffer.alloc(9, 1);
  data.writeUInt32BE(Math.round(x * INCHES_PER_METRE), 0);
  data.writeUInt32BE(Math.round(y * INCHES_PER_METRE), 4);
  return pngChunk('pHYs', data);
}

function metadataChunks({ icc, exif, xmp, resolution }: OutputMetadata): Buffer[] {
  return [
    icc && pngChunk('iCCP', Buffer.from('ICC profile\0\0'), deflateSync(icc)),
    resolution && densityChunk(resolution),
    exif && pngChunk('eXIf', writeExif(exif)),
    xmp ? pngChunk('iTXt', Buffer.from(`${XMP_KEYWORD}\0\0\0\0\0${xmp}`)) : undefined,
  ].filter((chunk) => chunk !== undefined);
}

export async function encodePng(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, metadata, options } = encoding;
  const { palette = false, progressive = false } = options;
  const image = withChannels(await raster.toVips(), encoding).png({
    palette,
    progressive,
    adaptiveFiltering: !palette,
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
