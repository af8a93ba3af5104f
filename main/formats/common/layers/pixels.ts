import { Notices } from '@shared/base/notices';
import type { Pixels } from '@shared/pixels/pixels';
import { TOP_LEVEL } from '../rasters/map-samples';
import { memoryRaster } from '../rasters/raster';
import { ENCODERS } from '../../encoders';
import type { OutputMetadata } from '../codec/output-metadata';
import { writeToMemory } from '../bytes/sink';

/** Whether every alpha, counted from 0 to 1, passes the test. */
export function everyAlpha({ data, format }: Pixels, test: (alpha: number) => boolean): boolean {
  for (let at = 3; at < data.length; at += 4) {
    if (!test((data[at] ?? 0) / TOP_LEVEL[format])) return false;
  }
  return true;
}

/** A file that holds exactly these values: PNG, or TIFF for floats. */
export function losslessFile(pixels: Pixels, metadata: OutputMetadata = {}): Promise<Buffer> {
  const raster = memoryRaster({ ...pixels, frames: 1 }, pixels.data);
  const channels = everyAlpha(pixels, (alpha) => alpha === 1) ? 3 : 4;
  const encode = ENCODERS[pixels.format === 'f32' ? 'tiff' : 'png'];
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
