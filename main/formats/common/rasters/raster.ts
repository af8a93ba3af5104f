import type { Sharp } from 'sharp';
import type { Rect, Size } from '@shared/base/geometry/rect';
import type { TileDecoder } from '@shared/engine/tile-decoder';
import { sampledPosition, samplePixels, type PixelRequest } from '@shared/pixels/pixel-source';
import { allocatePixels, BYTES_PER_PIXEL, bytesOf } from '@shared/pixels/pixels';
import type { Pixels, SampleFormat, Samples } from '@shared/pixels/pixels';
import type { Sensor } from '@shared/pixels/sensor';
import { createScratchFile, writeFully, type ScratchFile } from '../bytes/scratch';
import { vipsImage } from '../../../system/vips';
import {
  VIPS_HEADER_BYTES,
  vipsHeader,
  vipsTrailer,
  type VipsFields,
  type VipsLayout,
} from './vips-file';

/** Frames of one size, stored one below another. */
export interface RasterShape extends Size {
  readonly format: SampleFormat;
  readonly frames: number;
}

/** Decoded RGBA, in memory or on disk. */
export interface Raster extends RasterShape {
  /** For a raster that nothing writes to. */
  readonly decoder?: TileDecoder | undefined;
  /** Present if its values are not colours, but what this sensor stored. */
  readonly sensor?: Sensor;
  read(request: PixelRequest, spare?: ArrayBuffer): Promise<Pixels>;
  /** Whole rows, counted through all the frames. */
  write(top: number, rows: Samples): Promise<void>;
  /** All the frames, as the start of a libvips pipeline. Not for floats. */
  toVips(): Promise<Sharp>;
  /** Promises that `toVips` will not be called again, so a file on disk needs no name. */
  seal(): Promise<void>;
  close(): Promise<void>;
}

/** Rasters of more bytes than this go to disk. Tests lower it. */
export const rasterLimits = { memoryBytes: 128 * 2 ** 20 };

const BAND_BYTES = 2 ** 22;

export function bytesOfRaster({ width, height, frames, format }: RasterShape): number {
  return width * height * frames * BYTES_PER_PIXEL[format];
}

export function fitsInMemory(shape: RasterShape): boolean {
  return bytesOfRaster(shape) <= rasterLimits.memoryBytes;
}

/** Whole rows from the top down, a few megabytes at a time. */
export function* bandsOf({ width, height, format }: Omit<RasterShape, 'frames'>): Generator<Rect> {
  const rows = Math.max(1, Math.floor(BAND_BYTES / (width * BYTES_PER_PIXEL[format])));
  for (let y = 0; y < height; y += rows)
    yield { x: 0, y, width, height: Math.min(rows, height - y) };
}

export function memoryRaster(
  { width, height, format, frames }: RasterShape,
  data: Samples,
): Raster {
  const frameLength = width * height * 4;
  return {
    width,
    height,
    format,
    frames,
    async read({ rect, frame, step }, spare) {
      const samples = data.subarray(frame * frameLength, (frame + 1) * frameLength);
      return samplePixels({ width, height, format, data: samples }, rect, step, spare);
    },
    write: async (top, rows) => data.set(rows, top * width * 4),
    toVips: () =>
      vipsImage(data as Uint8Array | Uint16Array, {
        raw: {
          width,
          height: height * frames,
          channels: 4,
          ...(frames > 1 && { pageHeight: height }),
        },
      }),
    seal: () => Promise.resolve(),
    close: () => Promise.resolve(),
  };
}

/** A raster in a file of libvips' own format, where any row is a plain read. */
export class DiskRaster implements Raster {
  readonly width: number;
  readonly height: number;
  readonly format: SampleFormat;
  readonly frames: number;
  readonly #file: ScratchFile;

  constructor(shape: RasterShape, file: ScratchFile) {
    ({ width: this.width, height: this.height, format: this.format, frames: this.frames } = shape);
    this.#file = file;
  }

  static async create(shape: RasterShape): Promise<DiskRaster> {
    return new DiskRaster(shape, await createScratchFile());
  }

