import { clamp } from '@shared/base/geometry/rect';

/** A power of ten that crosses the range in 100 to 1000 steps. */
export function stepFor(min: number, max: number): number {
  return max > min ? 10 ** Math.floor(Math.log10((max - min) / 100) + 1e-9) : 1;
}

/** Drops the noise that binary fractions leave, as in 0.1 + 0.2. */
export function tidy(value: number): number {
  return Number(value.toPrecision(12));
}

export function snap(value: number, step: number, min: number, max: number): number {
  return clamp(tidy(Math.round(value / step) * step), min, max);
}

export function formatNumber(value: number): string {
  return String(Number(value.toFixed(Math.abs(value) < 1 ? 4 : 2)));
}

/** Accepts a decimal comma, and a unit after the number. */
export function parseNumber(text: string): number | undefined {
  const value = parseFloat(text.replace(',', '.').replace('−', '-'));
  return Number.isFinite(value) ? value : undefined;
}
