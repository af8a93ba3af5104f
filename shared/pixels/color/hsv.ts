import { clamp } from '../../base/geometry/rect';
import type { Rgba } from './css-color';

/** The hue is in degrees; the others go from 0 to 1. */
export interface Hsv {
  readonly hue: number;
  readonly saturation: number;
  readonly value: number;
}

export function fromHsv({ hue, saturation, value }: Hsv): Rgba {
  const channel = (sector: number): number => {
    const turn = (sector + hue / 60) % 6;
    return value * (1 - saturation * clamp(Math.min(turn, 4 - turn), 0, 1));
  };
  return [channel(5), channel(3), channel(1), 1];
}

/** A grey has no hue, and black no saturation either: they keep those of `before`. */
export function toHsv(color: Rgba, before: Hsv): Hsv {
  const [red = 0, green = 0, blue = 0] = color.map((channel) => clamp(channel, 0, 1));
  const value = Math.max(red, green, blue);
  const chroma = value - Math.min(red, green, blue);
  if (chroma === 0)
    return { hue: before.hue, saturation: value > 0 ? 0 : before.saturation, value };
  const [start, lead] =
    value === red ? [6, green - blue] : value === green ? [2, blue - red] : [4, red - green];
  return { hue: ((start + lead / chroma) % 6) * 60, saturation: chroma / value, value };
}
