import type { Size } from '../base/geometry/rect';

/** How one channel is stored. Integers span 0..1; floats may leave that range. */
export type SampleFormat = 'u8' | 'u16' | 'f32';

export type Samples = Uint8Array | Uint16Array | Float32Array;

/** RGBA with straight alpha, row by row with no padding. */
export interface Pixels extends Size {
  readonly format: SampleFormat;
  readonly data: Samples;
}

export const BYTES_PER_PIXEL: Readonly<Record<SampleFormat, number>> = { u8: 4, u16: 8, f32: 16 };

export const BITS_PER_SAMPLE = { u8: 8, u16: 16, f32: 32 } as const;

/** The most that any picture may measure, whether it is read from a file or made by an edit. */
export const MAX_SIDE = 262_144;
export const MAX_PIXELS = 1_000_000_000;

const ARRAY_TYPES = { u8: Uint8Array, u16: Uint16Array, f32: Float32Array } as const;

/** Zeros, or a view of the start of `memory`. */
export function allocatePixels(
  { width, height }: Size,
  format: SampleFormat,
  memory = new ArrayBuffer(width * height * BYTES_PER_PIXEL[format]),
): Pixels {
  return { width, height, format, data: new ARRAY_TYPES[format](memory, 0, width * height * 4) };
}

export function bytesOf(samples: ArrayBufferView): Uint8Array {
  return new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength);
}

export function widestFormat(formats: readonly SampleFormat[]): SampleFormat {
  return formats.reduce((a, b) => (BYTES_PER_PIXEL[b] > BYTES_PER_PIXEL[a] ? b : a), 'u8');
}
