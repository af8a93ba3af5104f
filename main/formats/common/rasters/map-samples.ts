import { clamp } from '@shared/base/geometry/rect';
import { allocatePixels, type SampleFormat } from '@shared/pixels/pixels';
import { blankRaster, buildRaster, rowsOf, type Raster } from './raster';

export const TOP_LEVEL: Readonly<Record<SampleFormat, number>> = { u8: 255, u16: 65535, f32: 1 };

const [VIDEO_BLACK, VIDEO_WHITE] = [16, 235];

export interface SampleMapping {
  readonly format: SampleFormat;
  /** From a colour value to a colour value, both with white at 1. By default, no change. */
  readonly curve?: ((value: number) => number) | undefined;
  /** How many of the top bits are in use. By default, all. */
  readonly bits?: number | undefined;
  /** Stretches the colours from the range of video, before the curve. */
  readonly narrowRange?: boolean | undefined;
}

export function toLevel(value: number, format: SampleFormat): number {
  return format === 'f32' ? value : Math.round(clamp(value, 0, 1) * TOP_LEVEL[format]);
}

/** Replaces a raster of integers, as the last step of decoding. */
export async function mapSamples(
  source: Raster,
  { format, curve = (value) => value, bits, narrowRange }: SampleMapping,
  signal: AbortSignal | undefined,
): Promise<Raster> {
  const storedBits = source.format === 'u8' ? 8 : 16;
  const shift = storedBits - (bits ?? storedBits);
  const top = TOP_LEVEL[source.format] >> shift;
  const table = (change: (value: number) => number): Float32Array =>
    Float32Array.from({ length: top + 1 }, (_, level) => toLevel(change(level / top), format));
  const stretched = (value: number): number =>
    clamp(((value * top * 256) / (top + 1) - VIDEO_BLACK) / (VIDEO_WHITE - VIDEO_BLACK), 0, 1);
  const colors = table((value) => curve(narrowRange ? stretched(value) : value));
  const alphas = table((value) => value);
  const { width, height, frames } = source;

  return buildRaster(blankRaster({ width, height, frames, format }), async (target) => {
    for await (const band of rowsOf(source)) {
      signal?.throwIfAborted();
      const { data } = allocatePixels(band, format);
      for (let index = 0; index < data.length; index++) {
        data[index] = ((index & 3) === 3 ? alphas : colors)[(band.data[index] ?? 0) >> shift] ?? 0;
      }
      await target.write(band.top, data);
    }
  }).finally(() => source.close());
}

/** Divides integer colours by their alpha, in place. Only their top `bits` are in use. */
export async function unpremultiply(
  raster: Raster,
  bits: number,
  signal: AbortSignal | undefined,
): Promise<void> {
  const shift = (raster.format === 'u8' ? 8 : 16) - bits;
  const top = TOP_LEVEL[raster.format] >> shift;
  for await (const band of rowsOf(raster)) {
    signal?.throwIfAborted();
    const { data } = band;
    for (let index = 0; index < data.length; index++) {
      const alpha = (data[index | 3] ?? 0) >> shift;
      if (alpha === 0 || (index & 3) === 3) continue;
      const color = (data[index] ?? 0) >> shift;
      data[index] = Math.min(Math.round((color * top) / alpha), top) << shift;
    }
    await raster.write(band.top, data);
  }
}
