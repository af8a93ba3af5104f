import { area, type Size } from '../../base/geometry/rect';

/** One 8-bit level. */
export const LEVEL = 1 / 255;

/** Lightness, and how much redder and bluer than that. Each has its own noise in a photo. */
export type Planes = readonly [Float32Array, Float32Array, Float32Array];

/** A small copy of a picture. Its pixels are called cells. */
export interface Tones extends Size {
  readonly planes: Planes;
}

export function mapPlanes(
  [light, red, blue]: Planes,
  change: (plane: Float32Array, index: number) => Float32Array,
): Planes {
  return [change(light, 0), change(red, 1), change(blue, 2)];
}

/** From RGBA, over white. */
export function tonesOf(size: Size, rgba: ArrayLike<number>): Tones {
  const [light, red, blue] = [0, 1, 2].map(() => new Float32Array(area(size))) as [...Planes];
  const shown = (at: number, channel: number): number =>
    1 + (Math.min(rgba[4 * at + channel] ?? 0, 1) - 1) * (rgba[4 * at + 3] ?? 0);
  for (let at = 0; at < light.length; at++) {
    const mean = (shown(at, 0) + shown(at, 1) + shown(at, 2)) / 3;
    light[at] = mean;
    red[at] = shown(at, 0) - mean;
    blue[at] = shown(at, 2) - mean;
  }
  return { width: size.width, height: size.height, planes: [light, red, blue] };
}

export function rgbAt([lights, reds, blues]: Planes, at: number): [number, number, number] {
  const [light, red, blue] = [lights[at] ?? 0, reds[at] ?? 0, blues[at] ?? 0];
  return [light + red, light - red - blue, light + blue];
}

/** How far apart two cells' colours are in RGB. */
export function distance(one: Planes, at: number, other: Planes, otherAt: number): number {
  const light = (one[0][at] ?? 0) - (other[0][otherAt] ?? 0);
  const red = (one[1][at] ?? 0) - (other[1][otherAt] ?? 0);
  const blue = (one[2][at] ?? 0) - (other[2][otherAt] ?? 0);
  return Math.sqrt(3 * light * light + red * red + blue * blue + (red + blue) ** 2);
}

export function median(values: ArrayLike<number>): number {
  return Float32Array.from(values).sort()[values.length >> 1] ?? 0;
}

/** The cells that are less than `depth` from the picture's edge. */
export function rimOf({ width, height }: Size, depth = 1): number[] {
  const cells: number[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++)
      if (Math.min(x, y, width - 1 - x, height - 1 - y) < depth) cells.push(y * width + x);
  }
  return cells;
}

/** The mean or the highest of the values within `reach` across and down. The edges repeat. */
export function inSquare(
  kind: 'mean' | 'highest',
  values: ArrayLike<number>,
  { width, height }: Size,
  reach: number,
): Float32Array {
  const isMean = kind === 'mean';
  // Each of the two passes runs along rows, and writes them as columns.
  const turn = (from: Float32Array, length: number, lines: number): Float32Array => {
    const to = new Float32Array(from.length);
    for (let line = 0; line < lines; line++) {
      for (let place = 0; place < length; place++) {
        let result = isMean ? 0 : -Infinity;
        for (let near = place - reach; near <= place + reach; near++) {
          const value = from[line * length + Math.min(Math.max(near, 0), length - 1)] ?? 0;
          result = isMean ? result + value : Math.max(result, value);
        }
        to[place * lines + line] = isMean ? result / (2 * reach + 1) : result;
      }
    }
    return to;
  };
  return turn(turn(new Float32Array(values), width, height), height, width);
}
