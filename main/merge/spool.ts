import { randomUUID } from 'node:crypto';
import type { Size } from '@shared/base/geometry/rect';
import { sourcePicture, type Picture } from '@shared/engine/picture';
import type { OutputOptions } from '@shared/files/output/options';
import { clearHidden } from '@shared/imaging/passes/clear-hidden';
import { convertSpace } from '@shared/imaging/passes/convert-space';
import { SRGB } from '@shared/pixels/color/color-space';
import type { PixelSource } from '@shared/pixels/pixel-source';
import type { Samples } from '@shared/pixels/pixels';
import type { Timing } from '../formats/common/codec/header';
import { DiskRaster } from '../formats/common/rasters/raster';
import { exportImage } from '../jobs/write';
import type { ExportResult } from '../jobs/write/request';
import type { Merging } from './merging';

/** Gathering takes most of the time, and writing the rest. */
const GATHERING_SHARE = 0.8;

export function whileGathering(merging: Merging): Merging {
  return { ...merging, onProgress: (done) => merging.onProgress?.(done * GATHERING_SHARE) };
}

/** Pictures from many files have only sRGB in common. */
export function forSpool(picture: Picture): Picture {
  return clearHidden(convertSpace(picture, SRGB), 'u8');
}

interface Gathered {
  readonly frames: number;
  readonly opaque: boolean;
  readonly options: OutputOptions;
  readonly timing?: Timing;
}

/** Frames of one size in 8 bits, which wait on disk until the last has come. */
export class Spool {
  private constructor(private readonly raster: DiskRaster) {}

  static async open({ width, height }: Size): Promise<Spool> {
    const raster = await DiskRaster.create({ width, height, format: 'u8', frames: 1 });
    await raster.seal();
    return new Spool(raster);
  }

  /** Whole rows. */
  write(frame: number, top: number, rows: Samples): Promise<void> {
    return this.raster.write(frame * this.raster.height + top, rows);
  }

  /** Writes them as any other picture's frames are written. */
  export(merging: Merging, { frames, opaque, options, timing }: Gathered): Promise<ExportResult> {
    const { converter, path, overwrite, format, signal, onProgress } = merging;
    const { width, height } = this.raster;
    const source: PixelSource = {
      ...{ id: randomUUID(), width, height, format: 'u8', space: SRGB, opaque, frames },
      read: (request, spare) => this.raster.read(request, spare),
    };
    return converter.run(({ engine }) =>
      exportImage({
        ...{ engine, path, overwrite, frames, timing, signal, unedited: false },
        picture: (frame) => Promise.resolve(sourcePicture(source, frame)),
        options: { ...options, format: format.name },
        onProgress: (done) => onProgress?.(GATHERING_SHARE + done * (1 - GATHERING_SHARE)),
      }),
    );
  }

  close(): Promise<void> {
    return this.raster.close();
  }
}
