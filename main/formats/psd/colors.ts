import type { Color, LAB, RGB } from 'ag-psd';
import { clamp } from '@shared/base/geometry/rect';
import { SRGB, type ColorSpace } from '@shared/pixels/color/color-space';
import {
  colorFromSpace,
  colorInSpace,
  hexColor,
  labOf,
  parseCssColor,
} from '@shared/pixels/color/css-color';
import type { Rgba } from '@shared/pixels/color/css-color';
import { fromHsv } from '@shared/pixels/color/hsv';
import { fromInks, type Inks } from './stored-pixels';

/** What the numbers of a file's colours mean. */
export interface Palette {
  readonly space: ColorSpace;
  readonly inks?: Inks | undefined;
}

/** Hexadecimal if that is within a tenth of a level, as it is for most colours of an sRGB file. */
function asCss(color: Rgba): string {
  const isLevel = (value: number): boolean =>
    Math.abs(value * 255 - clamp(Math.round(value * 255), 0, 255)) < 0.1;
  if (color.every(isLevel)) return hexColor(color);
  return `color(srgb ${color
    .slice(0, 3)
    .map((value) => Number(value.toFixed(4)))
    .join(' ')})`;
}

/** The library scales each half of the axis to 1. */
function labAxis(share: number): number {
  return share * (share < 0 ? 128 : 127);
}

/** As a CSS colour. */
export async function fromPsdColor(
  color: Color | undefined,
  { space, inks = {} }: Palette,
): Promise<string> {
  const own = (red: number, green: number, blue: number): string =>
    asCss(colorFromSpace([red, green, blue, 1], space));
  if (!color) return '#000000';
  if ('r' in color) return own(color.r / 255, color.g / 255, color.b / 255);
  if ('fr' in color) return own(color.fr, color.fg, color.fb);
  if ('l' in color) {
    const lab = [color.l * 100, labAxis(color.a), labAxis(color.b)];
    return `lab(${lab.map((value) => Number(value.toFixed(2))).join(' ')})`;
  }
  if ('h' in color) {
    const hsv = { hue: color.h * 360, saturation: color.s, value: color.b };
    const [red, green, blue] = fromHsv(hsv);
    return own(red, green, blue);
  }
  if (!('c' in color)) return own(1 - color.k / 255, 1 - color.k / 255, 1 - color.k / 255);
  const left = [color.c, color.m, color.y, color.k].map((ink) => 255 - ink);
  const stored = {
    width: 1,
    height: 1,
    format: 'u8',
    data: Uint8Array.from(left, Math.round),
  } as const;
  const [red = 0, green = 0, blue = 0] = (await fromInks(stored, undefined, inks)).data;
  return asCss(colorFromSpace([red / 255, green / 255, blue / 255, 1], SRGB));
}

/** The format's colours have no alpha. */
export function toPsdColor(text: string, space: ColorSpace): RGB {
  const [r = 0, g = 0, b = 0] = colorInSpace(parseCssColor(text) ?? [0, 0, 0, 1], space).map(
    (value) => clamp(value, 0, 1) * 255,
  );
  return { r, g, b };
}

/** For a colour that may lie beyond the document's space. */
export function toPsdLab(text: string): LAB {
  const [lightness, a, b] = labOf(parseCssColor(text) ?? [0, 0, 0, 1]);
  const share = (value: number): number =>
    clamp(value / Math.abs(labAxis(value < 0 ? -1 : 1)), -1, 1);
  return { l: clamp(lightness / 100, 0, 1), a: share(a), b: share(b) };
}
