import { readIccProfile } from '@shared/color/icc-read';
import { buildHeader } from '../build-header';
import type { ByteSource } from '../byte-source';
import type { Header } from '../header';
import { metadataFromHeif } from '../metadata/from-heif';
import { decodeWithVips, vipsMetadata } from '../vips-decode';
import { readHeifStructure } from './heif-boxes';
import { decodeHevc } from './hevc';

/** HEIC and AVIF. Their own rotation is applied by libheif, and the one in EXIF only repeats it. */
export async function readHeif(source: ByteSource): Promise<Header> {
  const { codePoints, sequenceFrames } = readHeifStructure(source);
  const found = await vipsMetadata(source.location, { unlimited: true });
  const { width, height, hasAlpha, bitsPerSample = 8, pages = 1 } = found;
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
    unreadFrames: Math.max(pages, sequenceFrames) - 1,
    metadata: metadataFromHeif(source, found),
    decode: (signal) =>
      found.compression === 'av1'
        ? decodeWithVips(source.location, shape, signal)
        : decodeHevc(source.read(0, source.size), shape, bitsPerSample),
  });
}
