import { resolve } from 'node:path';
import { isAbort, UsageError, UserError } from '@shared/base/errors';
import type { Notices } from '@shared/base/notices';
import type { OutputFormat } from '@shared/files/formats/formats';
import { OUTPUT_OPTIONS, type OutputOptions } from '@shared/files/output/options';
import { readIccProfile } from '@shared/pixels/color/icc-read';
import { BYTES_PER_PIXEL } from '@shared/pixels/pixels';
import { DecodeError } from '../../formats/common/bytes/decode-error';
import { withInputFile } from '../../formats/common/bytes/input-file';
import { moveToDisk, type Raster } from '../../formats/common/rasters/raster';
import { VIPS_HEADER_BYTES } from '../../formats/common/rasters/vips-file';
import { inThread, type Task } from '../../system/wasm-vips';
import { isOneBit } from './one-bit';

/** The profile that an output is converted to. */
export interface TargetProfile {
  readonly path: string;
  readonly icc: Uint8Array;
  readonly name: string;
  readonly model: 'rgb' | 'grey' | 'cmyk';
}

/** What 255 segments of a JPEG hold. */
const MAX_BYTES = 16e6;
const BAND_BYTES = 2 ** 25;
/** Links, abstract profiles and lists of named colours describe no device. */
const DEVICE_CLASSES = ['prtr', 'mntr', 'scnr', 'spac'];
const MODELS = { grey: 'grey', cmyk: 'CMYK' };

export function readTargetProfile(path: string): Promise<TargetProfile> {
  return withInputFile(path, MAX_BYTES, (source) => {
    if (source.size > MAX_BYTES) throw new DecodeError('a profile may have 16 MB', 'too-large');
    const icc = source.read(0, source.size);
    const profile = readIccProfile(icc);
    if (!profile || icc.readUInt32BE() > icc.length)
      throw new DecodeError('it is not a whole ICC profile');
    const { model, description: name } = profile;
    if (!model || model === 'lab' || !DEVICE_CLASSES.includes(icc.toString('latin1', 12, 16)))
      throw new DecodeError('it is not the profile of an RGB, CMYK or grey device');
    return { path: resolve(path), icc, name, model };
  });
}

/** A file in other colours than were asked for would be wrong in print, so this refuses. */
function checkHolds(format: OutputFormat, { name, model }: TargetProfile): void {
  if (model === 'rgb' ? format.profile : format.inks) return;
  const what = model === 'rgb' ? 'a profile' : `${MODELS[model]}, which “${name}” is for`;
  throw new UsageError(`${format.title} cannot hold ${what}.`, {
    nextStep: 'Write JPEG, TIFF or PDF.',
  });
}

/** The profile that the options ask for, and what the format holds when it is in that one. */
export async function inProfile(
  format: OutputFormat,
  options: OutputOptions,
  notices: Notices,
): Promise<{ format: OutputFormat; profile?: TargetProfile }> {
  if (options.profile === undefined) return { format };
  if (isOneBit(format, options)) {
    notices.add('option-ignored', 'One bit a pixel takes no profile.');
    return { format };
  }
  const profile = await readTargetProfile(options.profile);
  checkHolds(format, profile);
  const depths = format.depths.filter((depth) => depth < 32);
  return { profile, format: { ...format, depths, alpha: format.alpha && profile.model === 'rgb' } };
}

interface Job {
  readonly files: readonly { path: string; width: number; rows: number; pixelBytes: number }[];
  readonly start: number;
  readonly bandBytes: number;
  readonly from: Uint8Array;
  readonly to: string;
  readonly intent: NonNullable<OutputOptions['intent']>;
}

/** In place, a band at a time. A pixel stays four values: RGB or grey with alpha, or the four inks. */
const convertFiles: Task<Job> = (vips, { files, start, bandBytes, from, to, intent }) => {
  const fs = process.getBuiltinModule('node:fs');
  vips.Cache.max(0);
  for (const { path, width, rows, pixelBytes } of files) {
    const descriptor = fs.openSync(path, 'r+');
    const deep = pixelBytes > 4;
    const step = Math.ceil(bandBytes / (width * pixelBytes));
    for (let top = 0; top < rows; top += step) {
      const [height, at] = [Math.min(step, rows - top), start + top * width * pixelBytes];
      const values = new (deep ? Uint16Array : Uint8Array)(width * height * 4);
      fs.readSync(descriptor, values, 0, values.byteLength, at);
      const raw = vips.Image.newFromMemory(
        values,
        width,
        height,
        4,
        vips.BandFormat[deep ? 'ushort' : 'uchar'],
      );
      const tagged = raw.copy({ interpretation: deep ? 'rgb16' : 'srgb' });
      tagged.setBlob('icc-profile-data', from);
      const converted = tagged.iccTransform(to, {
        ...{ intent, embedded: true, depth: deep ? 16 : 8 },
        black_point_compensation: intent !== 'absolute',
      });
      const { bands } = converted;
      const result = converted.writeToMemory();
      for (let pixel = 0; pixel < width * height; pixel++) {
        for (let channel = 0; channel < (bands === 5 ? 4 : 3); channel++)
          values[pixel * 4 + channel] = result[pixel * bands + (bands === 2 ? 0 : channel)] ?? 0;
      }
      for (let done = 0; done < values.byteLength;)
        done += fs.writeSync(descriptor, values, done, values.byteLength - done, at + done);
      for (const image of [converted, tagged, raw]) image.delete();
    }
    fs.closeSync(descriptor);
  }
};

/** Converts by Little CMS from the profile `from`. Each raster in the list gives way to one on disk. */
export async function convertRasters(
  rasters: Raster[],
  from: Uint8Array,
  target: TargetProfile,
  { intent = OUTPUT_OPTIONS.intent.default }: OutputOptions,
  signal: AbortSignal | undefined,
): Promise<void> {
  const files = [];
  for (const [index, raster] of rasters.entries()) {
    const { width, height, frames, format } = raster;
    const path = await (rasters[index] = await moveToDisk(raster)).finish();
    files.push({ path, width, rows: height * frames, pixelBytes: BYTES_PER_PIXEL[format] });
  }
  const job = {
    files,
    from,
    intent,
    to: target.path,
    start: VIPS_HEADER_BYTES,
    bandBytes: BAND_BYTES,
  };
  await inThread(convertFiles, job, signal).catch((error: unknown) => {
    if (isAbort(error)) throw error;
    throw new UserError('unsupported', `The colours could not be converted to “${target.name}”.`, {
      cause: error,
      nextStep: 'The profile may be damaged, or only for a scanner or a camera. Try another.',
    });
  });
}