  async read({ rect, frame, step }: PixelRequest, spare?: ArrayBuffer): Promise<Pixels> {
    const pixels = allocatePixels(rect, this.format, spare);
    const top = frame * this.height;
    if (step === 1 && rect.width === this.width) {
      await this.#fill(pixels.data, 0, top + rect.y);
      return pixels;
    }
    const left = sampledPosition(rect.x, step, this.width);
    const width = sampledPosition(rect.x + rect.width - 1, step, this.width) - left + 1;
    const readRow = async (y: number): Promise<void> => {
      const target = pixels.data.subarray(y * rect.width * 4, (y + 1) * rect.width * 4);
      const row = step === 1 ? target : allocatePixels({ width, height: 1 }, this.format).data;
      await this.#fill(row, left, top + sampledPosition(rect.y + y, step, this.height));
      for (let x = 0; step > 1 && x < rect.width; x++) {
        const from = (sampledPosition(rect.x + x, step, this.width) - left) * 4;
        for (let channel = 0; channel < 4; channel++)
          target[x * 4 + channel] = row[from + channel] ?? 0;
      }
    };
    for (const band of bandsOf({ width, height: rect.height, format: this.format })) {
      await Promise.all(Array.from({ length: band.height }, (_, y) => readRow(band.y + y)));
    }
    return pixels;
  }

  write(top: number, rows: Samples): Promise<void> {
    return writeFully(this.#file.handle, bytesOf(rows), this.#position(0, top));
  }

  /** Completes the file so that libvips can read it, and returns its path. */
  async finish(fields: VipsFields = {}, model: VipsLayout['model'] = 'rgb'): Promise<string> {
    const { width, height, format, frames } = this;
    const { handle, path } = this.#file;
    const pages = frames > 1 ? { 'page-height': height, 'n-pages': frames } : {};
    const end = this.#position(0, height * frames);
    await handle.truncate(end);
    await writeFully(handle, vipsHeader({ width, height: height * frames, format, model }), 0);
    await writeFully(handle, vipsTrailer({ ...pages, ...fields }), end);
    return path;
  }

  async toVips(): Promise<Sharp> {
    return vipsImage(await this.finish(), { pages: -1 });
  }

  seal(): Promise<void> {
    return this.#file.unlink();
  }

  close(): Promise<void> {
    return this.#file.close();
  }

  #position(x: number, y: number): number {
    return VIPS_HEADER_BYTES + (y * this.width + x) * BYTES_PER_PIXEL[this.format];
  }

  async #fill(target: Samples, x: number, y: number): Promise<void> {
    const bytes = bytesOf(target);
    for (let done = 0; done < bytes.length;) {
      const length = Math.min(bytes.length - done, 2 ** 30);
      const { bytesRead } = await this.#file.handle.read(
        bytes,
        done,
        length,
        this.#position(x, y) + done,
      );
      if (bytesRead === 0)
        throw new Error('A decoded picture on disk is shorter than it should be.');
      done += bytesRead;
    }
  }
}

/** Makes a raster and has `fill` write it. If that fails, nothing is left open. */
export async function buildRaster<Made extends Raster>(
  made: Promise<Made>,
  fill: (raster: Made) => Promise<void>,
): Promise<Made> {
  const raster = await made;
  try {
    await fill(raster);
    return raster;
  } catch (error) {
    await raster.close();
    throw error;
  }
}

export async function blankRaster(shape: RasterShape): Promise<Raster> {
  if (!fitsInMemory(shape)) return DiskRaster.create(shape);
  const all = { width: shape.width, height: shape.height * shape.frames };
  return memoryRaster(shape, allocatePixels(all, shape.format).data);
}

/** The frames of a raster in bands, with `top` counted through all of them. */
export async function* rowsOf(raster: Raster): AsyncGenerator<Pixels & { top: number }> {
  for (let frame = 0; frame < raster.frames; frame++) {
    for (const rect of bandsOf(raster)) {
      yield {
        ...(await raster.read({ rect, frame, step: 1 })),
        top: frame * raster.height + rect.y,
      };
    }
  }
}

export async function closeAll(rasters: readonly Raster[]): Promise<void> {
  await Promise.all(rasters.map((raster) => raster.close()));
}

/** The raster itself if it is on disk already. One in memory stays usable. */
export function moveToDisk(source: Raster): Promise<DiskRaster> {
  if (source instanceof DiskRaster) return Promise.resolve(source);
  return buildRaster(DiskRaster.create(source), async (copy) => {
    for await (const { top, data } of rowsOf(source)) await copy.write(top, data);
  });
}
