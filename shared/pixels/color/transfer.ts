import { clamp } from '../../base/geometry/rect';
import type { Transfer } from './color-space';

export type Channel = 0 | 1 | 2;

/** For tables and single colours. Pictures are converted by `shaders/lib/transfer-*.wgsl`. */
export function toLinear(transfer: Transfer, encoded: number, channel: Channel): number {
  if (transfer.kind === 'parametric') {
    const { g, a, b, c, d, e, f } = transfer;
    return encoded < d ? c * encoded + f : Math.max(a * encoded + b, 0) ** g + e;
  }
  const samples = transfer.channels[channel];
  const position = clamp(encoded, 0, 1) * (samples.length - 1);
  const index = Math.min(Math.floor(position), samples.length - 2);
  const [low = 0, high = 1] = samples.slice(index, index + 2);
  return low + (high - low) * (position - index);
}

/** The inverse of `toLinear` within 0..1, by bisection, which serves every kind of curve. */
export function toEncoded(transfer: Transfer, linear: number, channel: Channel): number {
  if (linear <= toLinear(transfer, 0, channel)) return 0;
  let [low, high] = [0, 1];
  for (let round = 0; round < 40; round++) {
    const middle = (low + high) / 2;
    if (toLinear(transfer, middle, channel) < linear) low = middle;
    else high = middle;
  }
  return high;
}

/** Mirrored below zero, and not clipped. `toEncoded` would be too slow for every pixel of a picture. */
export function encodeSrgb(linear: number): number {
  const size = Math.abs(linear);
  return Math.sign(linear) * (size <= 0.0031308 ? size * 12.92 : 1.055 * size ** (1 / 2.4) - 0.055);
}
