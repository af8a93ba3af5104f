import { readIccProfile } from '@shared/pixels/color/icc-read';
import { buildHeader } from '../common/codec/build-header';
import type { ByteSource } from '../common/bytes/byte-source';
import type { Header } from '../common/codec/header';
import { unpremultiply } from '../common/rasters/map-samples';
import { metadataFromHeif } from './read-metadata';
import { buildRaster } from '../common/rasters/raster';
import { decodeWithVips, vipsMetadata } from '../common/rasters/vips-decode';
import { readHeifStructure } from './structure';
import { decodeHevc } from './hevc';

/** HEIC and AVIF. Their own rotation is applied by libheif, and the one in EXIF only repeats it. */
export async function readHeif(source: ByteSource): Promise<Header> {
  const { codePoints, premultiplied, unreadFrames, still } = readHeifStructure(source);
  const found = await vipsMetadata(still.location, { unlimited: true });
  const { width, height, hasAlpha, bitsPerSample = 8 } = found;
  const grey = found.icc && readIccProfile(found.icc)?.model === 'grey';
  const shape = {
    width,
    height,
    format: bitsPerSample > 8 ? 'u16' : 'u8',
    colorModel: grey ? 'grey' : 'rgb',
    frames: 1,
  } as const;
  return buildHeader({
    ...shape,
    hasAlpha,
    codePoints,
    bits: bitsPerSample > 8 ? bitsPerSample : undefined,
    unreadFrames,
    metadata: metadataFromHeif(source, found),
    decode(signal) {
      const stored =
        found.compression === 'av1'
          ? decodeWithVips(still.location, shape, signal)
          : decodeHevc(still.read(0, still.size), shape, bitsPerSample);
      if (!premultiplied) return stored;
      return buildRaster(stored, (raster) => unpremultiply(raster, bitsPerSample, signal));
    },
  });
}
