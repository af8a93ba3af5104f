import { clamp } from '@shared/base/geometry/rect';
import type { Vector3 } from '@shared/base/geometry/matrix';
import { D50_XYZ } from '@shared/pixels/color/chromaticity';
import { labToLinearSrgb } from '@shared/pixels/color/lab';
import { encodeSrgb } from '@shared/pixels/color/transfer';
import type { Pixels } from '@shared/pixels/pixels';
import { resourceIn } from '../common/metadata/photoshop-resources';
import { TOP_LEVEL } from '../common/rasters/map-samples';

/** The format's numbers for its colour modes. */
export const MODE = { grey: 1, rgb: 3, cmyk: 4, multichannel: 7, duotone: 8, lab: 9 } as const;

/** The names of those that are converted to sRGB as they are read. */
export const CONVERTED_MODES: Readonly<Record<number, string>> = {
  [MODE.cmyk]: 'CMYK',
  [MODE.duotone]: 'Duotone',
  [MODE.lab]: 'Lab',
};

/** From the first three samples of a pixel to sRGB, both from 0 to 1. */
export type ToSrgb = (stored: Vector3) => readonly number[];

const DUOTONE_COLORS = 0x42a;
const BYTES_PER_INK = 10;
const SHADES = 256;

const linearOfLab = labToLinearSrgb(D50_XYZ);

function srgbOfLab(lab: Vector3): number[] {
  return linearOfLab(lab).map((light) => encodeSrgb(clamp(light, 0, 1)));
}

/** No colour is at 128 of 255, or 32,768 of 65,535. */
export function fromLab(bits: number): ToSrgb {
  const span = bits === 16 ? 65535 / 256 : 255;
  return ([light, a, b]) => srgbOfLab([light * 100, a * span - 128, b * span - 128]);
}

/** Photoshop stores the Lab colour that the inks give each grey. Undefined if the file lacks those. */
export function fromDuotone(resources: Uint8Array): ToSrgb | undefined {
  const data = resourceIn(resources, DUOTONE_COLORS);
  if (!data || data.length < 4) return undefined;
  const table = data.subarray(6 + data.readUInt16BE(2) * BYTES_PER_INK);
  if (table.length < SHADES * 3) return undefined;
  const shades = Array.from({ length: SHADES }, (_, at) => table.subarray(at * 3, at * 3 + 3));
  // The specification does not say which end is the paper.
  if (table.readUInt8(0) > table.readUInt8((SHADES - 1) * 3)) shades.reverse();
  const toSrgb = fromLab(8);
  const colors = shades.map(([light = 0, a = 0, b = 0]) => toSrgb([light / 255, a / 255, b / 255]));
  return ([grey]) => colors[Math.round(grey * (SHADES - 1))] ?? [];
}

/** In place. */
export function recolor(pixels: Pixels, toSrgb: ToSrgb | undefined): Pixels {
  const { data, format } = pixels;
  const top = TOP_LEVEL[format];
  const share = (at: number): number => (data[at] ?? 0) / top;
  for (let at = 0; toSrgb && at < data.length; at += 4) {
    const color = toSrgb([share(at), share(at + 1), share(at + 2)]);
    for (let channel = 0; channel < 3; channel++)
      data[at + channel] = Math.round((color[channel] ?? 0) * top);
  }
  return pixels;
}
