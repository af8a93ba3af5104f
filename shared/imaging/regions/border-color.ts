import type { Rgba } from '../../pixels/color/css-color';
import type { Engine } from '../../engine/engine';
import type { Picture } from '../../engine/picture';

/** Colours that agree in this many steps of each channel count as one. */
const COARSE_STEPS = 16;
const MAX_SAMPLES_A_SIDE = 1024;

/**
 * The commonest colour round the edge, which a subject that touches the edge does not sway.
 * Wholly transparent pixels count as transparent black.
 */
export async function borderColor(
  engine: Engine,
  picture: Picture,
  signal?: AbortSignal,
): Promise<Rgba> {
  const { width, height } = picture;
  const sides = [
    { x: 0, y: 0, width, height: 1 },
    { x: 0, y: height - 1, width, height: 1 },
    { x: 0, y: 0, width: 1, height },
    { x: width - 1, y: 0, width: 1, height },
  ];
  const stride = 4 * Math.ceil(Math.max(width, height) / MAX_SAMPLES_A_SIDE);
  const groups = new Map<string, number[][]>();
  for (const rect of sides) {
    const { data } = await engine.read(picture, { rect, format: 'f32', signal });
    for (let start = 0; start < data.length; start += stride) {
      const color = data[start + 3] ? [...data.subarray(start, start + 4)] : [0, 0, 0, 0];
      const key = color.map((value) => Math.round(value * (COARSE_STEPS - 1))).join();
      const group = groups.get(key) ?? [];
      groups.set(key, group);
      group.push(color);
    }
  }
  const commonest = [...groups.values()].reduce((a, b) => (b.length > a.length ? b : a));
  const median = (channel: number): number =>
    commonest.map((color) => color[channel] ?? 0).sort((a, b) => a - b)[commonest.length >> 1] ?? 0;
  return [median(0), median(1), median(2), median(3)];
}
