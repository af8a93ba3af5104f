import { Notices } from '@shared/base/notices';
import type { Pixels } from '@shared/pixels/pixels';
import { writeToMemory } from '../common/bytes/sink';
import type { OutputMetadata } from '../common/codec/output-metadata';
import { everyAlpha } from '../common/layers/pixels';
import { memoryRaster } from '../common/rasters/raster';
import { encodePng } from '../png/write';
import { encodeTiff } from '../tiff/write';

/** A file that holds exactly these values: PNG, or TIFF for floats. */
export function losslessFile(pixels: Pixels, metadata: OutputMetadata = {}): Promise<Buffer> {
  const raster = memoryRaster({ ...pixels, frames: 1 }, pixels.data);
  const channels = everyAlpha(pixels, (alpha) => alpha === 1) ? 3 : 4;
  const encode = pixels.format === 'f32' ? encodeTiff : encodePng;
  const unused = {
    timing: undefined,
    quality: 100,
    lossless: true,
    options: {},
    inherited: {},
    notices: new Notices(),
    signal: undefined,
  };
  return writeToMemory((sink) =>
    encode({ ...unused, raster, rasters: [raster], channels, metadata }, sink),
  );
}
