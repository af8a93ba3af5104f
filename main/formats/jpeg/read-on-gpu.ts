import { JpegDecoder } from '@shared/imaging/jpeg/decoder';
import type { ByteSource } from '../common/bytes/byte-source';
import type { GpuReading } from '../common/codec/header';
import { turningOf } from '../common/rasters/orientation';
import type { Raster, RasterShape } from '../common/rasters/raster';
import { baselineScan } from './baseline-scan';

/** A raster whose pixels the GPU can make too. If the GPU vouches for them, the host puts its work off. */
export async function withGpuDecoder(
  { location }: ByteSource,
  { width, height, format, frames, orientation }: RasterShape & { orientation: number },
  checkOnGpu: GpuReading['checkOnGpu'],
  decodeOnHost: () => Promise<Raster>,
): Promise<Raster> {
  // A file that is too large to hold is closed once it has been decoded.
  if (typeof location === 'string') return decodeOnHost();
  const decoder = new JpegDecoder(async () => baselineScan(location, turningOf(orientation)));
  let decoding: Promise<Raster> | undefined;
  let sealed = false;
  const decoded = (): Promise<Raster> =>
    (decoding ??= decodeOnHost().then(async (raster) => {
      if (sealed) await raster.seal();
      return raster;
    }));
  if (!(await checkOnGpu?.({ width, height, decoder }))) await decoded();
  return {
    ...{ width, height, format, frames, decoder },
    read: async (request, spare) => (await decoded()).read(request, spare),
    write: () => Promise.reject(new Error('A decoded JPEG cannot be changed.')),
    toVips: async () => (await decoded()).toVips(),
    async seal() {
      sealed = true;
      await (await decoding)?.seal();
    },
    close: async () => (await decoding?.catch(() => undefined))?.close(),
  };
}
