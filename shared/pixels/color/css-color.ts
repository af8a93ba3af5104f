import { ColorSpace as Spaces, HSL, HWB, Lab, LCH, OKLab, OKLCH, parse, to } from 'colorjs.io/fn';
import { A98RGB, P3, ProPhoto, REC_2020, sRGB, sRGB_Linear, XYZ_D50, XYZ_D65 } from 'colorjs.io/fn';
import { clamp } from '../../base/geometry/rect';
import { conversionMatrix, SRGB, type ColorSpace } from './color-space';
import { transform, type Vector3 } from '../../base/geometry/matrix';
import { encodeSrgb, toEncoded, toLinear, type Channel } from './transfer';

/** Encoded values with straight alpha, 0 to 1. */
export type Rgba = readonly [number, number, number, number];

const WITH_OWN_FUNCTION = [sRGB, HSL, HWB, Lab, LCH, OKLab, OKLCH];
const IN_COLOR_FUNCTION = [sRGB_Linear, P3, A98RGB, ProPhoto, REC_2020, XYZ_D50, XYZ_D65];
for (const space of [...WITH_OWN_FUNCTION, ...IN_COLOR_FUNCTION]) Spaces.register(space);

/** Reads any CSS colour as sRGB. Colours beyond sRGB come out beyond 0..1. */
export function parseCssColor(text: string): Rgba | undefined {
  try {
    const { coords, alpha } = to(parse(text.trim().toLowerCase()), sRGB);
    return [coords[0] ?? 0, coords[1] ?? 0, coords[2] ?? 0, alpha ?? 1];
  } catch {
    return undefined;
  }
}

/** The hue is in degrees, and 0 for a grey. */
export function oklchOf([red, green, blue]: Rgba): { chroma: number; hue: number } {
  const { coords } = to({ space: sRGB, coords: [red, green, blue], alpha: 1 }, OKLCH);
  return { chroma: coords[1] ?? 0, hue: coords[2] ?? 0 };
}

/** In linear sRGB. Nothing is clipped. */
export function linearOf([red, green, blue]: Rgba): Vector3 {
  const decode = (value: number): number =>
    Math.sign(value) * toLinear(SRGB.transfer, Math.abs(value), 0);
  return [decode(red), decode(green), decode(blue)];
}

/** Lightness from 0 to 100, a and b, against D50. */
export function labOf([red, green, blue]: Rgba): Vector3 {
  const { coords } = to({ space: sRGB, coords: [red, green, blue], alpha: 1 }, Lab);
  return [coords[0] ?? 0, coords[1] ?? 0, coords[2] ?? 0];
}

/** The values that show an sRGB colour in a picture of the given space. */
export function colorInSpace([red, green, blue, alpha]: Rgba, space: ColorSpace): Rgba {
  if (space.id === SRGB.id) return [clamp(red, 0, 1), clamp(green, 0, 1), clamp(blue, 0, 1), alpha];
  const light = linearOf([red, green, blue, alpha]);
  const linear = transform(conversionMatrix(SRGB, space), light);
  // Profiles round their matrices, which would leave greys slightly tinted.
  const neutral = red === green && green === blue;
  const encode = (channel: Channel): number =>
    toEncoded(space.transfer, neutral ? light[0] : linear[channel], channel);
  return [encode(0), encode(1), encode(2), alpha];
}

/** As opaque sRGB. Colours beyond sRGB come out beyond 0..1, so `colorInSpace` gives the same back. */
export function colorFromSpace([red, green, blue]: Rgba, space: ColorSpace): Rgba {
  if (space.id === SRGB.id) return [red, green, blue, 1];
  const { transfer } = space;
  const linear = transform(conversionMatrix(space, SRGB), [
    toLinear(transfer, red, 0),
    toLinear(transfer, green, 1),
    toLinear(transfer, blue, 2),
  ]);
  return [encodeSrgb(linear[0]), encodeSrgb(linear[1]), encodeSrgb(linear[2]), 1];
}

/** `#rrggbb`, or `#rrggbbaa` for a colour that is not opaque. */
export function hexColor(color: Rgba): string {
  const digits = color.map((value) =>
    Math.round(clamp(value, 0, 1) * 255)
      .toString(16)
      .padStart(2, '0'),
  );
  return `#${digits.join('').replace(/ff$/, '')}`;
}

/** `#rrggbb`, whatever the alpha. */
export function opaqueHex([red, green, blue]: Rgba): string {
  return hexColor([red, green, blue, 1]);
}
