import type { Sharp } from 'sharp';
import { EXIF_PREFIX, opaqueField, writeExif } from '../common/metadata/exif';
import { moveToDisk } from '../common/rasters/raster';
import { TAG } from '../common/directories/fields';
import { vipsImage } from '../../system/vips';
import type { Sink } from '../common/bytes/sink';
import type { EncoderInput } from '../common/codec/encoder';
import { withChannels, withEncoded } from '../common/codec/vips-encode';

/** Below the default of 4, which is too slow for batches of photographs. */
const EFFORT = 3;
const FILLER = 'Reserved for EXIF.';
const LITTLE_ENDIAN_TIFF = 'II*\0';

function bitsFor({ raster, lossless, options, inherited, notices }: EncoderInput): 8 | 10 | 12 {
  if (raster.format === 'u8') return 8;
  if (inherited.bits === 10 || inherited.bits === 12) return inherited.bits;
  // More decoders take 10 bits than 12.
  if (!lossless && options.depth === undefined) return 10;
  notices.add('depth-reduced', 'AVIF cannot hold 16 bits, so the output has 12.');
  return 12;
}

/**
 * libvips would rebuild the EXIF data and break its maker note. It is given a block that it has no
 * reason to change, and the real one is put in its place afterwards.
 */
function placeholderFor(exif: Buffer): Buffer {
  const filler = opaqueField(Buffer.alloc(exif.length + FILLER.length, FILLER));
  const root = new Map([[TAG.exif, new Map([[TAG.makerNote, filler]])]]);
  return Buffer.concat([Buffer.from(EXIF_PREFIX), writeExif({ root, littleEndian: true })]);
}

function replacePlaceholder(file: Buffer, exif: Buffer): Buffer {
  const filler = file.indexOf(FILLER);
  const start = file.lastIndexOf(LITTLE_ENDIAN_TIFF, filler);
  if (filler < 0 || start < 0) throw new Error('libvips did not keep the place for the EXIF data.');
  return Buffer.from(file)
    .fill(0, start, filler + exif.length + FILLER.length)
    .fill(exif, start, start + exif.length);
}

function compress(
  image: Sharp,
  exif: Buffer | undefined,
  encoding: EncoderInput,
  sink: Sink,
): Promise<void> {
  const { raster, channels, quality, lossless, options, inherited } = encoding;
  const { chroma = inherited.chroma ?? '4:4:4' } = options;
  withChannels(image, { raster, channels: channels === 4 ? 4 : 3 }).avif({
    quality,
    lossless,
    effort: EFFORT,
    bitdepth: bitsFor(encoding),
    chromaSubsampling: lossless ? '4:4:4' : chroma,
  });
  return withEncoded(image, encoding, (bytes) => {
    const file = bytes.read(0, bytes.size);
    return sink.append(exif ? replacePlaceholder(file, exif) : file);
  });
}

export async function encodeAvif(encoding: EncoderInput, sink: Sink): Promise<void> {
  const { raster, metadata } = encoding;
  const { icc, xmp } = metadata;
  const exif = metadata.exif && writeExif(metadata.exif);
  if (!icc && !exif && !xmp) return compress(await raster.toVips(), exif, encoding, sink);

  // Only from a file of its own format does libvips take a profile without changing the values.
  const onDisk = await moveToDisk(raster);
  try {
    const path = await onDisk.finish({
      'icc-profile-data': icc,
      'exif-data': exif && placeholderFor(exif),
      'xmp-data': xmp ? Buffer.from(xmp) : undefined,
    });
    const image = await vipsImage(path);
    if (icc) image.keepIccProfile();
    if (exif) image.keepExif();
    if (xmp) image.keepXmp();
    await compress(image, exif, encoding, sink);
  } finally {
    if (onDisk !== raster) await onDisk.close();
  }
}
