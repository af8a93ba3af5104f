import Color from 'colorjs.io';

/** Lightness, chroma and hue in Oklch, of stored 8-bit values. */
export function oklch([red, green, blue], space = 'srgb') {
  const [lightness, chroma, hue] = new Color(space, [red / 255, green / 255, blue / 255]).to(
    'oklch',
  ).coords;
  return { lightness, chroma, hue };
}

/** The hue that a colour picker shows. */
export function pickerHue([red, green, blue]) {
  return new Color('srgb', [red / 255, green / 255, blue / 255]).to('hsv').coords[0];
}

/** In degrees, the short way round. */
export function turnBetween(from, to) {
  return ((to - from + 540) % 360) - 180;
}

/** In decibels, over the colour channels of two 8-bit pictures. */
export function psnr(a, b) {
  let squares = 0;
  for (let index = 0; index < a.data.length; index++) {
    if (index % 4 < 3) squares += (a.data[index] - b.data[index]) ** 2;
  }
  return 10 * Math.log10((255 ** 2 * a.data.length * 0.75) / squares);
}
