import type { Engine } from '@shared/engine/engine';
import type { Picture } from '@shared/engine/picture';
import { sameSize } from '@shared/base/geometry/rect';
import type { SampleFormat } from '@shared/pixels/pixels';
import {
  blankRaster,
  bytesOfRaster,
  closeAll,
  DiskRaster,
  fitsInMemory,
} from '../../formats/common/rasters/raster';
import {
  memoryRaster,
  rasterLimits,
  rowsOf,
  type Raster,
} from '../../formats/common/rasters/raster';

export interface RasterRequest {
  readonly engine: Engine;
  readonly format: SampleFormat;
  readonly signal: AbortSignal | undefined;
  readonly onProgress: (fraction: number) => void;
}

/** A little over white is rounding, not light. */
const VISIBLY_OVER_WHITE = 1.01;

function runsOfEqualSize(pictures: readonly Picture[]): [Picture, ...Picture[]][] {
  const runs: [Picture, ...Picture[]][] = [];
  for (const picture of pictures) {
    const run = runs.at(-1);
    if (run && sameSize(run[0], picture)) run.push(picture);
    else runs.push([picture]);
  }
  return runs;
}

/** Frames of equal size share a raster. What does not fit in memory goes to disk band by band. */
export async function render(
  pictures: readonly Picture[],
  { engine, format, signal, onProgress }: RasterRequest,
): Promise<Raster[]> {
  const [first] = pictures;
  if (first && pictures.length === 1 && fitsInMemory({ ...first, format, frames: 1 })) {
    // The usual case, which needs no copy.
    const pixels = await engine.read(first, { format, signal });
    onProgress(1);
    return [memoryRaster({ ...pixels, frames: 1 }, pixels.data)];
  }

  const rasters: Raster[] = [];
  let [bytes, done] = [0, 0];
  try {
    for (const run of runsOfEqualSize(pictures)) {
      const shape = { width: run[0].width, height: run[0].height, format, frames: run.length };
      bytes += bytesOfRaster(shape);
      const raster = await (bytes > rasterLimits.memoryBytes
        ? DiskRaster.create(shape)
        : blankRaster(shape));
      rasters.push(raster);
      for (const [frame, picture] of run.entries()) {
        for await (const { top, height, data } of engine.bands(picture, { format, signal })) {
          await raster.write(frame * shape.height + top, data);
          onProgress((done + (top + height) / shape.height) / pictures.length);
        }
        done++;
      }
    }
    return rasters;
  } catch (error) {
    await closeAll(rasters);
    throw error;
  }
}

export async function exceedsWhite(
  picture: Picture,
  { engine, signal }: RasterRequest,
): Promise<boolean> {
  for await (const { data } of engine.bands(picture, { format: 'f32', signal })) {
    if (data.some((value) => value > VISIBLY_OVER_WHITE)) return true;
  }
  return false;
}

export async function isGrey(rasters: readonly Raster[]): Promise<boolean> {
  for (const raster of rasters) {
    for await (const { data } of rowsOf(raster)) {
      for (let at = 0; at < data.length; at += 4) {
        if (data[at] !== data[at + 1] || data[at] !== data[at + 2]) return false;
      }
    }
  }
  return true;
}
