import code from '@shaders/develop/measure.wgsl?raw';
import { clamp } from '../../base/geometry/rect';
import type { Engine } from '../../engine/engine';
import { pass } from '../../engine/picture';
import type { Plan } from '../../imaging/plans/plan';
import { binBeyond, cumulativeHistogram } from '../../imaging/statistics/histogram';
import type { Values } from '../declaring/parameters';
import { toneKernels } from './color-kernels';

const MEASURED_SIDE = 512;
const BINS = 1024;
/** In stops from white. */
const MIDDLE_GREY = -2.5;

/** Settings that put the middle tones near middle grey, and fit the ends within black and white. */
export async function automaticSettings(input: Plan, engine: Engine): Promise<Values> {
  const level = Math.floor(Math.log2(Math.max(input.width, input.height) / MEASURED_SIDE));
  const shown = input.at(Math.max(0, level));
  const source = shown.headroom ?? shown;
  const measured = pass({
    kernel: [{ code }, ...toneKernels({ ...source, depth: 'f32' })],
    inputs: { source },
    depth: 'u16',
    result: 'computed',
  });
  const counts = await cumulativeHistogram(engine, measured, { bins: BINS, visibleOnly: true });
  const { red: peaks, green: luminances, blue: saturations } = counts;
  const pixels = peaks.at(-1) ?? 0;
  if (pixels === 0) return {};
  const at = (channel: Uint32Array, share: number): number =>
    (binBeyond(channel, share * pixels) + 0.5) / BINS;
  const stopsAt = (share: number, channel = luminances): number =>
    Math.max(-14, 4 * Math.log2(2 * at(channel, share)));

  // Snow and night are meant to be light and dark, so the middle moves only as the ends allow.
  const toMiddle = MIDDLE_GREY - (stopsAt(0.25) + 2 * stopsAt(0.5) + stopsAt(0.75)) / 4;
  const toWhite = -stopsAt(0.98);
  const exposure =
    toMiddle > 0
      ? Math.min(toMiddle, Math.max(toWhite - 0.3, Math.min(0.6 * toMiddle, toWhite + 0.6), 0), 4)
      : Math.max(toMiddle, Math.min(toWhite, 0) + 0.25 * toMiddle, -4);

  const highlights = -clamp((stopsAt(0.96) + exposure + 0.8) / 1.8, 0, 0.8);
  const shadows = clamp((-4.2 - stopsAt(0.2) - exposure) / 4, 0, 0.6);
  // The tone curve works on square roots of light.
  const root = (stops: number): number => 2 ** ((stops + exposure) / 2);
  const top = stopsAt(0.997, peaks);
  const white = root(top + 0.68 * highlights * Math.max(0, top + exposure + 0.8));
  const black = root(stopsAt(0.003) + 2 * shadows);
  const settings = {
    exposure,
    contrast: clamp(1.5 * (0.4 - root(stopsAt(0.85)) + root(stopsAt(0.15))), 0, 0.4),
    highlights,
    shadows,
    whites: clamp(4 * (0.98 / white - 1), -0.3, 0.5),
    blacks: clamp(10 * (0.05 - black), -0.8, 0),
    vibrance: clamp(0.3 - 0.5 * at(saturations, 0.5), 0, 0.25),
  };
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [name, Math.round(value * 100) / 100 + 0]),
  );
}
