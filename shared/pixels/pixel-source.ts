import { SRGB, type ColorSpace } from './color/color-space';
import type { Rect, Size } from '../base/geometry/rect';
import type { LensProfile } from './lens-profile';
import type { Sensor } from './sensor';
import { allocatePixels, type Pixels, type SampleFormat } from './pixels';

/** What is known of a decoded, upright image. Plain data, so it can cross between processes. */
export interface SourceDescription extends Size {
  /** Equal ids mean equal pixels. For a file it is the hash of its bytes. */
  readonly id: string;
  readonly format: SampleFormat;
  readonly space: ColorSpace;
  /** True when every alpha is known to be 1. */
  readonly opaque: boolean;
  readonly frames: number;
  /** Present for a camera RAW. Reading it then gives what the sensor stored, which a planner develops. */
  readonly sensor?: Sensor | undefined;
  /** True for a document's drawing, which can be asked for at any size. */
  readonly scalable?: boolean | undefined;
  /** Present for a photo whose lens is known. */
  readonly lens?: LensProfile | undefined;
}

export interface PixelRequest {
  /** Counted in steps: the source is `ceil(width / step)` by `ceil(height / step)` of them. */
  readonly rect: Rect;
  readonly frame: number;
  /** 1 for every pixel. A preview asks for fewer: the ones that `sampledPosition` names. */
  readonly step: number;
}

export interface PixelSource extends SourceDescription {
  /**
   * The caller does not change the result, so it may be a view of the source's own memory.
   * It may also be put in `spare`, which is large enough, and saves the system's page faults.
   */
  read(request: PixelRequest, spare?: ArrayBuffer): Promise<Pixels>;
}

export function sampledPosition(index: number, step: number, side: number): number {
  return Math.min(index * step + (step >> 1), side - 1);
}

/** Answers a request from a whole frame in memory. */
export function samplePixels(whole: Pixels, rect: Rect, step: number, spare?: ArrayBuffer): Pixels {
  const stride = whole.width * 4;
  if (step === 1 && rect.width === whole.width) {
    const data = whole.data.subarray(rect.y * stride, (rect.y + rect.height) * stride);
    return { width: rect.width, height: rect.height, format: whole.format, data };
  }
  const part = allocatePixels(rect, whole.format, spare);
  for (let y = 0; y < rect.height; y++) {
    const row = sampledPosition(rect.y + y, step, whole.height) * stride;
    let to = y * rect.width * 4;
    if (step === 1) {
      part.data.set(whole.data.subarray(row + rect.x * 4, row + (rect.x + rect.width) * 4), to);
      continue;
    }
    for (let x = 0; x < rect.width; x++) {
      const from = row + sampledPosition(rect.x + x, step, whole.width) * 4;
      for (let channel = 0; channel < 4; channel++)
        part.data[to++] = whole.data[from + channel] ?? 0;
    }
  }
  return part;
}

export function memorySource(
  id: string,
  pixels: Pixels,
  { space = SRGB, opaque = false }: { space?: ColorSpace; opaque?: boolean } = {},
): PixelSource {
  const { width, height, format } = pixels;
  return {
    id,
    width,
    height,
    format,
    space,
    opaque,
    frames: 1,
    read: ({ rect, step }, spare) => Promise.resolve(samplePixels(pixels, rect, step, spare)),
  };
}
