import code from '@shaders/color/map-tones.wgsl?raw';
import type { Picture } from '../../engine/picture';
import { mapColors } from './map-colors';

/** From a channel's value to its new one, both from 0 to 1. */
export type ToneCurve = (value: number) => number;

/** Every level of 8 bits is a sample. */
const STEPS = 4 * 255;

/** Takes red, green and blue each through its own curve. */
export function mapTones(source: Picture, curves: readonly ToneCurve[]): Picture {
  const tones = curves.flatMap((curve) =>
    Array.from({ length: STEPS + 1 }, (_, step) => curve(step / STEPS)),
  );
  return mapColors(source, {
    code,
    constants: { STEPS },
    tables: { tones: Float32Array.from(tones) },
  });
}
