import type { Metadata as VipsMetadata, Sharp, SharpOptions } from 'sharp';
import { isMessageLost, readVipsFailure, type VipsFailure } from '../../../system/vips-failure';
import { isAbort } from '@shared/base/errors';
import { errorCode } from '../../../system/disk/file-errors';
import { damaged, DecodeError, truncated, unsupported } from '../bytes/decode-error';
import { turnUpright } from './orientation';
import { bytesOfRaster, DiskRaster, fitsInMemory, memoryRaster } from './raster';
import type { Raster, RasterShape } from './raster';
import { createScratchFile } from '../bytes/scratch';
import { unlessAborted } from '@shared/base/async/unless-aborted';
import type { ColorModel } from '@shared/pixels/color/color-space';
import { runAlone, runAmongOthers, type VipsJob } from '../../../system/vips';

export interface VipsDecoding extends RasterShape {
  readonly colorModel: ColorModel;
  /** Converts to sRGB by the embedded profile. CMYK without one is taken for coated paper. */
  readonly applyProfile?: boolean;
  readonly orientation?: number;
  readonly input?: SharpOptions;
}

const ATTEMPTS_ALONE = 3;

/** Damage that libvips found, with what kind it is. */
export class VipsDamage extends DecodeError {
  readonly kind: VipsFailure['kind'];

  constructor({ kind, detail }: VipsFailure) {
    super(damaged(detail || 'it cannot be decoded').message, 'damaged');
    this.kind = kind;
  }
}

function isFromVips(error: unknown): boolean {
  return !(isAbort(error) || error instanceof DecodeError || errorCode(error));
}

function explain(error: unknown): DecodeError {
  const failure = readVipsFailure(error);
  const { kind, detail } = failure;
  if (kind === 'truncated') return truncated();
  if (kind === 'unknown-compression') return unsupported(`TIFF with ${detail} compression`);
  if (kind === 'disk-full') {
    return new DecodeError('the disk with the temporary folder is full', 'disk-full');
  }
  return new VipsDamage(failure);
}

/** Runs libvips on a user's file. A job that fails is run again alone, to learn its own cause. */
export async function explained<Result>(
  job: VipsJob<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await (attempt === 0 ? runAmongOthers(job) : runAlone(job, signal));
    } catch (error) {
      if (!isFromVips(error)) throw error;
      const known = attempt > 0 && !isMessageLost(error);
      if (known || attempt === ATTEMPTS_ALONE) throw explain(error);
    }
  }
}

export function vipsMetadata(
  input: Buffer | string,
  options: SharpOptions = {},
): Promise<VipsMetadata> {
  return explained({
    input,
    options: { failOn: 'error', ...options },
    run: (image) => image.metadata(),
  });
}

function asRgba(image: Sharp, { format, colorModel, applyProfile }: VipsDecoding): Sharp {
  const deep = format === 'u16';
  // The direct way from CMYK gives 8 bits.
  if (deep && colorModel === 'cmyk') image.pipelineColourspace('lab');
  if (applyProfile && (deep || colorModel !== 'cmyk')) image.withIccProfile('srgb');
  return image.toColourspace(deep ? 'rgb16' : 'srgb').ensureAlpha();
}

async function toMemory(image: Sharp, shape: RasterShape): Promise<Raster> {
  const bytes = await image.raw({ depth: shape.format === 'u16' ? 'ushort' : 'uchar' }).toBuffer();
  if (bytes.length !== bytesOfRaster(shape)) throw damaged('its pixels do not match its header');
  const { buffer, byteOffset, length } = bytes;
  const data =
    shape.format === 'u16'
      ? new Uint16Array(buffer, byteOffset, length / 2)
      : new Uint8Array(buffer, byteOffset, length);
  return memoryRaster(shape, data);
}

async function toDisk(
  image: Sharp,
  shape: RasterShape,
  signal: AbortSignal | undefined,
): Promise<Raster> {
  const file = await createScratchFile();
  try {
    const made = await unlessAborted(image.toFile(file.path), signal);
    const height = shape.height * shape.frames;
    if (made.width !== shape.width || made.height !== height || made.channels !== 4) {
      throw damaged('its pixels do not match its header');
    }
    return new DiskRaster(shape, file);
  } catch (error) {
    await file.close();
    throw error;
  }
}

/** Decodes to 8 or 16 bits. The shape is the one expected once upright. */
export function decodeWithVips(
  input: Buffer | string,
  decoding: VipsDecoding,
  signal: AbortSignal | undefined,
): Promise<Raster> {
  const { frames, orientation = 1 } = decoding;
  const small = fitsInMemory(decoding);
  const options: SharpOptions = {
    failOn: 'error',
    unlimited: true,
    pages: frames,
    ignoreIcc: !(decoding.colorModel === 'cmyk' && decoding.applyProfile),
    // Turning a picture that is read in order would hold all of it in memory.
    sequentialRead: small || orientation === 1,
    ...decoding.input,
  };
  const run = (image: Sharp): Promise<Raster> => {
    const rgba = asRgba(turnUpright(image, orientation), decoding);
    return small ? unlessAborted(toMemory(rgba, decoding), signal) : toDisk(rgba, decoding, signal);
  };
  return explained({ input, options, run }, signal);
}
