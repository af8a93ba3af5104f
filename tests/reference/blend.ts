import { sourceOver } from './core';

const separable = (blend) => (under, over) =>
  under.map((value, channel) => blend(value, over[channel]));
const hardLight = (b, s) => (s <= 0.5 ? 2 * b * s : 1 - 2 * (1 - b) * (1 - s));

function softLight(b, s) {
  if (s <= 0.5) return b - (1 - 2 * s) * b * (1 - b);
  return b + (2 * s - 1) * ((b <= 0.25 ? 16 * b ** 3 - 12 * b ** 2 + 4 * b : Math.sqrt(b)) - b);
}

const lum = ([r, g, b]) => 0.3 * r + 0.59 * g + 0.11 * b;
const sat = (color) => Math.max(...color) - Math.min(...color);

function setLum(color, l) {
  let moved = color.map((value) => value + l - lum(color));
  const [low, high] = [Math.min(...moved), Math.max(...moved)];
  if (low < 0) moved = moved.map((value) => l + ((value - l) * l) / (l - low));
  if (high > 1) moved = moved.map((value) => l + ((value - l) * (1 - l)) / (high - l));
  return moved;
}

const setSat = (color, s) =>
  color.map((value) => (sat(color) ? ((value - Math.min(...color)) * s) / sat(color) : 0));

export const BLENDS = {
  normal: (_, over) => over,
  multiply: separable((b, s) => b * s),
  screen: separable((b, s) => 1 - (1 - b) * (1 - s)),
  overlay: separable((b, s) => hardLight(s, b)),
  darken: separable(Math.min),
  lighten: separable(Math.max),
  'color-dodge': separable((b, s) => (b === 0 ? 0 : s === 1 ? 1 : Math.min(1, b / (1 - s)))),
  'color-burn': separable((b, s) => (b === 1 ? 1 : s === 0 ? 0 : 1 - Math.min(1, (1 - b) / s))),
  'hard-light': separable(hardLight),
  'soft-light': separable(softLight),
  difference: separable((b, s) => Math.abs(b - s)),
  exclusion: separable((b, s) => b + s - 2 * b * s),
  hue: (under, over) => setLum(setSat(over, sat(under)), lum(under)),
  saturation: (under, over) => setLum(setSat(under, sat(over)), lum(under)),
  color: (under, over) => setLum(over, lum(under)),
  luminosity: (under, over) => setLum(under, lum(over)),
  add: separable((b, s) => Math.min(1, b + s)),
  subtract: separable((b, s) => Math.max(0, b - s)),
  divide: separable((b, s) => (b === 0 ? 0 : Math.min(1, b / s))),
  'linear-burn': separable((b, s) => Math.max(0, b + s - 1)),
  'darker-color': (under, over) => (lum(over) < lum(under) ? over : under),
  'lighter-color': (under, over) => (lum(over) > lum(under) ? over : under),
  'vivid-light': separable((b, s) => {
    if (s === 0 || s === 1) return s;
    return s < 0.5 ? Math.max(0, 1 - (1 - b) / (2 * s)) : Math.min(1, b / (2 * (1 - s)));
  }),
  'linear-light': separable((b, s) => Math.min(1, Math.max(0, b + 2 * s - 1))),
  'pin-light': separable((b, s) => (s < 0.5 ? Math.min(b, 2 * s) : Math.max(b, 2 * s - 1))),
  'hard-mix': separable((b, s) => Number(Math.abs(b + s - 1) < 1e-7 ? b > 0.5 : b + s > 1)),
  min: separable(Math.min),
  max: separable(Math.max),
  average: separable((b, s) => (b + s) / 2),
};

/** One straight RGBA colour blended over another. */
export function blendOver(over, under, mode, opacity = 1) {
  const blended = BLENDS[mode](under.slice(0, 3), over.slice(0, 3));
  const color = blended.map((value, channel) => (1 - under[3]) * over[channel] + under[3] * value);
  return sourceOver([...color, over[3] * opacity], under);
}
