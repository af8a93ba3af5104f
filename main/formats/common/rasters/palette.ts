import type { Rect } from '@shared/base/geometry/rect';
import type { Pixels } from '@shared/pixels/pixels';
import { bandsOf, type Raster } from './raster';

const MAX_COLORS = 256;

/** Each colour has red in its lowest byte and alpha in its highest. */
export type Palette = readonly number[];

export function colorsOf({ data }: Pixels): Uint32Array {
  const bytes = data.byteOffset % 4 === 0 ? data : data.slice();
  return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
}

export function channelsOf(color: number): [r: number, g: number, b: number, a: number] {
  return [color & 255, (color >>> 8) & 255, (color >>> 16) & 255, color >>> 24];
}

/** Adds new colours to `places` as it goes. Undefined once there would be more than 256. */
export function indicesOf(
  colors: Uint32Array,
  places: Map<number, number>,
): Uint8Array | undefined {
  const indices = new Uint8Array(colors.length);
  for (let at = 0, last = -1, index = 0; at < colors.length; at++) {
    const color = colors[at] ?? 0;
    if (color !== last) {
      last = color;
      index = places.get(color) ?? places.size;
      if (index === MAX_COLORS) return undefined;
      if (index === places.size) places.set(color, index);
    }
    indices[at] = index;
  }
  return indices;
}

/** Undefined unless a palette holds the frame exactly. */
export async function paletteOf(raster: Raster, frame = 0): Promise<Palette | undefined> {
  if (raster.format !== 'u8') return undefined;
  const places = new Map<number, number>();
  for (const rect of bandsOf(raster)) {
    if (!indicesOf(colorsOf(await raster.read({ rect, frame, step: 1 })), places)) return undefined;
  }
  return [...places.keys()];
}

/** The greys that so few bits can hold, unless the frame has other colours. */
export async function greyLevelsOf(
  raster: Raster,
  frame: number,
  bits: number | undefined,
): Promise<Palette | undefined> {
  if (bits !== 1 && bits !== 2 && bits !== 4) return undefined;
  const step = (255 / (2 ** bits - 1)) * 0x010101;
  const levels = Array.from({ length: 2 ** bits }, (_, level) => 0xff000000 + level * step);
  const used = await paletteOf(raster, frame);
  return used?.every((color) => levels.includes(color)) ? levels : undefined;
}

/** The least of `choices` that can number the colours, or else 8. */
export function bitsToIndex(palette: Palette, choices: readonly number[]): number {
  return choices.find((bits) => palette.length <= 2 ** bits) ?? 8;
}

/** The rows of a rectangle, as one byte for each pixel. */
export async function indexedRows(
  raster: Raster,
  frame: number,
  rect: Rect,
  palette: Palette,
): Promise<Uint8Array[]> {
  const colors = colorsOf(await raster.read({ rect, frame, step: 1 }));
  const indices = indicesOf(colors, new Map(palette.map((color, index) => [color, index])));
  if (!indices) throw new RangeError('The palette does not hold the picture.');
  const { width, height } = rect;
  return Array.from({ length: height }, (_, y) => indices.subarray(y * width, (y + 1) * width));
}

/** Several indices to a byte, the first in its top bits. */
export function packRow(row: Uint8Array, bits: number): Uint8Array {
  if (bits === 8) return row;
  const packed = new Uint8Array(Math.ceil((row.length * bits) / 8));
  for (let x = 0, at = 0; x < row.length; x++, at += bits)
    packed[at >> 3] = (packed[at >> 3] ?? 0) | ((row[x] ?? 0) << (8 - bits - (at & 7)));
  return packed;
}
