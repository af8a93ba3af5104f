import { clamp } from '@shared/base/geometry/rect';

/** The tables of ITU-T T.81, Annex K, in zigzag order. Quality is a scaling of them. */
const LUMA = [
  16, 11, 12, 14, 12, 10, 16, 14, 13, 14, 18, 17, 16, 19, 24, 40, 26, 24, 22, 22, 24, 49, 35, 37,
  29, 40, 58, 51, 61, 60, 57, 51, 56, 55, 64, 72, 92, 78, 64, 68, 87, 69, 55, 56, 80, 109, 81, 87,
  95, 98, 103, 104, 103, 62, 77, 113, 121, 112, 100, 120, 92, 101, 103, 99,
];
const FINEST_CHROMA = [17, 18, 18, 24, 21, 24, 47, 26, 26, 47, 99, 66, 56, 66];
const CHROMA = LUMA.map((_, at) => FINEST_CHROMA[at] ?? 99);

/** What the coefficients of luma and of chroma are divided by. */
export function stepsAt(quality: number): [number[], number[]] {
  const percent = quality < 50 ? Math.floor(5000 / quality) : 200 - 2 * quality;
  const scaled = (step: number): number => clamp(Math.floor((step * percent + 50) / 100), 1, 255);
  return [LUMA.map(scaled), CHROMA.map(scaled)];
}
