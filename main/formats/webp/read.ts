import { buildHeader } from '../common/codec/build-header';
import { startsWith, type ByteSource } from '../common/bytes/byte-source';
import { checkClaimedSize, truncated } from '../common/bytes/decode-error';
import type { Header } from '../common/codec/header';
import { orientationOf, readExif } from '../common/metadata/exif';
import { metadataFromWebp } from './read-metadata';
import { uprightResolution, uprightSize } from '../common/rasters/orientation';
import { decodeWithVips, vipsMetadata } from '../common/rasters/vips-decode';

export async function readWebp(source: ByteSource): Promise<Header> {
  if (startsWith(source.read(12, 4), 'VP8X')) {
    const canvas = source.read(24, 6);
    checkClaimedSize({ width: canvas.readUIntLE(0, 3) + 1, height: canvas.readUIntLE(3, 3) + 1 });
  }
  if (source.read(4, 4).readUInt32LE() + 8 > source.size) throw truncated();

  const found = await vipsMetadata(source.location);
  const { hasAlpha, pages = 1, delay = [], loop = 0 } = found;
  const metadata = metadataFromWebp(source, found);
  const orientation = pages > 1 ? 1 : orientationOf(readExif(metadata.exif)?.root);
  const shape = {
    ...uprightSize(found, orientation),
    format: 'u8',
    frames: pages,
    colorModel: 'rgb',
  } as const;
  return buildHeader({
    ...shape,
    hasAlpha,
    timing: pages > 1 ? { delays: delay, loop } : undefined,
    metadata: { ...metadata, resolution: uprightResolution(metadata.resolution, orientation) },
    decode: (signal) => decodeWithVips(source.location, { ...shape, orientation }, signal),
  });
}
