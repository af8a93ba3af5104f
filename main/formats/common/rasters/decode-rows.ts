import { setImmediate } from 'node:timers/promises';
import { allocatePixels, type Samples } from '@shared/pixels/pixels';
import { bandsOf, blankRaster, buildRaster, type Raster, type RasterShape } from './raster';

/** Fills a row of RGBA, which starts out as zeros. It is called for each row in the file's order. */
export type RowDecoder = (row: Samples, index: number) => void;

/** Runs one of our own decoders, with pauses so that the process stays responsive. */
export function decodeRows(
  shape: RasterShape & { readonly bottomUp: boolean },
  decodeRow: RowDecoder,
  signal: AbortSignal | undefined,
): Promise<Raster> {
  const { width, height, format, bottomUp } = shape;
  return buildRaster(blankRaster(shape), async (raster) => {
    for (const band of bandsOf(shape)) {
      const { data } = allocatePixels(band, format);
      for (let index = 0; index < band.height; index++) {
        const y = bottomUp ? band.height - 1 - index : index;
        decodeRow(data.subarray(y * width * 4, (y + 1) * width * 4), band.y + index);
      }
      await raster.write(bottomUp ? height - band.y - band.height : band.y, data);
      await setImmediate(undefined, { signal });
    }
  });
}
