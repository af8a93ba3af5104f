import type { Sharp } from 'sharp';
import { vipsImage } from '../../system/vips';
import { piecesOf } from '../common/bytes/byte-source';
import { MARKER, readJpegHead, segmentBytes } from './segments';
import { fitsInMemory, moveToDisk } from '../common/rasters/raster';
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

async function compress(pixels: Sharp, encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, metadata, quality, inks } = encoding;
  const image = pixels.jpeg({
    quality,
    progressive: writesProgressive(encoding),
    chromaSubsampling: inks ? '4:4:4' : chromaFor(encoding),
    // Optimised tables need the whole picture in memory.
    optimiseCoding: fitsInMemory(raster),
  });
  await withEncoded(image, encoding, async (bytes) => {
    const { segments, scanStart } = readJpegHead(bytes);
    // Adobe's segment says how inks are stored.
    const tables = segments
      .filter(({ marker }) => marker < MARKER.jfif || marker === MARKER.adobe)
      .map(segmentBytes);
    await sink.append(Buffer.concat([...jpegStart(metadata), ...tables]));
    await appendAll(sink, piecesOf(bytes, scanStart));
  });
}

export async function encodeJpeg(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, inks } = encoding;
  if (!inks) return compress(withChannels(await raster.toVips(), encoding), encoding, sink);
  // Only a file of its own format can tell libvips that four channels are inks.
  const onDisk = await moveToDisk(raster);
  try {
    const image = await vipsImage(await onDisk.finish({}, 'cmyk'));
    await compress(image.pipelineColourspace('cmyk').toColourspace('cmyk'), encoding, sink);
  } finally {
    if (onDisk !== raster) await onDisk.close();
  }
}
