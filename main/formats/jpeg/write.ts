import { piecesOf } from '../common/bytes/byte-source';
import { MARKER, readJpegHead, segmentBytes } from './segments';
import { fitsInMemory } from '../common/rasters/raster';
import { appendAll, type Sink } from '../common/bytes/sink';
import type { EncoderChoices, EncoderInput } from '../common/codec/encoder';
import { jpegStart } from './write-metadata';
import { withChannels, withEncoded } from '../common/codec/vips-encode';

/** From here up, halving the colour would be the largest loss. */
const FULL_CHROMA_QUALITY = 90;

/** The source's goes with the source's quality. */
export function chromaFor({ quality, options, inherited }: EncoderChoices): string {
  const own = quality === inherited.quality ? inherited.chroma : undefined;
  return options.chroma ?? own ?? (quality >= FULL_CHROMA_QUALITY ? '4:4:4' : '4:2:0');
}

export function writesProgressive({ options, inherited }: EncoderChoices): boolean {
  return options.progressive ?? inherited.progressive ?? false;
}

export async function encodeJpeg(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, metadata, quality } = encoding;
  const image = withChannels(await raster.toVips(), encoding).jpeg({
    quality,
    progressive: writesProgressive(encoding),
    chromaSubsampling: chromaFor(encoding),
    // Optimised tables need the whole picture in memory.
    optimiseCoding: fitsInMemory(raster),
  });
  await withEncoded(image, encoding, async (bytes) => {
    const { segments, scanStart } = readJpegHead(bytes);
    const tables = segments.filter(({ marker }) => marker < MARKER.jfif).map(segmentBytes);
    await sink.append(Buffer.concat([...jpegStart(metadata), ...tables]));
    await appendAll(sink, piecesOf(bytes, scanStart));
  });
}
