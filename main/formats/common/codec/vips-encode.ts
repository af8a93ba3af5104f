import type { Sharp } from 'sharp';
import { isAbort, UserError } from '@shared/base/errors';
import { fileBytes, memoryBytes, type ByteSource } from '../bytes/byte-source';
import { fitsInMemory } from '../rasters/raster';
import { createScratchFile } from '../bytes/scratch';
import { unlessAborted } from '@shared/base/async/unless-aborted';
import type { EncoderInput } from './encoder';

/** Keeps the depth, and only the channels that say something. */
export function withChannels(
  image: Sharp,
  { raster, channels }: Pick<EncoderInput, 'raster' | 'channels'>,
): Sharp {
  if (channels === 2) return image.toColourspace('b-w');
  image.toColourspace(raster.format === 'u16' ? 'rgb16' : 'srgb');
  if (channels === 1) return image.extractChannel(0);
  return channels === 3 ? image.removeAlpha() : image;
}

export function encoded<Result>(
  work: Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  return unlessAborted(work, signal).catch((error: unknown) => {
    if (isAbort(error) || signal?.aborted) throw error;
    // libvips' own message may be that of another file, which failed at the same moment.
    throw new UserError(
      'too-large',
      'The picture could not be encoded. It may be too large for the memory or the disk.',
      { cause: error },
    );
  });
}

/** Hands what libvips makes to `use`, which adds the metadata. A large result goes by way of disk. */
export async function withEncoded(
  image: Sharp,
  { raster, signal }: EncoderInput,
  use: (bytes: ByteSource) => Promise<void>,
): Promise<void> {
  if (fitsInMemory(raster)) return use(memoryBytes(await encoded(image.toBuffer(), signal)));
  const file = await createScratchFile();
  try {
    await encoded(image.toFile(file.path), signal);
    await use(fileBytes(file.path, file.handle.fd, (await file.handle.stat()).size));
  } finally {
    await file.close();
  }
}
